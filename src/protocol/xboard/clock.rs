//! XBoard's time controls as limits for a search.

use std::time::Duration;

use crate::search::{Clock, Limits};

#[derive(Clone, Copy)]
pub enum Control {
    /// `base` for each `moves` moves, or for the whole game if that is zero.
    Session {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

/// XBoard's own default, for a host that sets no limit at all.
const DEFAULT: Control = Control::Session { moves: 40, base: Duration::from_secs(300), increment: Duration::ZERO };

#[derive(Default)]
pub struct Timing {
    control: Option<Control>,
    /// The plies that had been played when it was set. A session counts its moves from there.
    pub since: usize,
    /// The engine's clock, once it has been told or has run.
    pub remaining: Option<Duration>,
    pub depth: Option<u32>,
}

impl Timing {
    pub fn set_control(&mut self, control: Control, plies: usize) {
        (self.control, self.since, self.remaining) = (Some(control), plies, None);
    }

    pub fn new_game(&mut self) {
        *self = Self { control: self.control, ..Self::default() };
    }

    fn control(&self) -> Option<Control> {
        self.control.or((self.depth.is_none() || self.remaining.is_some()).then_some(DEFAULT))
    }

    /// The limits for the move that follows `plies` plies.
    pub fn limits(&self, plies: usize) -> Limits {
        let clock = self.control().map(|control| match control {
            Control::Session { moves, base, increment } => Clock {
                remaining: self.remaining.unwrap_or(base),
                increment,
                moves_to_go: moves_to_go(moves, plies.saturating_sub(self.since)),
                ..Clock::default()
            },
            // Unlike a fixed move time, a byoyomi is a deadline, so the overhead is taken off it.
            Control::PerMove(byoyomi) => Clock { byoyomi, ..Clock::default() },
        });
        Limits { depth: self.depth, clock, ..Limits::default() }
    }

    /// Runs the clock for the move that followed `plies` plies, in case the host never sends `time`.
    pub fn spend(&mut self, elapsed: Duration, plies: usize) {
        if let Some(Control::Session { moves, base, increment }) = self.control() {
            let refill =
                if moves_to_go(moves, plies.saturating_sub(self.since)) == Some(1) { base } else { Duration::ZERO };
            let left = self.remaining.unwrap_or(base).saturating_sub(elapsed);
            self.remaining = Some(left.saturating_add(increment + refill));
        }
    }
}

fn moves_to_go(session: u32, plies: usize) -> Option<u32> {
    ((plies / 2) as u32).checked_rem(session).map(|played| session - played)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_counts_down_from_its_start_and_refills() {
        let seconds = Duration::from_secs;
        let mut timing = Timing::default();
        for since in [0, 2, 7] {
            timing.set_control(Control::Session { moves: 2, base: seconds(60), increment: seconds(1) }, since);
            for (plies, remaining, moves_to_go) in [(since + 1, 60, 2), (since + 3, 51, 1), (since + 5, 102, 2)] {
                let clock = timing.limits(plies).clock.unwrap();
                assert_eq!((clock.remaining, clock.moves_to_go), (seconds(remaining), Some(moves_to_go)));
                timing.spend(seconds(10), plies);
            }
        }
    }
}
