//! How a run tells others what happens in it.

use std::io;

use crossroads::rules::Game;

use super::pairings::Fixture;
use super::progress::{Played, Progress};
use super::referee::{FinishedGame, PlayedMove};

/// Is told of a run's games. All calls come from the thread that called [`run`](super::run::run), which plays no game
/// itself, so a slow observer delays only the start of the next game and costs no engine any time.
///
/// An error ends the run.
pub trait Observer {
    fn game_started(&mut self, _fixture: Fixture, _opening: &Game, _progress: &Progress) -> io::Result<()> {
        Ok(())
    }

    /// It is called only if the options [ask for that](super::tournament::Options::reports_moves).
    fn move_played(&mut self, _fixture: Fixture, _played: &PlayedMove) {}

    /// The game has been saved, and `progress` counts it. A game that is cancelled never finishes.
    fn game_finished(&mut self, played: Played, game: &FinishedGame, progress: &Progress) -> io::Result<()>;
}
