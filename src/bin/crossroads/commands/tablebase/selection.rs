//! The arguments that choose some tables of a folder.

use std::path::{Path, PathBuf};

use anyhow::{Error, anyhow};
use crossroads::tablebase::{Material, Tablebase, file_name};

#[derive(clap::Args)]
pub struct Selection {
    /// The folder of the tables
    dir: PathBuf,
    /// Only this ending, such as KVvKC; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    material: Vec<Material>,
}

impl Selection {
    /// Opens the folder, and lists the materials that were named. If none was, it lists all that the folder has.
    pub fn open(&self) -> Result<(Tablebase, Vec<Material>), Error> {
        let tablebase = Tablebase::open(&self.dir)?;
        let present = tablebase.materials();
        let named = Material::in_order(self.material.iter().copied());
        if let Some(&material) = named.iter().find(|material| !present.contains(material)) {
            return Err(missing_table(&self.dir, material));
        }
        let selected = if named.is_empty() { present } else { named };
        Ok((tablebase, selected))
    }
}

/// The error for a table that the folder lacks. It says how to make the table.
pub fn missing_table(dir: &Path, material: Material) -> Error {
    anyhow!("{} is missing: `generate --material {material}` makes it", dir.join(file_name(material)).display())
}
