//! The bottom of the tree: one thread, no table, and nothing of a position but its two sides.

use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Bitboard, Black, Color, Move, Piece, PieceSet, Position, Side, White, movegen};

/// The greatest depth that [`count`] takes. Such a tree is counted in microseconds.
pub const DEPTH: u32 = 3;

pub fn count(position: &Position, depth: u32) -> u64 {
    debug_assert!(depth <= DEPTH);
    dispatch!(|cpu| match position.side_to_move() {
        Color::White => count_as::<White>(cpu, position, depth),
        Color::Black => count_as::<Black>(cpu, position, depth),
    })
}

/// The count at depth 2 after a legal move, which spares making the whole position.
pub fn two_plies_after(position: &Position, mv: Move) -> u64 {
    dispatch!(|cpu| match position.side_to_move() {
        Color::White => after::<White>(cpu, position, mv),
        Color::Black => after::<Black>(cpu, position, mv),
    })
}

#[inline(always)]
fn count_as<S: Side>(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    let (us, them) = (position.us(), position.them());
    match depth {
        0 => 1,
        1 if position.is_home(!S::COLOR) => 0,
        1 => movegen::count::<S>(cpu, us, them).into(),
        2 => two_plies::<S>(cpu, us, them),
        _ => {
            let mut nodes = 0;
            for &mv in &position.legal_moves() {
                nodes += after::<S>(cpu, position, mv);
            }
            nodes
        }
    }
}

#[inline(always)]
fn after<S: Side>(cpu: impl Cpu, position: &Position, mv: Move) -> u64 {
    let moved = position.side(S::COLOR).after(S::COLOR, position.mover(mv), mv.from(), mv.to());
    two_plies::<S::Opponent>(cpu, &position.side(!S::COLOR).without(mv.to().bitboard()), &moved)
}

#[inline(always)]
fn two_plies<S: Side>(cpu: impl Cpu, us: &PieceSet, them: &PieceSet) -> u64 {
    if them[Piece::King].intersects(Bitboard::goal(!S::COLOR)) {
        return 0;
    }
    cpu.run(
        #[inline(always)]
        move || movegen::count_replies::<S>(cpu, us, them).into(),
    )
}
