//! The replies to several moves at once, one move in each lane of a register.

use arrayvec::ArrayVec;

use super::boards::{BoardOps, Boards};
use super::children::Children;
use crate::platform::cpu::{Cpu, Words};
use crate::rules::board::PieceSet;
use crate::rules::movegen::generate::{Sink, count, generate, promotions};
use crate::rules::movegen::packed::{Encoding, PackedMoves};
use crate::rules::types::{Bitboard, Color, Move, Piece, Square};

#[inline(always)]
pub fn count_replies<C: Cpu>(cpu: C, color: Color, us: &PieceSet, them: &PieceSet, moves: &mut PackedMoves) -> u32 {
    moves.clear();
    let mut collector = Collector { cpu, color, moves, promotions: ArrayVec::new() };
    generate(cpu, color, us, them, &mut collector);

    let mut replies = cpu.word(0);
    for moves in collector.moves.padded(Boards::<C>::LANES).chunks_exact(Boards::<C>::LANES) {
        let moves = Boards::<C>::widen(cpu, moves);
        replies = replies + moves.if_zero(cpu.word(0), Children::new(cpu, color, us, them, moves).count_replies());
    }
    let mut replies = replies.sum() as u32;
    for mv in collector.promotions {
        replies +=
            count(cpu, !color, &them.without(mv.to().bitboard()), &us.after(color, Piece::Pawn, mv.from(), mv.to()));
    }
    replies
}

/// Drops the moves that win the race, which have no reply, and sets aside promotions, which change a piece's kind.
struct Collector<'a, C> {
    cpu: C,
    color: Color,
    moves: &'a mut PackedMoves,
    promotions: ArrayVec<Move, { 3 * Square::FILES as usize }>,
}

impl<C: Cpu> Collector<'_, C> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, encoding: Encoding, targets: Bitboard) {
        for to in targets & promotions(piece) {
            self.promotions.push(encoding.to(to));
        }
        let home = if piece == Piece::King { Bitboard::goal(self.color) } else { Bitboard::EMPTY };
        self.moves.push(self.cpu, encoding, targets - promotions(piece) - home);
    }
}

impl<C: Cpu> Sink for Collector<'_, C> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        self.add(piece, Encoding::from_square(from), targets);
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        self.add(piece, Encoding::by_step(step), targets);
    }
}
