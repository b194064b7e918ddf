//! Tells quiet moves from tactical ones. In doubt a move is called tactical, which is slower but always right.

use arrayvec::ArrayVec;

use super::quiet::QuietMoves;
use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::movegen::MAX_MOVES;
use crate::rules::movegen::constraints::{Sensitive, Threats};
use crate::rules::movegen::generate::Sink;
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// What is needed of a tactical move to count the replies of the enemy's pieces, apart from the king.
pub struct Tactical {
    /// Our checks and pins after the move.
    pub threats: Threats,
    /// The square that the move lands on.
    pub target: Bitboard,
}

/// Puts each move that it is shown into `quiet` or into `tactical`.
pub struct Sorter<'a, C> {
    cpu: C,
    color: Color,
    them: &'a PieceSet,
    /// Our checks and pins before any move.
    threats: &'a Threats,
    /// The squares on which a move could change `threats`. The targets also include every enemy piece, since a capture
    /// is never quiet.
    sensitive: Sensitive,
    pub quiet: QuietMoves<'a>,
    pub tactical: &'a mut ArrayVec<Tactical, MAX_MOVES>,
}

impl<'a, C: Cpu> Sorter<'a, C> {
    #[inline(always)]
    pub fn new(
        cpu: C,
        color: Color,
        them: &'a PieceSet,
        threats: &'a Threats,
        quiet: QuietMoves<'a>,
        tactical: &'a mut ArrayVec<Tactical, MAX_MOVES>,
    ) -> Self {
        tactical.clear();
        let mut sensitive = threats.sensitive(them.all());
        sensitive.targets |= them.all();
        Self { cpu, color, them, threats, sensitive, quiet, tactical }
    }

    #[inline(always)]
    pub fn add_tactical(&mut self, piece: Piece, from: Square, to: Square) {
        let threats = self.threats.after(self.color, piece, from, to);
        self.tactical.push(Tactical { threats, target: to.bitboard() });
    }

    /// The targets on which a move of `piece` counts as tactical, wherever it comes from. They include the squares for
    /// which `quiet` has no room left.
    #[inline(always)]
    fn tactical_targets(&self, piece: Piece) -> Bitboard {
        self.sensitive.targets | self.quiet.full_targets() | self.threatening_targets(piece)
    }

    /// The squares on which `piece` would promote, or would itself check or pin.
    #[inline(always)]
    fn threatening_targets(&self, piece: Piece) -> Bitboard {
        let Self { cpu, color, them, .. } = *self;
        let king = them.king();
        let occupied = self.threats.occupied();
        match piece {
            Piece::Pawn => attacks::pawns(!color, them[Piece::King]) | Bitboard::goal(color),
            Piece::Soldier => them[Piece::King].shift(-color.forward()) | them[Piece::King].sideways(),
            Piece::Horse | Piece::Knight => attacks::knight(king),
            // A slider pins through one enemy piece.
            Piece::Bishop => {
                let pinnable = attacks::diagonal(cpu, king, occupied) & them.all();
                attacks::diagonal(cpu, king, occupied ^ pinnable)
            }
            Piece::Chariot => {
                let pinnable = attacks::straight(cpu, king, occupied).slides & them.all();
                attacks::straight(cpu, king, occupied ^ pinnable).slides
            }
            // A cannon matters through up to two pieces of either colour.
            Piece::Cannon => {
                let nearest = attacks::straight(cpu, king, occupied).slides;
                let reach = attacks::straight(cpu, king, occupied - nearest);
                reach.slides | reach.hops
            }
            Piece::Queen => attacks::straight_lines(king) | attacks::diagonal_lines(king),
            Piece::King => Bitboard::EMPTY,
        }
    }
}

impl<C: Cpu> Sink for Sorter<'_, C> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        let mut quiet = Bitboard::EMPTY;
        if !self.sensitive.origins.contains(from) {
            quiet = targets - self.tactical_targets(piece);
            self.quiet.add_piece(from, quiet);
        }
        for to in targets ^ quiet {
            self.add_tactical(piece, from, to);
        }
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        let mut quiet = Bitboard::EMPTY;
        let is_pawn_capture = piece == Piece::Pawn && step % Square::RANK_STEP != 0;
        if !is_pawn_capture {
            quiet = targets - self.tactical_targets(piece) - self.sensitive.origins.shift(step);
            self.quiet.add_steps(step, quiet);
        }
        for to in targets ^ quiet {
            self.add_tactical(piece, to.offset(-step), to);
        }
    }
}
