//! USI's moves and positions. Files a to f are 6 to 1, ranks 8 to 1 are a to h, and `b` is the first player, White.

use crate::notation::FenError;
use crate::notation::text::quoted;
use crate::rules::{Color, Move, ParseMoveError, Position, Square};

/// Why a text is not a valid SFEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SfenError {
    /// The board is not valid.
    #[error(transparent)]
    Position(#[from] FenError),
    /// The second field is no side.
    #[error("side to move {0} is neither b nor w")]
    Side(String),
    /// A later field is out of place.
    #[error("{0} is neither an empty hand nor a ply number")]
    Field(String),
}

/// Writes d2d4 as `3g3e`, and e7e8q as `2b2aq`.
pub fn write_move(mv: Move) -> String {
    let mut text = String::new();
    for square in [mv.from(), mv.to()] {
        text.push(char::from(b'6' - square.file()));
        text.push(char::from(b'h' - square.rank()));
    }
    if mv.is_promotion() {
        text.push('q');
    }
    text
}

/// Reads a legal move, as leniently as [`Position::parse_move`] does: `2b2a`, `2B2AQ` and `2b2a+` all promote.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, ParseMoveError> {
    position.parse_move(&to_coordinates(text).ok_or(ParseMoveError::Unreadable)?)
}

/// Respells a move, legal or not, with the squares that UCI uses. It returns `None` if it does not name two squares.
pub fn to_coordinates(text: &str) -> Option<String> {
    let (from, rest) = split_square(text)?;
    let (to, suffix) = split_square(rest.strip_prefix('-').unwrap_or(rest))?;
    Some(format!("{from}{to}{suffix}"))
}

/// The square at the start of `text`, and the rest.
fn split_square(text: &str) -> Option<(Square, &str)> {
    let (name, rest) = text.split_at_checked(2)?;
    let &[file, rank] = name.as_bytes() else { return None };
    let file = b'6'.wrapping_sub(file);
    let rank = b'h'.wrapping_sub(rank.to_ascii_lowercase());
    Some((Square::new(file, rank)?, rest))
}

/// The position as an SFEN, which has no field for the fifty-move count.
pub fn sfen(position: &Position) -> String {
    let fen = position.to_string();
    let board = fen.split(' ').next().unwrap_or_default();
    let plies = 2 * u64::from(position.fullmove_number());
    match position.side_to_move() {
        Color::White => format!("{board} b - {}", plies - 1),
        Color::Black => format!("{board} w - {plies}"),
    }
}

/// Reads an SFEN, of which only the board is required.
pub fn parse_sfen(text: &str) -> Result<Position, SfenError> {
    let mut fields = text.split_whitespace().peekable();
    let Some(board) = fields.next() else { return Ok(text.parse()?) };
    let side = match fields.next() {
        None | Some("b" | "B") => 'w',
        Some("w" | "W") => 'b',
        Some(side) => return Err(SfenError::Side(quoted(side))),
    };
    // The field for pieces in hand is always empty in this game.
    fields.next_if_eq(&"-");
    let unexpected = |field| SfenError::Field(quoted(field));
    let ply = match fields.next() {
        Some(field) => field.parse::<u64>().map_err(|_| unexpected(field))?,
        None => 1,
    };
    match fields.next() {
        Some(field) => Err(unexpected(field)),
        None => Ok(format!("{board} {side} - - 0 {}", ply.div_ceil(2)).parse()?),
    }
}
