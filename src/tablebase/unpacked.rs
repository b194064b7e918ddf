//! Whole tables in memory, for work that reads every entry.

use super::error::SolverError;
use super::folder::Tablebase;
use super::material::Material;
use super::placement::Placement;
use super::table::EndgameTable;
use super::value::TableValue;

/// The tables of a few materials, uncompressed. Each takes [`Material::entries`] bytes.
#[derive(Default)]
pub struct UnpackedTables {
    sides: Vec<UnpackedSide>,
}

/// The entries of a material with its first side to move.
struct UnpackedSide {
    material: Material,
    entries: Vec<u8>,
}

impl UnpackedTables {
    /// Reads the tables of `materials` from a folder, which must have them all.
    pub fn read(tablebase: &Tablebase, materials: impl IntoIterator<Item = Material>) -> Result<Self, SolverError> {
        let mut sides = Vec::new();
        for material in materials.into_iter().flat_map(Material::sides) {
            let entries = tablebase.entries(material)?.ok_or(SolverError::Missing(material.stored()))?;
            sides.push(UnpackedSide { material, entries });
        }
        Ok(Self { sides })
    }

    /// Adds a table that has just been solved.
    pub fn insert(&mut self, table: &EndgameTable) {
        for material in table.material().sides() {
            let entries = table.entries(material).expect("the solver's own blocks can be unpacked");
            self.sides.push(UnpackedSide { material, entries });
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
        let side = self.side(placement.material).expect("its table was required");
        TableValue::from_byte(side.entries[placement.index()])
    }

    #[inline]
    fn side(&self, material: Material) -> Option<&UnpackedSide> {
        self.sides.iter().find(|side| side.material == material)
    }
}
