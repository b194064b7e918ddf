//! The counting kernel: one thread, no table.

use std::marker::PhantomData;

use crate::board::{Army, Position};
use crate::cpu::{Cpu, dispatch};
use crate::movegen::{self, Sink};
use crate::types::{Bitboard, Black, Color, Piece, Side, Square, White};

/// The count of a shallow tree.
pub fn shallow(position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    if position.is_home(!position.side_to_move()) {
        return 0;
    }
    dispatch!(|cpu| match position.side_to_move() {
        Color::White => count::<White, _>(cpu, position.us(), position.them(), depth),
        Color::Black => count::<Black, _>(cpu, position.us(), position.them(), depth),
    })
}

#[inline(always)]
fn count<S: Side, C: Cpu>(cpu: C, us: &Army, them: &Army, depth: u32) -> u64 {
    if depth == 1 { leaves::<S, C>(cpu, us, them) } else { branches::<S, C>(cpu, us, them, depth) }
}

#[inline(always)]
fn leaves<S: Side, C: Cpu>(cpu: C, us: &Army, them: &Army) -> u64 {
    cpu.run(
        #[inline(always)]
        move || movegen::count::<S>(cpu, us, them).into(),
    )
}

fn branches<S: Side, C: Cpu>(cpu: C, us: &Army, them: &Army, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        move || {
            let mut children = Children::<S, C> { cpu, us: *us, them, depth: depth - 1, nodes: 0, side: PhantomData };
            movegen::generate::<S>(cpu, us, them, &mut children);
            children.nodes
        },
    )
}

/// Plays each move on a copy of the mover's army, and sums the counts below.
struct Children<'a, S, C> {
    cpu: C,
    us: Army,
    them: &'a Army,
    depth: u32,
    nodes: u64,
    side: PhantomData<S>,
}

impl<S: Side, C: Cpu> Sink for Children<'_, S, C> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, mut targets: Bitboard) {
        let goal = Bitboard::goal(S::COLOR);
        if piece == Piece::King {
            targets &= !goal;
        }
        self.us.toggle(piece, from.bitboard());
        for to in targets {
            let landed = if piece == Piece::Pawn && goal.contains(to) { Piece::Queen } else { piece };
            self.us.toggle(landed, to.bitboard());
            self.nodes += if self.them.all().contains(to) {
                count::<S::Opponent, C>(self.cpu, &self.them.without(to.bitboard()), &self.us, self.depth)
            } else {
                count::<S::Opponent, C>(self.cpu, self.them, &self.us, self.depth)
            };
            self.us.toggle(landed, to.bitboard());
        }
        self.us.toggle(piece, from.bitboard());
    }
}
