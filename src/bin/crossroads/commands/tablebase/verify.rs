//! `crossroads tablebase verify`: each entry must be the best of its successors. Only the true values are, by induction
//! on the distance. The moves come from the engine's generator, which the solver does not use.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Error, bail};
use rayon::prelude::*;

use super::unpacked::Unpacked;
use super::{Selection, announce, progress};
use crossroads::tablebase::{Material, Placement, TableValue, Tablebase, file_name};

pub fn run(selection: Selection) -> Result<ExitCode, Error> {
    let (tables, materials) = selection.open()?;
    let bar = progress(&materials);
    let (mut positions, mut failed) = (0, 0);
    for &material in &materials {
        match verify(&tables, material) {
            Ok(count) => positions += count,
            Err(error) => {
                failed += 1;
                let _ = bar.suspend(|| writeln!(io::stderr(), "error: {}: {error:#}", file_name(material)));
            }
        }
        announce(&bar, material, "checked");
    }
    bar.finish_and_clear();
    let summary =
        writeln!(io::stdout(), "{} right, with {positions} positions; {failed} not", materials.len() - failed);
    Ok(if failed > 0 { ExitCode::FAILURE } else { summary.map(|()| ExitCode::SUCCESS)? })
}

/// Returns the number of positions.
fn verify(tables: &Tablebase, material: Material) -> Result<u64, Error> {
    let values = Unpacked::read(tables, [material].into_iter().chain(material.successors()))?;
    let verify_side = |side: Material| {
        let counts = (0..side.placements()).into_par_iter().map(|index| check(Placement::at(side, index), &values));
        counts.try_reduce(|| 0, |a, b| Ok(a + b))
    };
    material.sides().map(verify_side).sum()
}

/// Returns 1 for a position, and 0 for a placement that is none.
fn check(placement: Placement, values: &Unpacked) -> Result<u64, Error> {
    let Some(position) = placement.position() else { return Ok(0) };
    let best = position.legal_moves().iter().map(|&mv| values.value(placement.after(mv)).for_mover()).max();
    let (stored, best) = (values.value(placement), best.unwrap_or(TableValue::Loss(0)));
    if stored != best {
        bail!("{position} is stored as {stored}, but its moves make it {best}");
    }
    Ok(1)
}
