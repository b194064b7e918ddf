//! Counting move sequences.

use std::sync::atomic::{AtomicBool, Ordering};

use crossroads::perft::Counter;
use crossroads::{PerftError, Position};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Integer;
use crate::board::Board;
use crate::errors::value_error;
use crate::interrupt::interruptibly;
use crate::moves::PyMove;

/// The number of legal move sequences of length `depth`. Repetition and the fifty-move count are ignored.
#[pyfunction]
pub fn perft(board: &Bound<'_, Board>, depth: Integer) -> PyResult<u64> {
    run_counter(board, depth, |counter, position, depth| counter.count(position, depth))
}

/// A dictionary with the `perft` count below each legal move.
#[pyfunction]
pub fn divide<'py>(board: &Bound<'py, Board>, depth: Integer) -> PyResult<Bound<'py, PyDict>> {
    let counts = PyDict::new(board.py());
    for (mv, nodes) in run_counter(board, depth, |counter, position, depth| counter.divide(position, depth))? {
        counts.set_item(PyMove { mv }, nodes)?;
    }
    Ok(counts)
}

fn run_counter<T: Send>(
    board: &Bound<'_, Board>,
    depth: Integer,
    count: impl FnOnce(&Counter, &Position, u32) -> Result<T, PerftError> + Send,
) -> PyResult<T> {
    let position = board.try_borrow()?.position().clone();
    let depth = depth.within("depth", 0..=u32::MAX)?;
    let stopped = AtomicBool::new(false);
    let stop = || stopped.store(true, Ordering::Relaxed);
    let work = || count(&Counter::new(1, None)?.until(&stopped), &position, depth);
    interruptibly(board.py(), stop, work)?.map_err(value_error)
}
