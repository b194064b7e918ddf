//! The flag `--tablebase DIR`, which lets the searches of a subcommand use endgame tables, and the tables that are
//! solved on the spot.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error};
use crossroads::rules::Position;
use crossroads::tablebase::{TableCache, Tablebase};

use crate::terminal;

#[derive(clap::Args)]
pub struct TablebaseFlag {
    /// The endgame tables to use, as `crossroads tablebase generate` writes them
    #[arg(long, value_name = "DIR")]
    tablebase: Option<PathBuf>,
}

impl TablebaseFlag {
    /// Opens the folder, if the flag was given.
    pub fn open(&self) -> Result<Option<Arc<Tablebase>>, Error> {
        let Some(folder) = &self.tablebase else { return Ok(None) };
        let tablebase = Tablebase::open(folder).context("--tablebase")?;
        Ok(Some(Arc::new(tablebase)))
    }
}

/// The tables for analysing `position`. While its ending is being solved, a terminal shows how far that has come.
pub fn tables_with_progress(cache: &TableCache, position: &Position) -> Option<Arc<Tablebase>> {
    let mut bar = None;
    cache.tables_for(position, |progress| {
        let bar = bar.get_or_insert_with(|| terminal::progress_count("tables solved"));
        bar.set_position(progress.done as u64);
        bar.set_message(format!("of {} tables solved, now {}", progress.total, progress.material));
        ControlFlow::Continue(())
    })
}

/// Prints a warning for each table that the searches found unusable, and so did without.
pub fn warn_of_damage(tablebase: Option<&Tablebase>) {
    let Some(tablebase) = tablebase else { return };
    for error in tablebase.errors() {
        let _ = writeln!(io::stderr(), "warning: a table was not used: {error}");
    }
}
