//! Finding where the FEN ends and the operations begin.

use super::opcodes::{MOVES, depth_of, is_standard};
use super::words::{QUOTES, Words, is_count};
use crate::notation::fen::Cause;
use crate::notation::text::quoted;
use crate::notation::{FenError, shape};

/// Refuses a line with something before its FEN, such as a name or the number of a spreadsheet's row.
pub fn check_board_is_first(mut words: Words<'_>) -> Result<(), FenError> {
    match words.next() {
        Some(first) if !first.contains('/') && words.any(shape::is_board) => {
            Err(Cause::BeforeBoard(quoted(first)).into())
        }
        _ => Ok(()),
    }
}

/// Takes the words before the first operation.
pub fn read_fen_fields<'a>(words: &mut Words<'a>) -> Vec<&'a str> {
    let mut fields = Vec::new();
    while let Some(field) = words.next_if(|word, after| is_fen_field(fields.len(), word, after)) {
        fields.push(field);
    }
    fields
}

/// Whether `word` can be the FEN's field with this index. Any field after the board may be missing.
fn is_fen_field(index: usize, word: &str, after: Words<'_>) -> bool {
    const BOARD: usize = 0;
    const SIDE_TO_MOVE: usize = 1;
    const CASTLING: usize = 2;
    const EN_PASSANT: usize = 3;

    if word == ";" {
        return false;
    }
    if index == BOARD {
        return true;
    }
    if word.starts_with(QUOTES) || shape::after_move_number(word).is_some() {
        return false;
    }
    let is_opcode = is_standard(word) || depth_of(word).is_some() || word.eq_ignore_ascii_case(MOVES);
    let is_castling = word.len() <= 4 && word.chars().all(|c| matches!(c, 'K' | 'Q' | 'k' | 'q' | 'A'..='H'));
    let is_en_passant = matches!(word.as_bytes(), [b'a'..=b'h', b'3' | b'6']);
    match index {
        SIDE_TO_MOVE => !is_opcode && !shape::is_move(word),
        // In `w - d3 0 1`, d3 is the en passant field. In `w d3=1995` and `w - - d3=1995` it is a depth.
        CASTLING if !is_opcode && (is_castling || (is_en_passant && after.peek().is_some_and(is_count))) => true,
        EN_PASSANT if is_en_passant => true,
        // What remains is a dash or a counter. Any opcode starts with a letter.
        _ => !word.starts_with(char::is_alphabetic) && !shape::is_move(word),
    }
}
