//! Solves small endings on the spot, and keeps their tables in memory for the next position.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use super::error::SolverError;
use super::folder::Tablebase;
use super::material::Material;
use super::schedule::with_dependencies;
use super::solver::solve_sides;
use super::table::UnpackedSide;
use super::unpacked::UnpackedTables;
use crate::platform::Pool;
use crate::rules::Position;

/// The most pieces of an ending that is solved on the spot. One more would take a minute and 400 MB.
const MAX_PIECES: usize = 4;
/// The most entries that are kept, at a byte each. That is eight tables of four pieces, and no ending needs over three.
const MAX_KEPT_ENTRIES: usize = 32 << 20;

/// Finds the tables for analysing a position, and solves them if it has up to four pieces. Threads can share it.
///
/// It keeps the most recently used tables, up to 32 MiB, and takes 8 MiB more while it solves one.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use crossroads::tablebase::TableCache;
/// use crossroads::{Game, Limits, Score, Searcher};
///
/// let game = Game::new("6/6/6/k5/1N4/6/6/K5 w".parse()?);
/// let cache = TableCache::new(None, 1);
/// let mut searcher = Searcher::new();
/// searcher.set_tablebase(cache.tables_for(game.position(), |_progress| ControlFlow::Continue(())));
/// let report = searcher.search(&game, &Limits::depth(1)).expect("White has a move");
/// assert_eq!(report.score(), Score::WinIn(71));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TableCache {
    folder: Option<Arc<Tablebase>>,
    threads: usize,
    /// The lock is held while solving, so that no table is solved twice and the limit on memory holds.
    kept: Mutex<Kept>,
}

/// How far a [`TableCache`] has come with the tables that it lacks for one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The ending that is being solved.
    pub material: Material,
    /// The number of tables that are finished.
    pub done: usize,
    /// The number of tables that were lacking.
    pub total: usize,
}

#[derive(Default)]
struct Kept {
    /// The least recently used comes first.
    tables: Vec<KeptTable>,
    /// What the last position was given.
    latest: Option<Arc<Tablebase>>,
}

struct KeptTable {
    material: Material,
    sides: Vec<UnpackedSide>,
}

impl TableCache {
    /// A cache that solves what `folder` lacks, on `threads` threads. Zero means one for each core.
    pub fn new(folder: Option<Arc<Tablebase>>, threads: usize) -> Self {
        Self { folder, threads, kept: Mutex::default() }
    }

    /// The folder that it was given.
    pub fn folder(&self) -> Option<&Arc<Tablebase>> {
        self.folder.as_ref()
    }

    /// The tables of the position's ending and of all that it can turn into. For more than four pieces it is the folder.
    ///
    /// `on_progress` is called many times for each table that has to be solved. If it breaks, the result is the folder,
    /// and the tables that were finished are kept. While a game stays within one ending the result is the same [`Arc`],
    /// so a searcher need not forget what it has learned.
    pub fn tables_for(
        &self,
        position: &Position,
        mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Arc<Tablebase>> {
        match Material::of(position) {
            Some(material) if material.pieces() <= MAX_PIECES && !position.legal_moves().is_empty() => {
                self.solve(material.stored(), &mut on_progress).ok().or_else(|| self.folder.clone())
            }
            _ => self.folder.clone(),
        }
    }

    /// Fails only if it is stopped, since every win with so few pieces fits in a table.
    fn solve(
        &self,
        ending: Material,
        on_progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Arc<Tablebase>, SolverError> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(latest) = kept.latest.as_ref().filter(|latest| latest.materials().contains(&ending)) {
            return Ok(Arc::clone(latest));
        }
        kept.latest = None;

        // The needed tables become the most recently used, so that making room cannot drop one of them.
        let needed = with_dependencies([ending]);
        kept.tables.sort_by_key(|table| needed.contains(&table.material));

        let mut lacking = Vec::new();
        for &material in &needed {
            if kept.tables.iter().any(|table| table.material == material) {
                continue;
            }
            // A file is unpacked, because a search probes it much faster that way.
            match self.folder.as_ref().and_then(|folder| folder.usable_sides(material)) {
                Some(sides) => kept.insert(KeptTable { material, sides }),
                None => lacking.push(material),
            }
        }

        let pool = Pool::new(self.threads).unwrap_or_default();
        for (done, &material) in lacking.iter().enumerate() {
            let progress = Progress { material, done, total: lacking.len() };
            let successors = UnpackedTables { sides: kept.sides_of(&material.successors()) };
            let sides = solve_sides(material, &successors, &pool, &mut |_| on_progress(progress))?;
            kept.insert(KeptTable { material, sides });
        }

        let tablebase = Arc::new(Tablebase::in_memory(kept.sides_of(&needed)));
        kept.latest = Some(Arc::clone(&tablebase));
        Ok(tablebase)
    }
}

impl Kept {
    /// Adds a table, and drops the least recently used until the rest fit.
    fn insert(&mut self, table: KeptTable) {
        self.tables.push(table);
        while self.tables.iter().map(|table| table.material.entries()).sum::<usize>() > MAX_KEPT_ENTRIES {
            self.tables.remove(0);
        }
    }

    fn sides_of(&self, materials: &[Material]) -> Vec<UnpackedSide> {
        let tables = self.tables.iter().filter(|table| materials.contains(&table.material));
        tables.flat_map(|table| table.sides.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_of_any_one_ending_fit_and_the_oldest_make_room() {
        let mut kept = Kept::default();
        let all = Material::up_to(MAX_PIECES);
        for &material in &all {
            let entries: usize = with_dependencies([material]).into_iter().map(Material::entries).sum();
            assert!(entries <= MAX_KEPT_ENTRIES, "{material}");
            kept.insert(KeptTable { material, sides: Vec::new() });
        }
        let left: Vec<_> = kept.tables.iter().map(|table| table.material).collect();
        assert!(left.len() >= 8 && all.ends_with(&left));
        assert!(left.into_iter().map(Material::entries).sum::<usize>() <= MAX_KEPT_ENTRIES);
    }
}
