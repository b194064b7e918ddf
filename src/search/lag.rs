//! How much of the move overhead the host really takes, judged by the clocks that it reports.

use std::time::Duration;

use super::Clock;
use crate::rules::{Color, Position};

/// The part of the overhead that is always planned for, against a host that turns busy.
const LEAST_PART: u32 = 4;
/// The moves over which the lag is averaged.
const MEMORY: u32 = 4;

#[derive(Default)]
pub struct Lag {
    /// Our next turn, by side and move number, and the time that a host without lag would leave us for it.
    next: Option<(Color, u32, Duration)>,
    /// The part of the overhead that recent moves did not need.
    unused: Duration,
}

impl Lag {
    /// The time that each coming move is likely to lose, after a look at the `clock` for this one.
    pub fn observe(&mut self, position: &Position, clock: Clock, overhead: Duration) -> Duration {
        let most_unused = overhead - overhead / LEAST_PART;
        // A clock that shows more than expected was refilled, which hides the lag.
        if let Some((color, number, expected)) = self.next.take()
            && (color, number) == (position.side_to_move(), position.fullmove_number())
            && let Some(lost) = expected.checked_sub(clock.remaining)
        {
            let unused = overhead.saturating_sub(lost).min(most_unused);
            self.unused = self.unused - self.unused / MEMORY + unused / MEMORY;
        }
        overhead - self.unused.min(most_unused)
    }

    /// Notes that `spent` went into the move in `position`, all of it on this `clock`.
    pub fn record(&mut self, position: &Position, clock: Clock, spent: Duration) {
        let expected = clock.remaining.saturating_sub(spent).saturating_add(clock.increment);
        self.next = Some((position.side_to_move(), position.fullmove_number().saturating_add(1), expected));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    /// The whole milliseconds planned for at each of these moves, if the host takes this many beyond the search's time.
    fn plans(moves: impl IntoIterator<Item = (u32, i64)>) -> Vec<u128> {
        let (mut lag, mut remaining) = (Lag::default(), 60_000u64);
        let plan = |(number, lost): (u32, i64)| {
            let position: Position = format!("k5/6/6/6/6/6/6/5K w - - 0 {number}").parse().unwrap();
            let clock = Clock { remaining: ms(remaining), increment: ms(5), ..Clock::default() };
            let planned = lag.observe(&position, clock, ms(100));
            lag.record(&position, clock, ms(30));
            remaining = remaining.saturating_add_signed(5 - 30 - lost);
            planned.as_millis()
        };
        moves.into_iter().map(plan).collect()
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
