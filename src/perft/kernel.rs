//! The bottom of the tree: one thread, no table, and nothing of a position but its two armies.

use crate::board::{Army, Position};
use crate::cpu::{Cpu, dispatch};
use crate::movegen;
use crate::types::{Bitboard, Black, Color, Piece, Side, White};

/// The greatest depth that [`count`] takes. Such a tree is counted in microseconds.
pub const DEPTH: u32 = 3;

pub fn count(position: &Position, depth: u32) -> u64 {
    debug_assert!(depth <= DEPTH);
    dispatch!(|cpu| match position.side_to_move() {
        Color::White => count_as::<White>(cpu, position, depth),
        Color::Black => count_as::<Black>(cpu, position, depth),
    })
}

#[inline(always)]
fn count_as<S: Side>(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    let (us, them) = (position.us(), position.them());
    match depth {
        0 => 1,
        1 => position.legal_moves().len() as u64,
        2 => two_plies::<S>(cpu, us, them),
        _ => {
            let mut nodes = 0;
            for &mv in &position.legal_moves() {
                let us = us.after(S::COLOR, position.mover(mv), mv.from(), mv.to());
                nodes += two_plies::<S::Opponent>(cpu, &them.without(mv.to().bitboard()), &us);
            }
            nodes
        }
    }
}

#[inline(always)]
fn two_plies<S: Side>(cpu: impl Cpu, us: &Army, them: &Army) -> u64 {
    if them[Piece::King].intersects(Bitboard::goal(!S::COLOR)) {
        return 0;
    }
    cpu.run(
        #[inline(always)]
        move || movegen::count_replies::<S>(cpu, us, them).into(),
    )
}
