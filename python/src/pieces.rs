//! Colours and pieces as python-chess has them: White is `True`, and the kinds of piece are numbered from 1.

use crossroads::{Color, Piece};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::Integer;
use crate::errors::{about, value_error};

/// The kinds in the order of their numbers. The first six have python-chess's, with the chariot for its rook.
pub const PIECE_TYPES: [Piece; 9] = [
    Piece::Pawn,
    Piece::Knight,
    Piece::Bishop,
    Piece::Chariot,
    Piece::Queen,
    Piece::King,
    Piece::Soldier,
    Piece::Horse,
    Piece::Cannon,
];

pub fn piece_number(piece: Piece) -> usize {
    1 + PIECE_TYPES.iter().position(|&listed| listed == piece).expect("every kind is listed")
}

/// The kind of piece that an argument stands for.
pub fn read_piece_type(number: Integer) -> PyResult<Piece> {
    let number = number.within("a piece type", 1..=PIECE_TYPES.len())?;
    Ok(PIECE_TYPES[number - 1])
}

pub fn read_color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

/// A piece of one colour.
#[pyclass(name = "Piece", module = "crossroads", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyPiece {
    pub piece: Piece,
    pub color: Color,
}

#[pymethods]
impl PyPiece {
    #[new]
    fn new(piece_type: Integer, color: bool) -> PyResult<Self> {
        Ok(Self { piece: read_piece_type(piece_type)?, color: read_color(color) })
    }

    /// The piece with this letter of a FEN.
    #[staticmethod]
    fn from_symbol(symbol: &str) -> PyResult<Self> {
        let piece = symbol.parse().ok().and_then(Piece::from_letter);
        let piece = piece.ok_or_else(|| value_error(about(symbol, "not a piece's letter")))?;
        Ok(Self { piece, color: read_color(symbol.starts_with(char::is_uppercase)) })
    }

    /// The kind of piece, such as `PAWN`.
    #[getter]
    fn piece_type(&self) -> usize {
        piece_number(self.piece)
    }

    /// `WHITE` or `BLACK`.
    #[getter]
    fn color(&self) -> bool {
        self.color == Color::White
    }

    /// The piece's letter in a FEN: upper case for White.
    fn symbol(&self) -> char {
        self.piece.letter(self.color)
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.symbol())
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.piece_type(), self.color()).into_pyobject(py)
    }
}
