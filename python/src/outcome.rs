//! The end of a game, as the classes of `crossroads/outcome.py`.

use crossroads::{Color, Ending, Outcome};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

const MODULE: &str = "crossroads.outcome";
static OUTCOME: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static TERMINATION: PyOnceLock<Py<PyType>> = PyOnceLock::new();

/// The value of the ending's `Termination`.
pub fn termination_number(ending: Ending) -> u8 {
    match ending {
        Ending::Race => 1,
        Ending::Checkmate => 2,
        Ending::Stalemate => 3,
        Ending::Repetition => 4,
        Ending::FiftyMoves => 5,
    }
}

pub fn outcome_object(py: Python<'_>, outcome: Outcome) -> PyResult<Bound<'_, PyAny>> {
    let termination = TERMINATION.import(py, MODULE, "Termination")?.call1((termination_number(outcome.ending),))?;
    let winner = outcome.winner.map(|color| color == Color::White);
    OUTCOME.import(py, MODULE, "Outcome")?.call1((termination, winner))
}
