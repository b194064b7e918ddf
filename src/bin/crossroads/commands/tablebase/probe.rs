//! `crossroads tablebase probe`: prints the value of a position and of each of its moves.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Error, anyhow};
use crossroads::rules::Position;
use crossroads::tablebase::{MAX_PIECES, Material, Tablebase};

use super::selection::missing_table;

pub fn run(dir: &Path, position: &Position) -> Result<ExitCode, Error> {
    let tablebase = Tablebase::open(dir)?;
    let value = tablebase.probe(position)?.ok_or_else(|| no_table_for(position, dir))?;
    // The lines are collected first, so that a missing table leaves no half of an answer.
    let mut lines = vec![value.to_string()];
    for (mv, value) in tablebase.probe_moves(position)? {
        let value = value.ok_or_else(|| no_table_for(&position.after(mv), dir))?;
        lines.push(format!("{mv} {value}"));
    }
    writeln!(io::stdout(), "{}", lines.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}

fn no_table_for(position: &Position, dir: &Path) -> Error {
    match Material::of(position) {
        Some(material) => missing_table(dir, material.stored()),
        None => anyhow!("the position has {} pieces, and a table at most {MAX_PIECES}", position.occupied().len()),
    }
}
