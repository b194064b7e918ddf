//! Reading the operations after the FEN, also where the semicolons between them are missing.

use super::opcodes::{CONDITIONS, COUNTERS, MOVES, depth_of, is_among, is_standard};
use super::words::{QUOTES, Words, is_count};
use super::{EpdError, Operation};
use crate::notation::shape;

pub fn read_operations(mut words: Words<'_>) -> Result<Vec<Operation>, EpdError> {
    let mut operations = Vec::new();
    loop {
        let opcode = if starts_moves(words) { Some(MOVES) } else { words.next() };
        let Some(opcode) = opcode else { return Ok(operations) };
        if opcode == ";" {
            continue;
        }
        let is_quoted = words.peek().is_some_and(|word| word.starts_with(QUOTES));
        let operands = read_operands(opcode, &mut words)?;
        operations.push(Operation { opcode: opcode.into(), operands, is_quoted });
    }
}

/// Whether moves come next with no opcode before them.
///
/// Some words can be either: `c6` is also the opcode of a comment, and `d3` that of a perft count. Such a word is a
/// move if another move follows it.
fn starts_moves(mut words: Words<'_>) -> bool {
    let Some(first) = words.next() else { return false };
    if first.starts_with(QUOTES) {
        return first.trim_matches(QUOTES).split(' ').next().is_some_and(shape::is_move_or_number);
    }
    // The board has no rank 0 or 9, so these two can only be the opcodes of comments.
    if matches!(first, "c0" | "c9") {
        return false;
    }
    let is_depth = depth_of(first).is_some();
    match words.next().filter(|&second| second != ";") {
        // `d3` alone is a move, and `D3` alone is a depth that lacks its count.
        None if is_depth => matches!(first.as_bytes(), [b'd', _]),
        Some(second) if is_depth || is_standard(first) => {
            shape::is_move_or_number(first) && (shape::is_move_or_number(second) || second == "*")
        }
        _ => shape::is_move_or_number(first),
    }
}

fn read_operands(opcode: &str, words: &mut Words<'_>) -> Result<Vec<String>, EpdError> {
    let max_operands = if depth_of(opcode).is_some() { 1 } else { usize::MAX };
    let mut operands = Vec::new();
    while operands.len() < max_operands
        && let Some(word) = words.next_if(|word, after| !ends_operation(opcode, word, after))
    {
        operands.push(unquote(word)?);
        if word.starts_with(QUOTES) && opcode != MOVES && starts_operation(*words) {
            break;
        }
    }
    Ok(operands)
}

/// Whether a known opcode or a move comes next. After a quotation, it needs no semicolon before it.
fn starts_operation(words: Words<'_>) -> bool {
    words.peek().is_some_and(|word| !word.starts_with(QUOTES) && (is_standard(word) || starts_moves(words)))
}

/// Whether the operands of `opcode` end before `word`. That is so at a semicolon, and also where moves, a condition, a
/// counter, an `id` or a perft count begin, so that a forgotten semicolon cannot hide them.
fn ends_operation(opcode: &str, word: &str, after: Words<'_>) -> bool {
    if word == ";" {
        return true;
    }
    if is_among(word, &CONDITIONS) || is_among(word, &COUNTERS) {
        // Every move and number has a digit, which tells `am Kc5` from the prose of `c0 I am lost`.
        return after.peek().is_some_and(|operand| operand.contains(|c: char| c.is_ascii_digit()));
    }
    if word.eq_ignore_ascii_case("id") {
        return after.peek().is_some_and(|operand| operand.starts_with(QUOTES));
    }
    if word.eq_ignore_ascii_case(MOVES) {
        return starts_moves(after);
    }
    // The d4 of `bm d4` is no depth, since no count follows it.
    opcode != MOVES && depth_of(word).is_some() && after.peek().is_some_and(is_count)
}

fn unquote(word: &str) -> Result<String, EpdError> {
    let Some(rest) = word.strip_prefix(QUOTES) else { return Ok(word.into()) };
    let inside = rest.strip_suffix(QUOTES).ok_or(EpdError::Quotation)?;
    Ok(inside.replace("\\\"", "\""))
}
