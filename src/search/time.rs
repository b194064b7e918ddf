//! How long to think.

use std::time::Duration;

use super::lag::Lag;
use super::tunables::time::*;
use super::{Clock, Limits, Settings, Signals};
use crate::eval::Value;
use crate::platform::Instant;
use crate::rules::Position;

/// The moves to come for which time is set aside.
const HORIZON: u32 = 20;
/// The pieces on the board at the start, and when the race is on.
const PIECES: (u32, u32) = (24, 10);
/// The part of an even share that is aimed at. An iteration ends some way past the aim.
const PACE: f64 = 0.7;
/// The overheads kept on the clock against a busy host.
const CUSHION: f64 = 5.0;
/// The most of the clock that one move may take.
const LARGEST_SHARE: f64 = 0.7;

/// A search with less time than this cannot afford to wait for the system to provide a page.
const HURRY: Duration = Duration::from_millis(20);
/// The searching between two pieces of housekeeping.
const CHORE_INTERVAL: Duration = Duration::from_millis(4);

/// How settled the search was in its last iteration.
pub struct Stability {
    /// The iterations for which the best move has stood.
    pub iterations: u32,
    /// The share of all nodes that went into the best move.
    pub effort: f64,
    /// How far the score fell from the iteration before.
    pub fall: Value,
}

pub struct Timer<'a> {
    pub signals: &'a Signals,
    began: Instant,
    /// When the clock started, which for a ponder search is at the ponderhit.
    clock_began: Option<Instant>,
    /// The time that an ordinary move deserves.
    usual: Option<Duration>,
    /// The time that cannot be saved for later moves, and so is used in full.
    byoyomi: Duration,
    deadline: Option<Duration>,
    last_chore: Instant,
}

impl<'a> Timer<'a> {
    pub fn start(
        limits: &Limits,
        settings: &Settings,
        position: &Position,
        lag: &mut Lag,
        signals: &'a Signals,
    ) -> Self {
        let began = Instant::now();
        let plan = |clock| {
            budget(clock, settings, position.occupied().len(), lag.observe(position, clock, settings.move_overhead))
        };
        let (usual, longest) = limits.clock.map(plan).unzip();
        let byoyomi = limits.clock.unwrap_or_default().byoyomi.saturating_sub(settings.move_overhead);
        let deadline =
            [longest.map(|longest| longest.saturating_add(byoyomi)), limits.movetime].into_iter().flatten().min();
        Self {
            signals,
            began,
            clock_began: (!signals.is_pondering()).then_some(began),
            usual,
            byoyomi,
            deadline,
            last_chore: began,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// About how long the search will take, if time decides that.
    pub fn expected(&self) -> Option<Duration> {
        let deadline = self.deadline.filter(|_| !self.signals.is_pondering())?;
        Some(self.usual.map_or(deadline, |usual| usual.saturating_add(self.byoyomi).min(deadline)))
    }

    /// Whether the search is playing on a clock, so that time saved now is of use later.
    pub fn saves_time(&self) -> bool {
        self.usual.is_some() && !self.signals.is_pondering()
    }

    /// Whether the deadline is too near for anything but searching.
    fn is_hurried(&self) -> bool {
        self.deadline.zip(self.clock_began).is_some_and(|(deadline, began)| began.elapsed() + HURRY > deadline)
    }

    /// Runs `chore` now and then, while there is time to spare.
    pub fn now_and_then(&mut self, chore: impl FnOnce()) {
        if self.last_chore.elapsed() >= CHORE_INTERVAL && !self.is_hurried() {
            chore();
            self.last_chore = Instant::now();
        }
    }

    /// Whether the search must end now.
    pub fn is_up(&mut self) -> bool {
        let Some(deadline) = self.deadline.filter(|_| !self.signals.is_pondering()) else { return false };
        self.clock_began.get_or_insert_with(Instant::now).elapsed() >= deadline
    }

    /// Whether another iteration is not worth its time. Time spent pondering counts: the work is done.
    pub fn is_enough(&self, stability: &Stability) -> bool {
        let Some(usual) = self.usual.filter(|_| !self.signals.is_pondering()) else { return false };
        let for_changes = 1.45 - percent(time_stability()) * f64::from(stability.iterations.min(7));
        let for_rivals = 1.9 - percent(time_effort()) * stability.effort;
        let for_trouble = 1.0 + percent(time_fall()) * percent(stability.fall.clamp(-25, 100));
        let spent = self.elapsed().as_secs_f64() - self.byoyomi.as_secs_f64();
        spent >= usual.as_secs_f64() * for_changes * for_rivals * for_trouble
    }
}

fn percent(number: i32) -> f64 {
    f64::from(number) / 100.0
}

/// The share of the clock for one move. A move settles far more of the result in a race than in the opening.
fn share(pieces: u32) -> f64 {
    let progress = f64::from(PIECES.0 - pieces.clamp(PIECES.1, PIECES.0)) / f64::from(PIECES.0 - PIECES.1);
    (f64::from(time_opening()) * (1.0 - progress) + f64::from(time_ending()) * progress) / 1000.0
}

/// The usual and the longest time for this move, if each later one loses `lag`.
fn budget(clock: Clock, settings: &Settings, pieces: u32, lag: Duration) -> (Duration, Duration) {
    let (overhead, lag) = (settings.move_overhead.as_secs_f64(), lag.as_secs_f64());
    let moves_to_go = clock.moves_to_go.filter(|&moves| moves > 0);
    let moves = f64::from(moves_to_go.map_or(HORIZON, |moves| moves.min(HORIZON)));
    let (remaining, increment) = (clock.remaining.as_secs_f64(), clock.increment.as_secs_f64());

    // The lag is paid on every move, so what the increment does not cover is set aside for those to come.
    let reserve = overhead * (CUSHION + 1.0) + (lag - increment).max(0.0) * (moves - 1.0);
    // Shortly before the clock is filled again, a cushion would leave nothing to think with.
    let spare = (remaining - reserve).max((remaining - overhead * moves) / 2.0).max(0.0);
    let pace = f64::from(settings.slow_mover) / 100.0 * if settings.ponder { 1.2 } else { 1.0 };
    // With nothing to spare, most of the increment goes to rebuilding the reserve.
    let of_increment = (percent(time_increment()) * increment).min(0.15 * increment + spare / 6.0);
    let share = share(pieces).max(moves_to_go.map_or(0.0, |moves| PACE / f64::from(moves)));
    let usual = (spare * share + of_increment) * pace;
    let longest = (usual * percent(time_overrun())).min((remaining - overhead).max(0.0) * LARGEST_SHARE);

    let duration = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    (duration(usual.min(longest)), duration(longest))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAG: Duration = Duration::from_millis(10);

    #[test]
    fn a_host_that_lags_less_than_the_increment_needs_no_reserve_for_it() {
        let [remaining, increment] = [250, 5].map(Duration::from_millis);
        let clock = Clock { remaining, increment, ..Clock::default() };
        let [slow, even, fast] = [LAG, increment, LAG / 4].map(|lag| budget(clock, &Settings::default(), 10, lag).0);
        assert!(slow < even && even == fast);
    }

    #[test]
    fn the_last_moves_before_a_refill_get_a_share_of_a_short_clock() {
        for (moves, least) in [(1, 12), (2, 4)] {
            let clock = Clock { remaining: Duration::from_millis(50), moves_to_go: Some(moves), ..Clock::default() };
            assert!(budget(clock, &Settings::default(), 24, LAG).0 >= Duration::from_millis(least), "{moves}");
        }
    }

    #[test]
    fn an_ending_gets_more_of_the_clock_than_an_opening() {
        let clock = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
        let [crowded, start, middle, race, bare] =
            [48, 24, 17, 10, 2].map(|pieces| budget(clock, &Settings::default(), pieces, LAG).0);
        assert!(crowded == start && start < middle && middle < race && race == bare);
    }

    #[test]
    fn no_clock_is_overdrawn() {
        let times = [0, 1, 10, 500, 60_000].map(Duration::from_millis).into_iter().chain([Duration::MAX]);
        for (remaining, increment) in times.clone().flat_map(|left| times.clone().map(move |added| (left, added))) {
            for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                let clock = Clock { remaining, increment, moves_to_go, byoyomi: Duration::ZERO };
                let settings = Settings { slow_mover: 1000, ..Settings::default() };
                let (usual, longest) = budget(clock, &settings, 2, LAG);
                assert!(usual <= longest && longest <= remaining.saturating_sub(settings.move_overhead), "{clock:?}");
            }
        }
    }
}
