//! Time controls, and a player's clock during a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// Longer than any game, and short enough that no sum of times overflows.
const MAX_SECONDS: f64 = 1e7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    PerMove(Duration),
    /// What one side spends, the other gains.
    Hourglass(Duration),
    /// `time` is granted at the start and, if `moves` is not zero, again after each so many moves.
    Periods {
        moves: u32,
        time: Duration,
        increment: Duration,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a time such as 0.5, 10+0.1, 40/60 or 2:30+1, in seconds and above zero")]
pub struct ParseTimeError;

impl TimeControl {
    pub fn per_move(text: &str) -> Result<Self, ParseTimeError> {
        seconds(text).filter(|time| !time.is_zero()).map(Self::PerMove).ok_or(ParseTimeError)
    }
}

/// Reads `1.5`, `1.5s` or `2:30`, to the millisecond.
fn seconds(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds = seconds.trim_end_matches('s').parse::<f64>().ok().filter(|&seconds| seconds >= 0.0)?;
    let total = 60.0 * f64::from(minutes.parse::<u32>().ok()?) + seconds;
    (total <= MAX_SECONDS).then(|| Duration::from_millis((total * 1000.0).round() as u64))
}

impl FromStr for TimeControl {
    type Err = ParseTimeError;

    fn from_str(text: &str) -> Result<Self, ParseTimeError> {
        if matches!(text, "inf" | "infinite" | "-") {
            return Ok(Self::Unlimited);
        }
        if let Some(text) = text.strip_prefix("hg") {
            return seconds(text).filter(|time| !time.is_zero()).map(Self::Hourglass).ok_or(ParseTimeError);
        }
        let (moves, text) = text.split_once('/').unwrap_or(("0", text));
        let moves = if matches!(moves, "inf" | "infinite") { "0" } else { moves };
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (moves.parse(), seconds(time), seconds(increment)) {
            (Ok(moves), Some(time), Some(increment)) if !(time + increment).is_zero() => {
                // With an increment alone, the first move needs one too.
                Ok(Self::Periods { moves, time: if time.is_zero() { increment } else { time }, increment })
            }
            _ => Err(ParseTimeError),
        }
    }
}

/// Writes the `TimeControl` tag as Cute Chess does.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match *self {
            Self::Unlimited => f.write_str("-"),
            Self::PerMove(time) => write!(f, "{}/move", seconds(time)),
            Self::Hourglass(time) => write!(f, "hg{}", seconds(time)),
            Self::Periods { moves, time, increment } => {
                if moves > 0 {
                    write!(f, "{moves}/")?;
                }
                write!(f, "{}", seconds(time))?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(increment)) }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub control: TimeControl,
    /// The most that the next move may take.
    pub left: Option<Duration>,
    /// The moves until more time is granted, or zero.
    pub moves_to_go: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let (left, moves_to_go) = match control {
            TimeControl::Unlimited => (None, 0),
            TimeControl::PerMove(time) | TimeControl::Hourglass(time) => (Some(time), 0),
            TimeControl::Periods { moves, time, .. } => (Some(time), moves),
        };
        Self { control, left, moves_to_go }
    }

    /// Takes note of the time that the other side, whose clock is `theirs`, has spent.
    pub fn wait(&mut self, theirs: TimeControl, spent: Duration) {
        if matches!((self.control, theirs), (TimeControl::Hourglass(_), TimeControl::Hourglass(_))) {
            self.left = self.left.map(|left| left + spent);
        }
    }

    pub fn charge(&mut self, spent: Duration) {
        if let TimeControl::Hourglass(_) = self.control {
            self.left = self.left.map(|left| left.saturating_sub(spent));
        }
        let (TimeControl::Periods { moves, time, increment }, Some(left)) = (self.control, &mut self.left) else {
            return;
        };
        *left = left.saturating_sub(spent) + increment;
        if self.moves_to_go == 1 {
            *left += time;
            self.moves_to_go = moves;
        } else {
            self.moves_to_go = self.moves_to_go.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_read_and_written() {
        for (text, tag) in [
            ("2+0.02", "2+0.02"),
            ("40/2:30", "40/150"),
            ("0+1.118s", "1.118+1.118"),
            ("inf", "-"),
            ("inf/5+1", "5+1"),
            ("hg0:09", "hg9"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), tag);
        }
        for text in ["", "0", "-1", "nan", "1e99", "1+", "1+-1", "x/1", "hg1+1", "1,5"] {
            assert_eq!(text.parse::<TimeControl>(), Err(ParseTimeError), "{text}");
        }
    }

    #[test]
    fn an_hourglass_gains_what_the_other_spends() {
        let mut clock = Clock::new("hg10".parse().unwrap());
        clock.charge(Duration::from_secs(4));
        clock.wait(clock.control, Duration::from_secs(1));
        clock.wait(TimeControl::Unlimited, Duration::from_secs(2));
        assert_eq!(clock.left, Some(Duration::from_secs(7)));
    }

    #[test]
    fn a_period_is_renewed_after_its_moves() {
        let mut clock = Clock::new("2/10+1".parse().unwrap());
        let states = [3, 4, 20].map(|spent| {
            clock.charge(Duration::from_secs(spent));
            (clock.left.unwrap().as_secs(), clock.moves_to_go)
        });
        assert_eq!(states, [(8, 1), (15, 2), (1, 1)]);
    }
}
