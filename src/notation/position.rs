//! Reading one position, from a FEN or from a line of EPD.

use std::str::FromStr;

use super::epd::{self, Epd, EpdError, Operation};
use super::fen::{self, Cause, FenError};
use super::shape;
use super::text::quoted;
use crate::rules::Position;

impl FromStr for Position {
    type Err = FenError;

    /// Only the board is required. Castling and en passant fields are ignored, `R` is the chariot and `+P` the queen.
    ///
    /// The operations of EPD may follow. `hmvc` and `fmvn` give the counters that the FEN lacks, and others are
    /// ignored.
    fn from_str(text: &str) -> Result<Self, FenError> {
        let fen_error = match fen::read(text) {
            Ok(position) => return Ok(position),
            Err(error) => error,
        };
        let line = text.trim_matches(shape::is_blank);
        let epd: Epd = line.parse().map_err(|error| match error {
            EpdError::Fen(error) => error,
            other => Cause::Operations(other.to_string()).into(),
        })?;
        for operation in &epd.operations {
            check_operation(operation)?;
        }
        // With no semicolon to show that the line is EPD, an unknown word is more likely a mistyped field.
        if !line.contains(';') && epd.operations.first().is_some_and(is_unknown_word) {
            return Err(fen_error);
        }
        // An unknown last operation with no semicolon after it may be a mistyped `moves`, as in `movse d2d4`.
        if !line.ends_with(';') && epd.operations.last().is_some_and(Operation::may_hide_moves) {
            return Err(Cause::Moves.into());
        }
        Ok(epd.position)
    }
}

fn is_unknown_word(operation: &Operation) -> bool {
    !operation.is_standard() && operation.depth().is_none() && !operation.is_quoted
}

/// Refuses an operation that could change which position is meant: moves, a second FEN, or a stray field.
fn check_operation(operation: &Operation) -> Result<(), Cause> {
    let Operation { opcode, operands, is_quoted } = operation;
    // A quotation may mention another position, as in `c0 "from k5/6/6/6/6/6/6/K5"`.
    let bare_operands = &operands[usize::from(*is_quoted).min(operands.len())..];
    if opcode.eq_ignore_ascii_case(epd::MOVES) {
        return Err(Cause::Moves);
    }
    if shape::is_board(opcode) || bare_operands.iter().any(|word| shape::is_board(word)) {
        return Err(Cause::SecondPosition);
    }
    // A lone letter or a number is a field of the FEN that has slipped behind the semicolon.
    if opcode.len() < 2 || !opcode.starts_with(char::is_alphabetic) {
        return Err(Cause::Field(quoted(opcode)));
    }
    Ok(())
}
