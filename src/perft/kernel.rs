//! The last three plies of the perft tree. They are counted on one thread with no cache, and from the two sides' pieces
//! alone, without the rest of a position.

use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::movegen::{self, PackedMoves};
use crate::rules::{Bitboard, Black, Color, Move, Piece, PieceSet, Position, Side, White};

/// The greatest depth that [`count`] takes. Such a tree is counted in microseconds.
pub const DEPTH: u32 = 3;

/// The perft count of a tree of at most [`DEPTH`] plies.
pub fn count(position: &Position, depth: u32) -> u64 {
    debug_assert!(depth <= DEPTH);
    let color = position.side_to_move();
    let us = position.us();
    let them = position.them();
    match depth {
        0 => 1,
        1 if position.is_home(!color) => 0,
        1 => dispatch!(|cpu| movegen::count(cpu, color, us, them).into()),
        2 => dispatch!(|cpu| two_plies(cpu, color, us, them, &mut PackedMoves::new())),
        _ => two_plies_after(position, &position.legal_moves()),
    }
}

/// The sum of the counts at depth 2 after each of `moves`, which must be legal.
pub fn two_plies_after(position: &Position, moves: &[Move]) -> u64 {
    let color = position.side_to_move();
    dispatch!(|cpu| {
        let mut nodes = 0;
        let mut scratch = PackedMoves::new();
        for &mv in moves {
            let moved = position.us().after(color, position.mover(mv), mv.from(), mv.to());
            nodes += two_plies(cpu, !color, &position.them().without(mv.to().bitboard()), &moved, &mut scratch);
        }
        nodes
    })
}

#[inline(always)]
fn two_plies(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet, scratch: &mut PackedMoves) -> u64 {
    let race_is_lost = them[Piece::King].intersects(Bitboard::goal(!color));
    if race_is_lost {
        return 0;
    }
    match color {
        Color::White => two_plies_as::<White>(cpu, us, them, scratch),
        Color::Black => two_plies_as::<Black>(cpu, us, them, scratch),
    }
}

/// Each colour gets a function of its own, in which its shifts and masks are constants.
#[inline(always)]
fn two_plies_as<S: Side>(cpu: impl Cpu, us: &PieceSet, them: &PieceSet, scratch: &mut PackedMoves) -> u64 {
    cpu.run(
        #[inline(always)]
        move || movegen::count_replies(cpu, S::COLOR, us, them, scratch).into(),
    )
}
