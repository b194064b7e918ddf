//! `--tablebase DIR`, for the subcommands that search for a person.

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
    pub fn open(&self) -> Result<Option<Arc<Tablebase>>, Error> {
        self.tablebase.as_ref().map(|folder| Tablebase::open(folder).map(Arc::new)).transpose().context("--tablebase")
    }
}

/// Names the tables that searches found unusable, and so did without.
pub fn warn_of_damage(tablebase: Option<&Tablebase>) {
    for error in tablebase.into_iter().flat_map(Tablebase::errors) {
        let _ = writeln!(io::stderr(), "warning: a table was not used: {error}");
    }
}
