//! Bulk counting with wide vectors: several moves are played at once, one in each lane of a register.

mod boards;
mod children;

use arrayvec::ArrayVec;

use self::boards::{BoardOps, Boards};
use self::children::Children;
use crate::platform::cpu::{Cpu, Words};
use crate::rules::board::PieceSet;
use crate::rules::movegen::generate::{Sink, count, generate, promotions};
use crate::rules::movegen::packed::{Encoding, PackedMoves};
use crate::rules::types::{Bitboard, Color, Move, Piece, Square};

/// The number of legal replies to all the moves of `us`. `moves` is room to list them in.
#[inline(always)]
pub fn count_replies<C: Cpu>(cpu: C, color: Color, us: &PieceSet, them: &PieceSet, moves: &mut PackedMoves) -> u32 {
    moves.clear();
    let mut collector = Collector { cpu, color, moves, promotions: ArrayVec::new() };
    generate(cpu, color, us, them, &mut collector);

    let mut replies = cpu.word(0);
    for moves in collector.moves.padded(Boards::<C>::LANES).chunks_exact(Boards::<C>::LANES) {
        let moves = Boards::<C>::widen(cpu, moves);
        let counts = Children::new(cpu, color, us, them, moves).count_replies();
        // The lanes past the last move hold zero, and count for nothing.
        replies = replies + moves.if_zero(cpu.word(0), counts);
    }
    let mut replies = replies.sum() as u32;
    for mv in collector.promotions {
        let movers = us.after(color, Piece::Pawn, mv.from(), mv.to());
        replies += count(cpu, !color, &them.without(mv.to().bitboard()), &movers);
    }
    replies
}

/// Lists the moves. It drops those that win the race, since they have no reply, and sets promotions aside, since a lane
/// cannot change a piece's kind.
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
