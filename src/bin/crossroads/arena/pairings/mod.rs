//! Who plays whom, with which colours and which opening.

pub mod fixed;
mod fixture;
pub mod knockout;

use crossroads::rules::ByColor;

use self::fixed::Fixed;
pub use self::fixture::{Fixture, Rotation, Series};
use self::knockout::Knockout;

pub enum Pairings {
    Fixed(Fixed),
    Knockout(Knockout),
}

impl Pairings {
    /// The number of games in the whole tournament, as far as it is known beforehand.
    pub fn game_count(&self) -> u64 {
        match self {
            Self::Fixed(fixed) => fixed.schedule.game_count(),
            Self::Knockout(knockout) => knockout.game_count(),
        }
    }

    /// About how many of them fall to this shard.
    pub fn own_game_count(&self) -> u64 {
        let Self::Fixed(fixed) = self else { return self.game_count() };
        (2 * fixed.schedule.shard.share_of(self.game_count().div_ceil(2))).min(self.game_count())
    }

    /// Takes the next game, if there is one before the running games have ended.
    pub fn start_next(&mut self) -> Option<Fixture> {
        match self {
            Self::Fixed(fixed) => fixed.start_next(),
            Self::Knockout(knockout) => knockout.start_next(),
        }
    }

    /// Takes a game that an earlier run has played. Only in a knockout does its index not tell its players and pair.
    pub fn restore(&mut self, index: u64, players: Option<ByColor<usize>>, pair: Option<u64>) -> Option<Fixture> {
        match self {
            Self::Fixed(fixed) => Some(fixed.restore(index)),
            Self::Knockout(knockout) => knockout.start(index, players, pair),
        }
    }

    pub fn knockout(&self) -> Option<&Knockout> {
        if let Self::Knockout(knockout) = self { Some(knockout) } else { None }
    }
}
