//! Time management: a soft limit, which is checked between iterations, and a hard limit, which aborts the search.

use std::time::Duration;

use super::lag::Lag;
use super::limits::{Clock, Limits};
use super::settings::Settings;
use super::signals::Signals;
use super::tunables::time::*;
use crate::eval::Value;
use crate::platform::Instant;
use crate::rules::Position;

/// The number of moves to come for which time is set aside.
const HORIZON: u32 = 20;
/// The pieces on the board at the start of a game.
const OPENING_PIECES: u32 = 24;
/// The pieces on the board by the time that the kings start to race.
const ENDING_PIECES: u32 = 10;
/// With `moves_to_go`, a move aims at this part of an equal share of the clock, because its last iteration overshoots.
const EVEN_SHARE_AIM: f64 = 0.7;
/// The number of move overheads that are kept on the clock in case the host gets busy.
const CUSHION: f64 = 5.0;
/// The largest part of the clock that one move may take.
const LARGEST_SHARE: f64 = 0.7;
/// How much longer an engine may think if it also ponders, since each ponderhit saves time.
const PONDER_FACTOR: f64 = 1.2;

/// A search with less time left than this cannot afford to wait for the system to provide a page.
const HURRY: Duration = Duration::from_millis(20);
/// The search time between two chores, such as moving part of the TT onto a huge page.
const CHORE_INTERVAL: Duration = Duration::from_millis(4);

/// How settled the search was in its last iteration.
pub struct Stability {
    /// The number of iterations for which the best move has stayed the same.
    pub iterations: u32,
    /// The share of all nodes that went into the best move.
    pub effort: f64,
    /// How far the score fell from the iteration before.
    pub score_drop: Value,
}

/// The part of the clock that one move gets.
#[derive(Clone, Copy)]
struct Budget {
    /// The time that an ordinary move deserves.
    soft: Duration,
    /// The time that no move may exceed.
    hard: Duration,
}

/// The main thread's clock for one search.
pub struct Timer<'a> {
    pub signals: &'a Signals,
    began: Instant,
    /// When our clock started, which for a ponder search is at the ponderhit.
    clock_began: Option<Instant>,
    /// The soft limit before it is scaled by the search's stability. Only a search on a clock has one.
    soft_limit: Option<Duration>,
    /// The time that cannot be saved for later moves, and so is used in full.
    byoyomi: Duration,
    hard_limit: Option<Duration>,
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
        let mut timer = Self {
            signals,
            began,
            clock_began: (!signals.is_pondering()).then_some(began),
            soft_limit: None,
            byoyomi: Duration::ZERO,
            hard_limit: limits.movetime,
            last_chore: began,
        };
        if let Some(clock) = limits.clock {
            let expected_lag = lag.observe(position, clock, settings.move_overhead);
            let budget = budget(clock, settings, position.occupied().len(), expected_lag);
            timer.soft_limit = Some(budget.soft);
            timer.byoyomi = clock.byoyomi.saturating_sub(settings.move_overhead);
            let hard_limit = budget.hard.saturating_add(timer.byoyomi);
            timer.hard_limit = Some(limits.movetime.map_or(hard_limit, |movetime| movetime.min(hard_limit)));
        }
        timer
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// About how long the search will take, if time decides that.
    pub fn expected_time(&self) -> Option<Duration> {
        let hard_limit = self.unless_pondering(self.hard_limit)?;
        Some(self.soft_limit.map_or(hard_limit, |soft_limit| soft_limit.saturating_add(self.byoyomi).min(hard_limit)))
    }

    /// Whether the search is playing on a clock, so that time saved now is of use later.
    pub fn saves_time(&self) -> bool {
        self.unless_pondering(self.soft_limit).is_some()
    }

    /// No limit applies on the opponent's time.
    fn unless_pondering(&self, limit: Option<Duration>) -> Option<Duration> {
        limit.filter(|_| !self.signals.is_pondering())
    }

    /// Whether the hard limit is too near for anything but searching.
    fn is_hurried(&self) -> bool {
        let Some(hard_limit) = self.hard_limit else { return false };
        self.clock_began.is_some_and(|began| began.elapsed() + HURRY > hard_limit)
    }

    /// Runs `chore` if the last one was a while ago and there is time to spare.
    pub fn run_chore_if_due(&mut self, chore: impl FnOnce()) {
        if self.last_chore.elapsed() >= CHORE_INTERVAL && !self.is_hurried() {
            chore();
            self.last_chore = Instant::now();
        }
    }

    /// Whether the hard limit is reached. The first call after a ponderhit starts our clock.
    pub fn is_up(&mut self) -> bool {
        let Some(hard_limit) = self.unless_pondering(self.hard_limit) else { return false };
        self.clock_began.get_or_insert_with(Instant::now).elapsed() >= hard_limit
    }

    /// Whether another iteration is not worth its time. Time spent pondering counts, because that work is done.
    pub fn soft_limit_reached(&self, stability: &Stability) -> bool {
        let Some(soft_limit) = self.unless_pondering(self.soft_limit) else { return false };
        // Best move stability: think less when the best move has stayed the same.
        let stability_factor = 1.45 - percent(time_stability()) * f64::from(stability.iterations.min(7));
        // Node effort: think less when the other moves were refuted with few nodes.
        let effort_factor = 1.9 - percent(time_effort()) * stability.effort;
        // Falling evaluation: think more when the score has dropped.
        let drop_factor = 1.0 + percent(time_fall()) * percent(stability.score_drop.clamp(-25, 100));
        let spent = self.elapsed().as_secs_f64() - self.byoyomi.as_secs_f64();
        spent >= soft_limit.as_secs_f64() * stability_factor * effort_factor * drop_factor
    }
}

fn percent(number: i32) -> f64 {
    f64::from(number) / 100.0
}

/// The share of the clock for one move. It grows as pieces go, because a move in a race decides more than one in the
/// opening does.
fn share_by_phase(pieces: u32) -> f64 {
    let captured = OPENING_PIECES - pieces.clamp(ENDING_PIECES, OPENING_PIECES);
    let progress = f64::from(captured) / f64::from(OPENING_PIECES - ENDING_PIECES);
    (f64::from(time_opening()) * (1.0 - progress) + f64::from(time_ending()) * progress) / 1000.0
}

/// The time for this move, with this many `pieces` on the board, if each later move loses `lag` to the host.
fn budget(clock: Clock, settings: &Settings, pieces: u32, lag: Duration) -> Budget {
    let overhead = settings.move_overhead.as_secs_f64();
    let lag = lag.as_secs_f64();
    let remaining = clock.remaining.as_secs_f64();
    let increment = clock.increment.as_secs_f64();
    let moves_to_go = clock.moves_to_go.filter(|&moves| moves > 0);
    let moves = f64::from(moves_to_go.map_or(HORIZON, |moves| moves.min(HORIZON)));

    // The lag is paid on every move, so what the increment does not cover is set aside for those to come.
    let reserve = overhead * (CUSHION + 1.0) + (lag - increment).max(0.0) * (moves - 1.0);
    // Shortly before the clock is filled again, the whole reserve would leave nothing to think with.
    let spare = (remaining - reserve).max((remaining - overhead * moves) / 2.0).max(0.0);
    // With nothing to spare, most of the increment goes to rebuilding the reserve.
    let from_increment = (percent(time_increment()) * increment).min(0.15 * increment + spare / 6.0);

    let even_share = moves_to_go.map_or(0.0, |moves| EVEN_SHARE_AIM / f64::from(moves));
    let share = share_by_phase(pieces).max(even_share);
    let ponder_factor = if settings.ponder { PONDER_FACTOR } else { 1.0 };
    let pace = f64::from(settings.slow_mover) / 100.0 * ponder_factor;
    let soft = (spare * share + from_increment) * pace;
    let hard = (soft * percent(time_overrun())).min((remaining - overhead).max(0.0) * LARGEST_SHARE);

    let duration = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    Budget { soft: duration(soft.min(hard)), hard: duration(hard) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAG: Duration = Duration::from_millis(10);

    #[test]
    fn a_host_that_lags_less_than_the_increment_needs_no_reserve_for_it() {
        let remaining = Duration::from_millis(250);
        let increment = Duration::from_millis(5);
        let clock = Clock { remaining, increment, ..Clock::default() };
        let [slow, even, fast] = [LAG, increment, LAG / 4].map(|lag| budget(clock, &Settings::default(), 10, lag).soft);
        assert!(slow < even && even == fast);
    }

    #[test]
    fn the_last_moves_before_a_refill_get_a_share_of_a_short_clock() {
        for (moves, least) in [(1, 12), (2, 4)] {
            let clock = Clock { remaining: Duration::from_millis(50), moves_to_go: Some(moves), ..Clock::default() };
            assert!(budget(clock, &Settings::default(), 24, LAG).soft >= Duration::from_millis(least), "{moves}");
        }
    }

    #[test]
    fn an_ending_gets_more_of_the_clock_than_an_opening() {
        let clock = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
        let [crowded, start, middle, race, bare] =
            [48, 24, 17, 10, 2].map(|pieces| budget(clock, &Settings::default(), pieces, LAG).soft);
        assert!(crowded == start && start < middle && middle < race && race == bare);
    }

    #[test]
    fn no_clock_is_overdrawn() {
        let times = [0, 1, 10, 500, 60_000].map(Duration::from_millis).into_iter().chain([Duration::MAX]);
        for (remaining, increment) in times.clone().flat_map(|left| times.clone().map(move |added| (left, added))) {
            for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                let clock = Clock { remaining, increment, moves_to_go, byoyomi: Duration::ZERO };
                let settings = Settings { slow_mover: 1000, ..Settings::default() };
                let Budget { soft, hard } = budget(clock, &settings, 2, LAG);
                assert!(soft <= hard && hard <= remaining.saturating_sub(settings.move_overhead), "{clock:?}");
            }
        }
    }
}
