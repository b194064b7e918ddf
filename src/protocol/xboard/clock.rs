//! XBoard's time controls as limits for a search.

use std::time::Duration;

use crate::search::{Clock, Limits};

/// A time control, as XBoard's `level` and `st` commands set it.
#[derive(Clone, Copy)]
pub enum TimeControl {
    /// A clock that is refilled after each session of moves.
    Session {
        /// The moves in a session, or zero if the whole game is one session.
        moves: u32,
        /// The time for a session.
        base: Duration,
        /// The time that each move adds.
        increment: Duration,
    },
    /// At most this long for each move.
    PerMove(Duration),
}

/// XBoard's own default, for a host that sets no limit at all.
const DEFAULT_CONTROL: TimeControl =
    TimeControl::Session { moves: 40, base: Duration::from_secs(300), increment: Duration::ZERO };

/// The limits that the host has set, and the engine's clock.
#[derive(Default)]
pub struct Timing {
    control: Option<TimeControl>,
    /// The plies that had been played when the time control was set. Sessions are counted from there.
    pub start_ply: usize,
    /// The time on the engine's clock, once the host has sent it or the engine has moved.
    pub remaining: Option<Duration>,
    pub depth: Option<u32>,
}

impl Timing {
    pub fn set_control(&mut self, control: TimeControl, plies: usize) {
        self.control = Some(control);
        self.start_ply = plies;
        self.remaining = None;
    }

    /// Forgets everything but the time control.
    pub fn new_game(&mut self) {
        *self = Self { control: self.control, ..Self::default() };
    }

    /// The time control in force. There is none if the host has set a depth and nothing else.
    fn control(&self) -> Option<TimeControl> {
        let has_only_depth = self.control.is_none() && self.remaining.is_none() && self.depth.is_some();
        if has_only_depth { None } else { Some(self.control.unwrap_or(DEFAULT_CONTROL)) }
    }

    /// The limits for the move that follows `plies` plies.
    pub fn limits(&self, plies: usize) -> Limits {
        let clock = self.control().map(|control| match control {
            TimeControl::Session { moves, base, increment } => Clock {
                remaining: self.remaining.unwrap_or(base),
                increment,
                moves_to_go: self.moves_to_go(moves, plies),
                ..Clock::default()
            },
            // `st` is a deadline, so it becomes a byoyomi: `Move Overhead` is taken off that, but not off `movetime`.
            TimeControl::PerMove(byoyomi) => Clock { byoyomi, ..Clock::default() },
        });
        Limits { depth: self.depth, clock, ..Limits::default() }
    }

    /// Runs the clock for the move that followed `plies` plies, in case the host never sends `time`.
    pub fn spend(&mut self, elapsed: Duration, plies: usize) {
        let Some(TimeControl::Session { moves, base, increment }) = self.control() else { return };
        let ends_session = self.moves_to_go(moves, plies) == Some(1);
        let refill = if ends_session { base } else { Duration::ZERO };
        let left = self.remaining.unwrap_or(base).saturating_sub(elapsed);
        self.remaining = Some(left.saturating_add(increment + refill));
    }

    /// The moves left in the session after `plies` plies, or `None` if the session lasts the whole game.
    fn moves_to_go(&self, session_moves: u32, plies: usize) -> Option<u32> {
        if session_moves == 0 {
            return None;
        }
        let moves_played = (plies.saturating_sub(self.start_ply) / 2) as u32;
        Some(session_moves - moves_played % session_moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_counts_down_from_its_start_and_refills() {
        let seconds = Duration::from_secs;
        let mut timing = Timing::default();
        for start in [0, 2, 7] {
            timing.set_control(TimeControl::Session { moves: 2, base: seconds(60), increment: seconds(1) }, start);
            for (plies, remaining, moves_to_go) in [(start + 1, 60, 2), (start + 3, 51, 1), (start + 5, 102, 2)] {
                let clock = timing.limits(plies).clock.unwrap();
                assert_eq!(clock.remaining, seconds(remaining));
                assert_eq!(clock.moves_to_go, Some(moves_to_go));
                timing.spend(seconds(10), plies);
            }
        }
    }
}
