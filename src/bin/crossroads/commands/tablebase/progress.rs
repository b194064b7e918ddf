//! The progress of work on whole tables, which is counted in entries since tables differ greatly in size.

use std::io::{self, Write};

use crossroads::tablebase::Material;
use indicatif::ProgressBar;

use crate::terminal;

/// A bar for work on the tables of `materials`.
pub fn start(materials: &[Material]) -> ProgressBar {
    let entries = materials.iter().map(|material| material.entries() as u64).sum();
    terminal::progress_bar(entries, "entries")
}

/// Counts a table as done. Where no bar is drawn, as in a batch job's log, this prints a line that says what was `done`.
pub fn advance(bar: &ProgressBar, material: Material, done: &str) {
    bar.inc(material.entries() as u64);
    if bar.is_hidden() {
        let percent = 100 * bar.position() / bar.length().unwrap_or(1);
        let _ = writeln!(io::stderr(), "{material} {done} ({percent}%)");
    }
}
