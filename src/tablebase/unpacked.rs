//! Whole tables in memory, for work that reads every entry.

use super::error::SolverError;
use super::folder::Tablebase;
use super::material::Material;
use super::placement::Placement;
use super::table::{EndgameTable, UnpackedSide};
use super::value::TableValue;

/// The tables of a few materials, uncompressed. Each takes [`Material::entries`] bytes.
#[derive(Default)]
pub struct UnpackedTables {
    pub(super) sides: Vec<UnpackedSide>,
}

impl UnpackedTables {
    /// Reads the tables of `materials` from a folder, which must have them all.
    pub fn read(tablebase: &Tablebase, materials: impl IntoIterator<Item = Material>) -> Result<Self, SolverError> {
        let mut sides = Vec::new();
        for material in materials.into_iter().flat_map(Material::sides) {
            sides.push(tablebase.unpack(material)?.ok_or(SolverError::Missing(material.stored()))?);
        }
        Ok(Self { sides })
    }

    /// Adds a table that has just been solved.
    pub fn insert(&mut self, table: &EndgameTable) {
        for material in table.material().sides() {
            self.sides.push(table.unpack(material).expect("the solver's own blocks can be unpacked"));
        }
    }

    /// Fails unless the tables of all `materials` are here.
    pub(super) fn require(&self, materials: impl IntoIterator<Item = Material>) -> Result<(), SolverError> {
        match materials.into_iter().find(|&material| self.side(material).is_none()) {
            Some(absent) => Err(SolverError::Missing(absent.stored())),
            None => Ok(()),
        }
    }

    /// The value of a valid placement, whose material the caller has [required](Self::require).
    #[inline]
    pub(super) fn value(&self, placement: Placement) -> TableValue {
        if placement.is_race_over() {
            return TableValue::Loss(0);
        }
        self.side(placement.material).expect("its table was required").value(placement)
    }

    #[inline]
    fn side(&self, material: Material) -> Option<&UnpackedSide> {
        self.sides.iter().find(|side| side.material == material)
    }
}
