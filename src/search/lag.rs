//! How much of the move overhead the host really takes, judged by the clocks that it reports.

use std::time::Duration;

use super::limits::Clock;
use crate::rules::{Color, Position};

/// The expected lag is never less than the overhead divided by this, in case the host gets busy.
const LEAST_LAG_DIVISOR: u32 = 4;
/// The number of moves over which the lag is averaged.
const AVERAGED_MOVES: u32 = 4;

/// Our next turn, and the time that a host without lag would leave us for it.
struct NextTurn {
    color: Color,
    move_number: u32,
    remaining: Duration,
}

/// A running estimate of the time that is lost between the engine and the host's clock on each move.
#[derive(Default)]
pub struct Lag {
    next: Option<NextTurn>,
    /// The part of the overhead that recent moves did not need.
    unused: Duration,
}

impl Lag {
    /// The time that each coming move is likely to lose, after a look at the `clock` for this one.
    pub fn observe(&mut self, position: &Position, clock: Clock, overhead: Duration) -> Duration {
        let most_unused = overhead - overhead / LEAST_LAG_DIVISOR;
        // A clock that shows more than expected was refilled, which hides the lag.
        if let Some(next) = self.next.take()
            && next.color == position.side_to_move()
            && next.move_number == position.fullmove_number()
            && let Some(lost) = next.remaining.checked_sub(clock.remaining)
        {
            let unused = overhead.saturating_sub(lost).min(most_unused);
            self.unused = self.unused - self.unused / AVERAGED_MOVES + unused / AVERAGED_MOVES;
        }
        overhead - self.unused.min(most_unused)
    }

    /// Notes that `spent` went into the move in `position`, all of it on this `clock`.
    pub fn record(&mut self, position: &Position, clock: Clock, spent: Duration) {
        self.next = Some(NextTurn {
            color: position.side_to_move(),
            move_number: position.fullmove_number().saturating_add(1),
            remaining: clock.remaining.saturating_sub(spent).saturating_add(clock.increment),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    /// The lag that is planned for at each move, in milliseconds. A move is its number and the milliseconds that the
    /// host takes beyond the search's time.
    fn plans(moves: impl IntoIterator<Item = (u32, i64)>) -> Vec<u128> {
        let mut lag = Lag::default();
        let mut remaining = 60_000u64;
        let mut plans = Vec::new();
        for (number, lost) in moves {
            let position: Position = format!("k5/6/6/6/6/6/6/5K w - - 0 {number}").parse().unwrap();
            let clock = Clock { remaining: ms(remaining), increment: ms(5), ..Clock::default() };
            let planned = lag.observe(&position, clock, ms(100));
            lag.record(&position, clock, ms(30));
            remaining = remaining.saturating_add_signed(5 - 30 - lost);
            plans.push(planned.as_millis());
        }
        plans
    }

    #[test]
    fn the_plan_follows_the_host_from_a_quarter_of_the_overhead_to_all_of_it() {
        let plans = plans((1..).zip([0, 60, 300].into_iter().flat_map(|lost| [lost; 30])));
        assert_eq!([0, 1, 30, 60, 89].map(|index| plans[index]), [100, 81, 25, 59, 99]);
    }

    #[test]
    fn a_refilled_clock_or_another_turn_says_nothing() {
        assert_eq!(plans((1..5).zip([-1000; 4])), [100; 4]);
        assert_eq!(plans([(1, 0), (1, 0), (7, 0), (3, 0)]), [100; 4]);
    }
}
