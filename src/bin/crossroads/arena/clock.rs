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
                Ok(Self::Periods { moves, time, increment })
            }
            _ => Err(ParseTimeError),
        }
    }
}

/// Writes the `TimeControl` tag as Cute Chess does, except that no clock is the PGN standard's `-`.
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

/// What bounds a player's thinking.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: TimeControl,
    /// How late a move may be.
    pub margin: Duration,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

/// How a clock stands when the engines take over from the opening.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClockRules {
    /// The first move has the increment too.
    pub starts_with_increment: bool,
    /// Book moves count towards the moves of a period.
    pub counts_book_moves: bool,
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
        Self::after_opening(control, ClockRules::default(), 0)
    }

    /// The clock of a player who has made `book_moves` moves from the book.
    pub fn after_opening(control: TimeControl, rules: ClockRules, book_moves: usize) -> Self {
        let mut clock = Self { control, left: None, moves_to_go: 0 };
        match control {
            TimeControl::Unlimited => {}
            TimeControl::PerMove(time) | TimeControl::Hourglass(time) => clock.left = Some(time),
            TimeControl::Periods { moves, time, increment } => {
                // With an increment alone, the first move needs one under any rules.
                let has_increment = rules.starts_with_increment || time.is_zero();
                clock.left = Some(if has_increment { time + increment } else { time });
                clock.moves_to_go = moves;
            }
        }
        if rules.counts_book_moves {
            (0..book_moves).for_each(|_| clock.count_move());
        }
        clock
    }

    /// Takes note of the time that the other side, whose clock is `theirs`, has spent.
    pub fn wait(&mut self, theirs: TimeControl, spent: Duration) {
        if matches!((self.control, theirs), (TimeControl::Hourglass(_), TimeControl::Hourglass(_))) {
            self.left = self.left.map(|left| left + spent);
        }
    }

    pub fn charge(&mut self, spent: Duration) {
        let increment = match self.control {
            TimeControl::Unlimited | TimeControl::PerMove(_) => return,
            TimeControl::Hourglass(_) => Duration::ZERO,
            TimeControl::Periods { increment, .. } => increment,
        };
        self.left = self.left.map(|left| left.saturating_sub(spent) + increment);
        self.count_move();
    }

    /// Grants the time of the next period after the last move of one.
    fn count_move(&mut self) {
        match self.control {
            TimeControl::Periods { moves, time, .. } if self.moves_to_go == 1 => {
                self.left = self.left.map(|left| left + time);
                self.moves_to_go = moves;
            }
            _ => self.moves_to_go = self.moves_to_go.saturating_sub(1),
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
            ("0+1.118s", "0+1.118"),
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
