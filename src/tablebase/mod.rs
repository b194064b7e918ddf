//! Endgame tables, which hold the exact value of every position with a few pieces.
//!
//! A [`Tablebase`] looks positions up in a folder of tables. Each table covers one [`Material`], such as `KVvKC`.
//! [`solve`] makes a table, [`verify`] checks one and [`statistics`] counts its values. These three work on
//! [`UnpackedTables`] in memory, so they need neither files nor threads. A [`TableCache`] solves the small endings that
//! an analysis needs, on the spot.
//!
//! ```
//! use crossroads::platform::Pool;
//! use crossroads::tablebase::{UnpackedTables, solve, verify, with_dependencies};
//!
//! let pool = Pool::default();
//! let mut tables = UnpackedTables::default();
//! for material in with_dependencies(["KVvK".parse()?]) {
//!     let table = solve(material, &tables, &pool, |_ply| {})?;
//!     tables.insert(&table);
//! }
//! assert_eq!(verify("KvK".parse()?, &tables, &pool)?, 738);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod error;
mod folder;
mod material;
mod placement;
mod schedule;
mod solver;
mod statistics;
mod table;
mod unpacked;
mod value;
mod verify;

pub use cache::{Progress, TableCache};
pub use error::SolverError;
pub use folder::{Tablebase, TablebaseError, file_name};
pub use material::{MAX_PIECES, Material, ParseMaterialError};
pub use schedule::{batches, with_dependencies};
pub use solver::solve;
pub use statistics::{LongestWin, Sample, Statistics, statistics};
pub use table::EndgameTable;
pub use unpacked::UnpackedTables;
pub use value::TableValue;
pub use verify::verify;
