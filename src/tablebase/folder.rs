//! A folder of tables, each read when it is first needed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::material::Material;
use super::placement::Placement;
use super::table::{EndgameTable, Fault, UnpackedSide};
use super::value::TableValue;
use crate::rules::{Move, Position};

const EXTENSION: &str = "xtb";

/// The name of the file that holds a material's table, such as `KVvKC.xtb`.
pub fn file_name(material: Material) -> String {
    format!("{}.{EXTENSION}", material.stored())
}

/// A folder or a table that cannot be used. It prints as the path and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct TablebaseError {
    path: PathBuf,
    fault: Fault,
}

impl TablebaseError {
    fn new(path: &Path, fault: impl Into<Fault>) -> Self {
        Self { path: path.into(), fault: fault.into() }
    }

    /// The folder or the file at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn cause(&self) -> &Fault {
        &self.fault
    }
}

/// The endgame tables in a folder, as `crossroads tablebase generate` writes them, or those that a
/// [`TableCache`](super::TableCache) holds in memory. Threads can share it.
///
/// ```
/// use crossroads::{TableValue, Tablebase};
///
/// # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/endgames/v1");
/// let tables = Tablebase::open(folder)?;
/// let position = "5k/6/6/6/6/6/6/5K w".parse()?;
/// assert_eq!(tables.probe(&position)?, Some(TableValue::Win(23)));
/// let (best, value) = tables.probe_moves(&position)?[0];
/// assert_eq!((best.to().rank(), value), (1, Some(TableValue::Win(23))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tablebase {
    files: HashMap<Material, LazyTable>,
    in_memory: Vec<UnpackedSide>,
    max_pieces: u32,
}

/// A table's file, which is read when it is first probed.
struct LazyTable {
    path: PathBuf,
    table: OnceLock<Result<EndgameTable, Fault>>,
}

impl LazyTable {
    fn load(&self, material: Material) -> Result<&EndgameTable, Fault> {
        self.table.get_or_init(|| read_table(&self.path, material.stored())).as_ref().map_err(Fault::clone)
    }

    fn probe(&self, placement: Placement) -> Result<TableValue, Fault> {
        self.load(placement.material)?.probe(placement)
    }

    /// The reason why the file is unusable, if a probe has found it so.
    fn error(&self) -> Option<TablebaseError> {
        let Some(Err(fault)) = self.table.get() else { return None };
        Some(TablebaseError::new(&self.path, fault.clone()))
    }
}

impl Tablebase {
    /// Lists the tables in `folder`, which must have one. Each is read and checked by the first probe that needs it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, TablebaseError> {
        let folder = folder.as_ref();
        let mut files = HashMap::new();
        for entry in fs::read_dir(folder).map_err(|error| TablebaseError::new(folder, error))? {
            let path = entry.map_err(|error| TablebaseError::new(folder, error))?.path();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let has_extension = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION));
            // On the disks of other systems, macOS leaves a hidden file beside each file, with the same extension.
            if !has_extension || stem.starts_with('.') {
                continue;
            }
            let material = match stem.parse::<Material>() {
                Ok(material) if material == material.stored() => material,
                _ => return Err(TablebaseError::new(&path, Fault::Name)),
            };
            files.insert(material, LazyTable { path, table: OnceLock::new() });
        }
        let Some(max_pieces) = files.keys().map(|material| material.pieces() as u32).max() else {
            return Err(TablebaseError::new(folder, Fault::NoTables));
        };
        Ok(Self { files, in_memory: Vec::new(), max_pieces })
    }

    /// Tables that have no folder.
    pub(super) fn in_memory(sides: Vec<UnpackedSide>) -> Self {
        let max_pieces = sides.iter().map(|side| side.material.pieces() as u32).max().unwrap_or(0);
        Self { files: HashMap::new(), in_memory: sides, max_pieces }
    }

    fn side_in_memory(&self, material: Material) -> Option<&UnpackedSide> {
        self.in_memory.iter().find(|side| side.material == material)
    }

    /// The most pieces that one of the tables has, kings included.
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// The position's value, or `None` if there is no table for its pieces. A lost race needs none.
    pub fn probe(&self, position: &Position) -> Result<Option<TableValue>, TablebaseError> {
        if position.is_home(!position.side_to_move()) {
            return Ok(Some(TableValue::Loss(0)));
        }
        let Some(placement) = Placement::of(position) else { return Ok(None) };
        if let Some(side) = self.side_in_memory(placement.material) {
            return Ok(Some(side.value(placement)));
        }
        let Some(file) = self.files.get(&placement.material.stored()) else { return Ok(None) };
        let value = file.probe(placement).map_err(|fault| TablebaseError::new(&file.path, fault))?;
        Ok(Some(value))
    }

    /// Each legal move with its value for the side that plays it, the move itself counted, so that the best has the
    /// position's value. They come best first, and those that lead to no table last.
    pub fn probe_moves(&self, position: &Position) -> Result<Vec<(Move, Option<TableValue>)>, TablebaseError> {
        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            let value = self.probe(&position.after(mv))?;
            moves.push((mv, value.map(TableValue::for_mover)));
        }
        moves.sort_by_key(|&(mv, value)| (Reverse(value), mv.from(), mv.to()));
        Ok(moves)
    }

    /// The tables that probes have found unusable so far. A search does without them, and says nothing.
    pub fn errors(&self) -> Vec<TablebaseError> {
        let mut errors: Vec<_> = self.files.values().filter_map(LazyTable::error).collect();
        errors.sort_by(|a, b| a.path.cmp(&b.path));
        errors
    }

    /// Whether the position has few enough pieces for some table.
    #[inline]
    pub(crate) fn may_hold(&self, position: &Position) -> bool {
        position.occupied().len() <= self.max_pieces
    }

    /// The materials that there are tables for, each after its [successors](Material::successors).
    pub fn materials(&self) -> Vec<Material> {
        let in_memory = self.in_memory.iter().map(|side| side.material);
        Material::in_order(self.files.keys().copied().chain(in_memory))
    }

    /// Checks that the material's file is undamaged, if the folder has one. [`verify`](super::verify) checks its values.
    pub fn check_file(&self, material: Material) -> Result<(), TablebaseError> {
        self.unpack(material)?;
        Ok(())
    }

    /// Every entry of `side`, if there is a table. The file is read afresh and not kept, since a pass over a whole
    /// folder would fill the memory.
    pub(super) fn unpack(&self, side: Material) -> Result<Option<UnpackedSide>, TablebaseError> {
        if let Some(unpacked) = self.side_in_memory(side) {
            return Ok(Some(unpacked.clone()));
        }
        let Some(file) = self.files.get(&side.stored()) else { return Ok(None) };
        match read_table(&file.path, side.stored()).and_then(|table| table.unpack(side)) {
            Ok(unpacked) => Ok(Some(unpacked)),
            Err(fault) => Err(TablebaseError::new(&file.path, fault)),
        }
    }

    /// Both sides of a material, if it has a usable file. As with a probe, [`Tablebase::errors`] tells of a damaged one.
    pub(super) fn usable_sides(&self, material: Material) -> Option<Vec<UnpackedSide>> {
        let table = self.files.get(&material.stored())?.load(material).ok()?;
        material.sides().map(|side| table.unpack(side).ok()).collect()
    }
}

/// Reads no more than a table can hold, so that a huge file under a table's name cannot fill the memory.
fn read_table(path: &Path, material: Material) -> Result<EndgameTable, Fault> {
    let file = File::open(path)?;
    let limit = EndgameTable::size_limit(material);
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
    file.take(limit).read_to_end(&mut bytes)?;
    EndgameTable::from_file(material, bytes)
}
