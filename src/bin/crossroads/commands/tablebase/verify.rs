//! `crossroads tablebase verify`: checks every entry of some tables, and names those that are wrong.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Error;
use crossroads::platform::Pool;
use crossroads::tablebase::{Material, SolverError, Tablebase, UnpackedTables, file_name, verify};

use super::progress;
use super::selection::Selection;

pub fn run(selection: Selection, pool: &Pool) -> Result<ExitCode, Error> {
    let (tablebase, materials) = selection.open()?;
    let bar = progress::start(&materials);
    let mut positions = 0;
    let mut failed = 0;
    for &material in &materials {
        match read_and_verify(&tablebase, material, pool) {
            Ok(count) => positions += count,
            Err(error) => {
                failed += 1;
                let _ = bar.suspend(|| writeln!(io::stderr(), "error: {}: {error}", file_name(material)));
            }
        }
        progress::advance(&bar, material, "checked");
    }
    bar.finish_and_clear();

    let right = materials.len() - failed;
    let printed = writeln!(io::stdout(), "{right} right, with {positions} positions; {failed} not");
    // A wrong table decides the exit status, even if the output was closed.
    if failed > 0 {
        return Ok(ExitCode::FAILURE);
    }
    printed?;
    Ok(ExitCode::SUCCESS)
}

/// Returns the number of positions that were checked.
fn read_and_verify(tablebase: &Tablebase, material: Material, pool: &Pool) -> Result<u64, SolverError> {
    let needed = [material].into_iter().chain(material.successors());
    let tables = UnpackedTables::read(tablebase, needed)?;
    verify(material, &tables, pool)
}
