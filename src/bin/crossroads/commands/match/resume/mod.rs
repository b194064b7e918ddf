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
pub use self::pgn::Wanted;
pub use self::state::State;
use crate::arena::journal::Journal;
use crate::arena::supervisor::Supervisor;

/// The games of the wanted run in either source. The PGN file may be ahead of the last state that was saved.
pub fn history(
    mut wanted: Wanted,
    state: Option<&State>,
    journal: Option<&mut Journal>,
    supervisor: &Supervisor,
) -> Result<History> {
    let saved = state.map(|state| saved_history(state, &wanted)).transpose().context("-config")?.unwrap_or_default();
    let Some(journal) = journal else { return Ok(saved) };
    wanted.seed = saved.seed.or(wanted.seed);
    let mut history = pgn::read(journal, &wanted, supervisor).with_context(|| journal.path().display().to_string())?;
    history.merge(saved);
    Ok(history)
}

fn saved_history(state: &State, wanted: &Wanted) -> Result<History> {
    let is_wanted = state.match_id.as_ref().is_none_or(|id| id == wanted.id);
    ensure!(is_wanted, "its games were played with other settings: add stats=false");
    let history = state.history()?;
    history.check_setups(wanted.players)?;
    Ok(history)
}
