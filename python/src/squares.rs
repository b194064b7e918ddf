//! Squares as Python numbers them: rank by rank, from 0 for a1 to 47 for f8.

use crossroads::Square;
use pyo3::prelude::*;

use crate::arguments::Integer;
use crate::errors::{about, value_error};

const FILES: usize = Square::FILES as usize;
pub const SQUARES: usize = FILES * Square::RANKS as usize;

pub fn square_number(square: Square) -> usize {
    usize::from(square.rank()) * FILES + usize::from(square.file())
}

/// The square with this number, which must be less than [`SQUARES`].
pub fn numbered_square(number: usize) -> Square {
    Square::new((number % FILES) as u8, (number / FILES) as u8).expect("the number is that of a square")
}

/// The square that an argument stands for.
pub fn read_square(number: Integer) -> PyResult<Square> {
    number.within("a square", 0..=SQUARES - 1).map(numbered_square)
}

/// The square on a file and a rank, which are both counted from 0.
#[pyfunction]
pub fn square(file_index: Integer, rank_index: Integer) -> PyResult<usize> {
    let file = file_index.within("a file", 0..=FILES - 1)?;
    let rank = rank_index.within("a rank", 0..=Square::RANKS - 1)?;
    Ok(usize::from(rank) * FILES + file)
}

/// The square's file, from 0 for a to 5 for f.
#[pyfunction]
pub fn square_file(square: Integer) -> PyResult<u8> {
    read_square(square).map(Square::file)
}

/// The square's rank, from 0 to 7.
#[pyfunction]
pub fn square_rank(square: Integer) -> PyResult<u8> {
    read_square(square).map(Square::rank)
}

/// The square's name, such as `d4`.
#[pyfunction]
pub fn square_name(square: Integer) -> PyResult<String> {
    Ok(read_square(square)?.to_string())
}

/// The square with a name such as `d4`.
#[pyfunction]
pub fn parse_square(name: &str) -> PyResult<usize> {
    name.parse().map(square_number).map_err(|error| value_error(about(name, error)))
}
