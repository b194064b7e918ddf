//! Whole tables in memory, for work that reads every entry.

use anyhow::{Context, Error};

use crossroads::tablebase::{Material, Placement, TableValue, Tablebase, file_name};

/// The entries of a few materials, with either side to move.
#[derive(Default)]
pub struct Unpacked(Vec<(Material, Vec<u8>)>);

impl Unpacked {
    pub fn read(tables: &Tablebase, materials: impl IntoIterator<Item = Material>) -> Result<Self, Error> {
        let read = |side: Material| {
            Ok((side, tables.entries(side)?.with_context(|| format!("{} is missing", file_name(side.stored())))?))
        };
        materials.into_iter().flat_map(Material::sides).map(read).collect::<Result<_, _>>().map(Self)
    }

    /// The value of a valid placement of one of the materials.
    #[inline]
    pub fn value(&self, placement: Placement) -> TableValue {
        if placement.is_race_over() {
            return TableValue::Loss(0);
        }
        let (_, entries) = self.0.iter().find(|(side, _)| *side == placement.material).expect("its table was read");
        TableValue::from_byte(entries[placement.index()])
    }
}
