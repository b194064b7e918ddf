//! FEN: read as people write it, validated, and written in one form.

use std::fmt::{self, Write};

use super::shape::{DASHES, is_blank};
use super::text::quoted;
use crate::rules::{Color, Piece, Position, PositionBuilder, PositionError, Square};

/// The position in which every game starts.
pub const START_FEN: &str = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1";

/// Why a text is not a valid position. The message names the field at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct FenError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the FEN is empty")]
    Empty,
    #[error("{0} stands before the FEN, which must come first")]
    BeforeBoard(String),
    #[error("the board has {0} ranks, but its height must be 8")]
    Height(usize),
    #[error("rank {rank} has {files} files, but the board's width must be 6")]
    Width { rank: u8, files: usize },
    #[error("unknown piece letter {0:?}")]
    Letter(char),
    #[error("'+' on rank {0} is not followed by a pawn")]
    Promoted(u8),
    #[error("side to move 'r' is ambiguous, as Red moves first in xiangqi and second here: use w or b")]
    AmbiguousSide,
    #[error("side to move {0} is neither w nor b")]
    Side(String),
    #[error("{name} {text} is not a number from 0 to {}", u32::MAX)]
    Counter { name: &'static str, text: String },
    #[error("unexpected field {0}")]
    Field(String),
    #[error("moves follow the position, where only a position is expected")]
    Moves,
    #[error("a second position follows the first")]
    SecondPosition,
    /// What is wrong with the operations of EPD after the fields.
    #[error("{0}")]
    Operations(String),
    #[error(transparent)]
    Position(PositionError),
}

/// Reads the fields of a FEN, and nothing after them.
pub(super) fn read(text: &str) -> Result<Position, FenError> {
    let text = text.trim_matches(|c| is_blank(c) || matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’'));
    let mut fields = text.split_whitespace().peekable();
    let board = read_board(fields.next().ok_or(Cause::Empty)?)?;
    let side_to_move = fields.next().map_or(Ok(Color::White), read_side)?;
    // The castling and en passant fields may be present, as in chess, or left out.
    for _ in 0..2 {
        fields.next_if(|field| is_castling_or_en_passant(field));
    }
    let halfmove_clock = fields.next().map_or(Ok(0), |field| read_counter("halfmove clock", field))?;
    let fullmove_number = fields.next().map_or(Ok(1), |field| read_counter("move number", field))?;
    if let Some(field) = fields.next() {
        return Err(Cause::Field(quoted(field)).into());
    }
    let builder = board.side_to_move(side_to_move).halfmove_clock(halfmove_clock).fullmove_number(fullmove_number);
    Ok(builder.build().map_err(Cause::Position)?)
}

fn read_board(field: &str) -> Result<PositionBuilder, Cause> {
    let height = field.split('/').count();
    if height != usize::from(Square::RANKS) {
        return Err(Cause::Height(height));
    }
    let mut board = PositionBuilder::new();
    for (rank, row) in (0..Square::RANKS).rev().zip(field.split('/')) {
        let mut files = 0;
        let mut letters = row.chars();
        while let Some(mut letter) = letters.next() {
            let piece = match letter {
                '1'..='9' => {
                    files += letter as usize - '0' as usize;
                    continue;
                }
                '+' => {
                    letter = letters.next().filter(|c| matches!(c, 'P' | 'p')).ok_or(Cause::Promoted(rank + 1))?;
                    Piece::Queen
                }
                _ => Piece::from_letter(letter).ok_or(Cause::Letter(letter))?,
            };
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            // A rank that is too long is counted to its end, so that the message can give its length.
            if let Some(square) = u8::try_from(files).ok().and_then(|file| Square::new(file, rank)) {
                board = board.piece(color, piece, square);
            }
            files += 1;
        }
        if files != usize::from(Square::FILES) {
            return Err(Cause::Width { rank: rank + 1, files });
        }
    }
    Ok(board)
}

fn read_side(field: &str) -> Result<Color, Cause> {
    match field {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        "r" | "R" => Err(Cause::AmbiguousSide),
        _ => Err(Cause::Side(quoted(field))),
    }
}

fn is_castling_or_en_passant(field: &str) -> bool {
    // A word processor turns a hyphen between spaces into a dash.
    let is_castling_sign = |c: char| DASHES.contains(&c) || "KQABCDEFGH".contains(c.to_ascii_uppercase());
    let castling = field.chars().count() <= 4 && field.chars().all(is_castling_sign);
    castling || matches!(field.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])
}

fn read_counter(name: &'static str, field: &str) -> Result<u32, Cause> {
    field.parse().map_err(|_| Cause::Counter { name, text: quoted(field) })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..Square::RANKS).rev() {
            let mut next_file = 0;
            for (color, piece, square) in self.iter().filter(|(.., square)| square.rank() == rank) {
                write_gap(f, square.file() - next_file)?;
                f.write_char(piece.letter(color))?;
                next_file = square.file() + 1;
            }
            write_gap(f, Square::FILES - next_file)?;
            f.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        let side = if self.side_to_move() == Color::White { 'w' } else { 'b' };
        write!(f, "{side} - - {} {}", self.halfmove_clock(), self.fullmove_number())
    }
}

/// Writes the number of empty squares in a row, if there are any.
fn write_gap(f: &mut fmt::Formatter<'_>, squares: u8) -> fmt::Result {
    if squares > 0 { write!(f, "{squares}") } else { Ok(()) }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
