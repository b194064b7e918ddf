//! A folder of tables, each read when it is first needed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::table::Fault;
use super::{Material, Placement, Table, TableValue};
use crate::rules::{Move, Position};

const EXTENSION: &str = "xtb";

/// The name of a stored material's file.
pub fn file_name(material: Material) -> String {
    format!("{material}.{EXTENSION}")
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

/// The endgame tables in a folder, as `crossroads tablebase generate` writes them. Threads can share it.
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
    max_pieces: u32,
}

// Only a stored `io::Error` lacks these, and it never changes. A `Searcher` has them, and may hold a tablebase.
impl UnwindSafe for Tablebase {}
impl RefUnwindSafe for Tablebase {}

struct LazyTable {
    path: PathBuf,
    table: OnceLock<Result<Table, Fault>>,
}

impl Tablebase {
    /// Lists the tables in `folder`, which must have one. Each is read and checked by the first probe that needs it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, TablebaseError> {
        let folder = folder.as_ref();
        let mut files = HashMap::new();
        for entry in fs::read_dir(folder).map_err(|error| TablebaseError::new(folder, error))? {
            let path = entry.map_err(|error| TablebaseError::new(folder, error))?.path();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            // macOS leaves a hidden twin of each file on other systems' disks.
            if path.extension().is_some_and(|end| end.eq_ignore_ascii_case(EXTENSION)) && !stem.starts_with('.') {
                let material = stem.parse().ok().filter(|material: &Material| material.stored() == *material);
                let material = material.ok_or_else(|| TablebaseError::new(&path, Fault::Name))?;
                files.insert(material, LazyTable { path, table: OnceLock::new() });
            }
        }
        let max_pieces = files.keys().map(|material| material.pieces() as u32).max();
        Ok(Self { max_pieces: max_pieces.ok_or_else(|| TablebaseError::new(folder, Fault::NoTables))?, files })
    }

    /// The most pieces that one of the tables has, kings included.
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// The position's value, or `None` if the folder has no table for its pieces. A lost race needs none.
    pub fn probe(&self, position: &Position) -> Result<Option<TableValue>, TablebaseError> {
        if position.is_home(!position.side_to_move()) {
            return Ok(Some(TableValue::Loss(0)));
        }
        let Some(placement) = Placement::of(position) else { return Ok(None) };
        let material = placement.material.stored();
        let Some(LazyTable { path, table }) = self.files.get(&material) else { return Ok(None) };
        let table = table.get_or_init(|| read(path, material)).as_ref().map_err(Fault::clone);
        table.and_then(|table| table.probe(placement)).map(Some).map_err(|fault| TablebaseError::new(path, fault))
    }

    /// Each legal move with its value for the side that plays it, the move itself counted, so that the best has the
    /// position's value. They come best first, and those that lead to no table last.
    pub fn probe_moves(&self, position: &Position) -> Result<Vec<(Move, Option<TableValue>)>, TablebaseError> {
        let value = |mv| Ok((mv, self.probe(&position.after(mv))?.map(TableValue::for_mover)));
        let mut moves = position.legal_moves().into_iter().map(value).collect::<Result<Vec<_>, _>>()?;
        moves.sort_by_key(|&(mv, value)| (Reverse(value), mv.from(), mv.to()));
        Ok(moves)
    }

    /// The tables that probes have found unusable so far. A search does without them, and says nothing.
    pub fn errors(&self) -> Vec<TablebaseError> {
        let error = |file: &LazyTable| Some(TablebaseError::new(&file.path, file.table.get()?.as_ref().err()?.clone()));
        let mut errors: Vec<_> = self.files.values().filter_map(error).collect();
        errors.sort_by(|a, b| a.path.cmp(&b.path));
        errors
    }

    /// Whether the position has few enough pieces for some table.
    #[inline]
    pub(crate) fn may_hold(&self, position: &Position) -> bool {
        position.occupied().len() <= self.max_pieces
    }

    /// The stored materials, each after its successors.
    pub fn materials(&self) -> Vec<Material> {
        Material::in_order(self.files.keys().copied())
    }

    /// Every entry of `side`, if there is a table. The file is read afresh and not kept, since a pass over a whole
    /// folder would fill the memory.
    pub fn entries(&self, side: Material) -> Result<Option<Vec<u8>>, TablebaseError> {
        let Some(LazyTable { path, .. }) = self.files.get(&side.stored()) else { return Ok(None) };
        let entries = read(path, side.stored()).and_then(|table| table.entries(side));
        entries.map(Some).map_err(|fault| TablebaseError::new(path, fault))
    }
}

fn read(path: &Path, material: Material) -> Result<Table, Fault> {
    let (file, limit) = (File::open(path)?, Table::size_limit(material));
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
    file.take(limit).read_to_end(&mut bytes)?;
    Table::new(material, bytes)
}
