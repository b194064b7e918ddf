//! Making a position as simple as it can be while a fault stays.

use super::generator::NoAnswer;
use super::line::Line;
use super::missing::{is_in_sight, is_near_an_end, king_after};
use crate::rules::{Bitboard, Color, Move, Piece, Position, PositionBuilder, Square};

/// Pairs of pieces are taken away only up to this many pieces, since beyond it there are too many pairs to try.
const MAX_PIECES_FOR_PAIRS: u32 = 9;
/// How many squares are tried when a king is moved aside.
const KING_TRIES: usize = 3;

/// Simplifies `line` for as long as `has_fault` holds. Every line that it tries is legal.
///
/// If the fault is that `missing_move` is left out, it also tries to end checks and to move the kings aside. A check or
/// a nearby piece that is left at the end must then be part of the fault, and the move's explanation relies on that.
pub fn shrink(
    mut line: Line,
    missing_move: Option<Move>,
    mut has_fault: impl FnMut(&Line) -> Result<bool, NoAnswer>,
) -> Result<Line, NoAnswer> {
    // Gives the line a new root if its moves are legal there and the fault stays, and returns whether it did.
    let mut try_root = |line: &mut Line, builder: PositionBuilder| -> Result<bool, NoAnswer> {
        let Some(simpler) = builder.build().ok().and_then(|root| line.with_root(root)) else { return Ok(false) };
        let is_kept = simpler.root != line.root && has_fault(&simpler)?;
        if is_kept {
            *line = simpler;
        }
        Ok(is_kept)
    };

    let without_counters = PositionBuilder::from(&line.root).halfmove_clock(0).fullmove_number(1);
    try_root(&mut line, without_counters)?;
    'simplify: loop {
        let mut has_changed = false;
        for square in removable(&line.root) {
            let without_piece = PositionBuilder::from(&line.root).remove(square);
            has_changed |= try_root(&mut line, without_piece)?;
        }
        if has_changed {
            continue;
        }
        // No single piece can go. If one of the rarer simplifications works, it may free some.
        let mut alternatives = without_a_pair(&line.root);
        if let Some(mv) = missing_move {
            alternatives.extend(with_one_check_fewer(&line.root));
            for color in Color::ALL {
                alternatives.extend(with_king_aside(&line.root, color, mv));
            }
        }
        for builder in alternatives {
            if try_root(&mut line, builder)? {
                continue 'simplify;
            }
        }
        return Ok(line);
    }
}

/// The squares of all pieces but the kings.
fn removable(position: &Position) -> Vec<Square> {
    (position.occupied() - position.by_piece(Piece::King)).into_iter().collect()
}

/// The positions with two pieces fewer. Some pieces can leave only together, such as a cannon's screen and its victim.
fn without_a_pair(position: &Position) -> Vec<PositionBuilder> {
    let mut builders = Vec::new();
    if position.occupied().len() <= MAX_PIECES_FOR_PAIRS {
        let squares = removable(position);
        for (index, &first) in squares.iter().enumerate() {
            for &second in &squares[index + 1..] {
                builders.push(PositionBuilder::from(position).remove(first).remove(second));
            }
        }
    }
    builders
}

/// The positions in which a checking piece is replaced by a knight or bishop that gives no check. The fault may need
/// that piece only as a screen or a victim.
fn with_one_check_fewer(position: &Position) -> Vec<PositionBuilder> {
    let checkers = position.checkers();
    let mut builders = Vec::new();
    for square in checkers {
        let replace = |piece| PositionBuilder::from(position).piece(!position.side_to_move(), piece, square);
        let has_fewer =
            |builder: &PositionBuilder| builder.build().is_ok_and(|new| new.checkers().len() < checkers.len());
        builders.extend([Piece::Knight, Piece::Bishop].map(replace).into_iter().find(has_fewer));
    }
    builders
}

/// A few positions in which the king of `color` has moved to a square that lowers [`king_involvement`], and `mv` is
/// still legal.
fn with_king_aside(position: &Position, color: Color, mv: Move) -> Vec<PositionBuilder> {
    let present = king_involvement(position, mv);
    let mut candidates = Vec::new();
    for square in Square::all().filter(|&square| !position.occupied().contains(square)) {
        let builder = PositionBuilder::from(position).remove(position.king(color)).piece(color, Piece::King, square);
        if let Ok(moved) = builder.build()
            && moved.is_legal(mv)
            && moved.mover(mv) == position.mover(mv)
            && king_involvement(&moved, mv) < present
        {
            candidates.push(moved);
        }
    }
    candidates.sort_by_key(|moved| king_involvement(moved, mv));
    candidates.iter().take(KING_TRIES).map(PositionBuilder::from).collect()
}

/// How many reasons the kings could give a faulty generator to leave `mv` out: each enemy piece that has a king in
/// sight, both kings on one file, and an enemy king near the end of the race.
fn king_involvement(position: &Position, mv: Move) -> usize {
    let ours = king_after(position, mv);
    let theirs = position.them().king();
    let count_in_sight = |pieces: Bitboard, king| pieces.into_iter().filter(|&from| is_in_sight(from, king)).count();
    // A piece that shields the other king cannot be taken away until that king has moved.
    let in_sight = count_in_sight(position.them().all(), ours) + count_in_sight(position.us().all(), theirs);
    let shares_a_file = theirs.file() == ours.file();
    in_sight + usize::from(shares_a_file) + usize::from(is_near_an_end(theirs))
}
