//! The flag `--tablebase DIR`, which lets the searches of a subcommand use endgame tables.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error};
use crossroads::tablebase::Tablebase;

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

/// Prints a warning for each table that the searches found unusable, and so did without.
pub fn warn_of_damage(tablebase: Option<&Tablebase>) {
    let Some(tablebase) = tablebase else { return };
    for error in tablebase.errors() {
        let _ = writeln!(io::stderr(), "warning: a table was not used: {error}");
    }
}
