//! The library's errors as Python's exceptions.

use std::fmt::Display;

use crossroads::notation::parse_typed_move;
use crossroads::notation::text::quoted;
use crossroads::{ParseMoveError, Position, SanError};
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(crossroads, InvalidMoveError, PyValueError, "The text is no move on this board.");
create_exception!(crossroads, IllegalMoveError, PyValueError, "The position does not allow the move.");
create_exception!(crossroads, AmbiguousMoveError, PyValueError, "More than one legal move fits the text.");

/// A `ValueError` in the words of `cause`.
pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A message that quotes the user's `text`, and says what is wrong with it.
pub fn about(text: &str, cause: impl Display) -> String {
    format!("{}: {cause}", quoted(text))
}

/// The error for an illegal move, which names the rule that it breaks if the library can tell.
pub fn illegal_move(position: &Position, text: &str) -> PyErr {
    let rule = parse_typed_move(position, text).err();
    let cause = rule.unwrap_or_else(|| ParseMoveError::Illegal.to_string());
    IllegalMoveError::new_err(about(text, cause))
}

/// The error for a text that [`Position::parse_move`] has refused.
pub fn bad_uci(position: &Position, text: &str, error: ParseMoveError) -> PyErr {
    match error {
        ParseMoveError::Illegal => illegal_move(position, text),
        _ => InvalidMoveError::new_err(about(text, error)),
    }
}

/// The error for a text that [`Position::parse_san`] has refused.
pub fn bad_san(position: &Position, text: &str, error: SanError) -> PyErr {
    match error {
        SanError::Illegal => illegal_move(position, text),
        SanError::Ambiguous(..) => AmbiguousMoveError::new_err(about(text, error)),
        _ => InvalidMoveError::new_err(about(text, error)),
    }
}
