//! Checks a table against the rules.
//!
//! Each entry must be the best value among the entries that its moves lead to. By induction on the distance, only the
//! true values have that property. The moves come from the engine's move generator, which the solver does not use.

use std::ops::Range;

use super::error::SolverError;
use super::material::Material;
use super::placement::Placement;
use super::unpacked::UnpackedTables;
use super::value::TableValue;
use crate::platform::Pool;

/// Checks every entry of a material's table, and returns the number of positions in it.
///
/// `tables` must hold the material itself and its [successors](Material::successors).
pub fn verify(material: Material, tables: &UnpackedTables, pool: &Pool) -> Result<u64, SolverError> {
    tables.require([material])?;
    tables.require(material.successors())?;
    let mut positions = 0;
    for side in material.sides() {
        let counts = pool.try_map(&side.index_chunks(), |indices| verify_chunk(side, indices.clone(), tables))?;
        positions += counts.iter().sum::<u64>();
    }
    Ok(positions)
}

/// Checks the placements with these indices, and returns how many of them are positions.
fn verify_chunk(side: Material, indices: Range<usize>, tables: &UnpackedTables) -> Result<u64, SolverError> {
    let mut positions = 0;
    for index in indices {
        let placement = Placement::at(side, index);
        let Some(position) = placement.position() else { continue };
        // A side without a move has lost.
        let mut expected = TableValue::Loss(0);
        for &mv in position.legal_moves().iter() {
            expected = expected.max(tables.value(placement.after(mv)).for_mover());
        }
        let stored = tables.value(placement);
        if stored != expected {
            return Err(SolverError::WrongEntry { position: Box::new(position), stored, expected });
        }
        positions += 1;
    }
    Ok(positions)
}
