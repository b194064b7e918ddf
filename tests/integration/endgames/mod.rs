//! Endgame tables, as the library and the program use them.

mod cache;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod play;
mod probing;
mod solving;

use std::path::{Path, PathBuf};

/// A folder with the table of the bare kings in format version 1.
fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/endgames/v1")
}
