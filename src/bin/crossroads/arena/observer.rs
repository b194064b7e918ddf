//! How a run tells others what happens in it.

use std::io;

use crossroads::notation::pgn::Record;
use crossroads::rules::Game;

use super::pairings::Fixture;
use super::progress::{Played, Progress};
use super::referee::{Finish, PlayedMove};

/// Is told of a run's games. All calls come from the thread that called [`run`](super::run::run), which plays no game
/// itself, so a slow observer delays only the start of the next game and costs no engine any time.
///
/// An error ends the run.
pub trait Observer {
    fn game_started(&mut self, _fixture: Fixture, _opening: &Game, _progress: &Progress) -> io::Result<()> {
        Ok(())
    }

    /// Whether [`Self::move_played`] is wanted. Passing on each move slows down the very fastest games.
    fn wants_moves(&self) -> bool {
        false
    }

    fn move_played(&mut self, _fixture: Fixture, _played: &PlayedMove) {}

    /// The game has ended, and is about to be saved as this record.
    fn game_recorded(&mut self, _fixture: Fixture, _record: &Record) {}

    /// The game has been saved, and `progress` counts it. A game that is cancelled never finishes.
    fn game_finished(&mut self, game: Played, finish: &Finish, progress: &Progress) -> io::Result<()>;
}
