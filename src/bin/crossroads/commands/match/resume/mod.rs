//! Going on from an earlier run. Its PGN file and its saved state both feed one [`History`].

mod config;
mod fastchess;
mod history;
mod pgn;
pub mod setup;
mod state;

use anyhow::{Context, Result, ensure};

pub use self::config::{Autosave, Config};
use self::history::History;
pub use self::state::State;
use crate::arena::journal::Journal;
use crate::arena::tournament::Tournament;

/// The games of the tournament in either source, with this seed if one is given.
///
/// The PGN file may be ahead of the last state that was saved.
pub fn history(
    tournament: &Tournament,
    seed: Option<u64>,
    state: Option<&State>,
    journal: Option<&mut Journal>,
) -> Result<History> {
    let saved = state.map(|state| saved_history(state, tournament)).transpose().context("-config")?.unwrap_or_default();
    let Some(journal) = journal else { return Ok(saved) };
    let seed = saved.seed.or(seed);
    let mut history = pgn::read(journal, tournament, seed).with_context(|| journal.path().display().to_string())?;
    history.merge(saved);
    Ok(history)
}

fn saved_history(state: &State, tournament: &Tournament) -> Result<History> {
    let is_same = state.match_id.as_ref().is_none_or(|id| *id == tournament.id);
    ensure!(is_same, "its games were played with other settings: add stats=false");
    let history = state.history()?;
    history.check_setups(&tournament.players)?;
    Ok(history)
}
