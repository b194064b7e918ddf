//! The bottom of the tree: one thread, no table, and nothing of a position but its two sides.

use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::movegen::{self, PackedMoves};
use crate::rules::{Bitboard, Black, Color, Move, Piece, PieceSet, Position, Side, White};

/// The greatest depth that [`count`] takes. Such a tree is counted in microseconds.
pub const DEPTH: u32 = 3;

pub fn count(position: &Position, depth: u32) -> u64 {
    debug_assert!(depth <= DEPTH);
    let (color, us, them) = (position.side_to_move(), position.us(), position.them());
    match depth {
        0 => 1,
        1 if position.is_home(!color) => 0,
        1 => dispatch!(|cpu| movegen::count(cpu, color, us, them).into()),
        2 => dispatch!(|cpu| two_plies(cpu, color, us, them, &mut PackedMoves::new())),
        _ => two_plies_after(position, &position.legal_moves()),
    }
}

/// The counts at depth 2 after some legal moves, which spares making the whole positions.
pub fn two_plies_after(position: &Position, moves: &[Move]) -> u64 {
    let color = position.side_to_move();
    dispatch!(|cpu| {
        let (mut nodes, mut scratch) = (0, PackedMoves::new());
        for &mv in moves {
            let moved = position.us().after(color, position.mover(mv), mv.from(), mv.to());
            nodes += two_plies(cpu, !color, &position.them().without(mv.to().bitboard()), &moved, &mut scratch);
        }
        nodes
    })
}

#[inline(always)]
fn two_plies(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet, scratch: &mut PackedMoves) -> u64 {
    match color {
        _ if them[Piece::King].intersects(Bitboard::goal(!color)) => 0,
        Color::White => two_plies_as::<White>(cpu, us, them, scratch),
        Color::Black => two_plies_as::<Black>(cpu, us, them, scratch),
    }
}

#[inline(always)]
fn two_plies_as<S: Side>(cpu: impl Cpu, us: &PieceSet, them: &PieceSet, scratch: &mut PackedMoves) -> u64 {
    cpu.run(
        #[inline(always)]
        move || movegen::count_replies(cpu, S::COLOR, us, them, scratch).into(),
    )
}
