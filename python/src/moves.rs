//! Moves as Python objects.

use crossroads::{Move, ParseMoveError, Piece};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::Integer;
use crate::errors::{InvalidMoveError, about};
use crate::pieces::{piece_number, read_piece_type};
use crate::squares::{SQUARES, read_square, square_number};

/// The object for each origin, target and promotion flag. Listing moves is most of the work of playing from Python, so
/// each object is made only once.
static OBJECTS: [PyOnceLock<Py<PyMove>>; SQUARES * SQUARES * 2] = [const { PyOnceLock::new() }; _];

/// The Python object for `mv`.
fn move_object(py: Python<'_>, mv: Move) -> PyResult<&'static Py<PyMove>> {
    let squares = square_number(mv.from()) * SQUARES + square_number(mv.to());
    OBJECTS[2 * squares + usize::from(mv.is_promotion())].get_or_try_init(py, || Py::new(py, PyMove { mv }))
}

/// A new list of `moves`.
pub fn move_list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for &mv in moves {
        list.append(move_object(py, mv)?)?;
    }
    Ok(list)
}

/// A move from one square to another. It cannot be changed, and need not be legal anywhere.
#[pyclass(name = "Move", module = "crossroads", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyMove {
    pub mv: Move,
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn new(from_square: Integer, to_square: Integer, promotion: Option<Integer>) -> PyResult<Self> {
        let promotion = promotion.map(read_piece_type).transpose()?;
        if promotion.is_some_and(|piece| piece != Piece::Queen) {
            return Err(InvalidMoveError::new_err(ParseMoveError::Underpromotion.to_string()));
        }
        Ok(Self { mv: Move::new(read_square(from_square)?, read_square(to_square)?, promotion.is_some()) })
    }

    /// Reads coordinates such as `d2d4` or `e7e8q`.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Self> {
        let mv = Move::from_coordinates(uci.trim()).map_err(|error| InvalidMoveError::new_err(about(uci, error)))?;
        Ok(Self { mv })
    }

    /// The move in coordinates, such as `d2d4` or `e7e8q`.
    fn uci(&self) -> String {
        self.mv.to_string()
    }

    /// The square that the piece leaves.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        square_number(self.mv.from())
    }

    /// The square that the piece lands on.
    #[getter(to_square)]
    fn target(&self) -> usize {
        square_number(self.mv.to())
    }

    /// `QUEEN` if the move promotes a pawn, and otherwise `None`.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.mv.is_promotion().then(|| piece_number(Piece::Queen))
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.mv)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.origin(), self.target(), self.promotion()).into_pyobject(py)
    }
}
