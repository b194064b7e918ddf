//! Making a position as simple as it can be while a fault stays.

use super::generator::NoAnswer;
use super::line::Line;
use super::missing::{is_in_sight, is_near_an_end, king_after};
use crate::rules::{Bitboard, Color, Move, Piece, Position, PositionBuilder, Square};

/// With more pieces than this there are too many pairs to try.
const MAX_PIECES_FOR_PAIRS: u32 = 9;
/// How many of the quietest squares are tried for a king.
const KING_TRIES: usize = 3;

/// Simplifies `line` for as long as `has_fault` holds. Every line that it tries is legal.
///
/// If the fault is that the move `missing` is left out, checks and kings are moved out of the way too. Those that
/// remain are then known to matter, which is how the move is explained.
pub fn shrink(
    mut line: Line,
    missing: Option<Move>,
    mut has_fault: impl FnMut(&Line) -> Result<bool, NoAnswer>,
) -> Result<Line, NoAnswer> {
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
        let mut others = without_a_pair(&line.root);
        if let Some(mv) = missing {
            others.extend(with_a_check_less(&line.root));
            for color in Color::ALL {
                others.extend(with_a_quieter_king(&line.root, color, mv));
            }
        }
        for builder in others {
            if try_root(&mut line, builder)? {
                continue 'simplify;
            }
        }
        return Ok(line);
    }
}

fn removable(position: &Position) -> Vec<Square> {
    (position.occupied() - position.by_piece(Piece::King)).into_iter().collect()
}

/// Some pieces can leave only together, such as a cannon's screen and its victim.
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

/// The positions in which a piece that gives check has become one that does not. It may be needed only as a screen or
/// a victim.
fn with_a_check_less(position: &Position) -> Vec<PositionBuilder> {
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

/// A few positions in which the king of `color` has less to do with the other pieces, and `mv` is still legal.
fn with_a_quieter_king(position: &Position, color: Color, mv: Move) -> Vec<PositionBuilder> {
    let present = involvement(position, mv);
    let mut quieter = Vec::new();
    for square in Square::all().filter(|&square| !position.occupied().contains(square)) {
        let builder = PositionBuilder::from(position).remove(position.king(color)).piece(color, Piece::King, square);
        if let Ok(moved) = builder.build()
            && moved.is_legal(mv)
            && moved.mover(mv) == position.mover(mv)
            && involvement(&moved, mv) < present
        {
            quieter.push(moved);
        }
    }
    quieter.sort_by_key(|moved| involvement(moved, mv));
    quieter.iter().take(KING_TRIES).map(PositionBuilder::from).collect()
}

/// The number of ways in which the kings could be thought to bear on `mv`.
fn involvement(position: &Position, mv: Move) -> usize {
    let ours = king_after(position, mv);
    let theirs = position.them().king();
    let watchers = |pieces: Bitboard, king| pieces.into_iter().filter(|&from| is_in_sight(from, king)).count();
    // A piece that shields the other king cannot be taken away until that king has moved.
    let in_sight = watchers(position.them().all(), ours) + watchers(position.us().all(), theirs);
    let shares_a_file = theirs.file() == ours.file();
    in_sight + usize::from(shares_a_file) + usize::from(is_near_an_end(theirs))
}
