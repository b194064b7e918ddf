//! The error of the work that reads or writes whole tables.

use super::folder::{TablebaseError, file_name};
use super::material::Material;
use super::value::{MAX_PLIES, TableValue};
use crate::rules::Position;

/// Why an ending cannot be solved, verified or counted.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolverError {
    /// A table's file cannot be used.
    #[error(transparent)]
    Unreadable(#[from] TablebaseError),
    /// The work needs the table of this material, which is not there.
    #[error("{} is missing", file_name(*.0))]
    Missing(Material),
    /// This material has a win that is too long for the one byte of an entry.
    #[error("{0} has a win of {MAX_PLIES} plies or more, which a table cannot hold")]
    WinTooLong(Material),
    /// The caller asked the solver to stop.
    #[error("the solver was stopped")]
    Stopped,
    /// An entry disagrees with the entries that its moves lead to.
    #[error("{position} is stored as {stored}, but its moves make it {expected}")]
    WrongEntry {
        /// The position of the entry.
        position: Box<Position>,
        /// The value in the table.
        stored: TableValue,
        /// The value of the best move.
        expected: TableValue,
    },
}
