//! One side's pieces as bitboards, and what they attack.

use std::ops::Index;

use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// One side's pieces, which is all that move generation needs to know about that side. Index it with a [`Piece`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PieceSet {
    pieces: [Bitboard; Piece::COUNT],
    all: Bitboard,
}

impl Index<Piece> for PieceSet {
    type Output = Bitboard;

    #[inline(always)]
    fn index(&self, piece: Piece) -> &Bitboard {
        &self.pieces[piece as usize]
    }
}

impl PieceSet {
    /// Every square that the side stands on.
    #[inline(always)]
    pub fn all(&self) -> Bitboard {
        self.all
    }

    /// The king's square.
    #[inline(always)]
    pub fn king(&self) -> Square {
        self[Piece::King].first()
    }

    /// The *officers*: every piece except the king, the pawns and the soldiers.
    #[inline(always)]
    pub fn officers(&self) -> Bitboard {
        self.all ^ self[Piece::Pawn] ^ self[Piece::Soldier] ^ self[Piece::King]
    }

    /// Chariots and queens.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self[Piece::Chariot] | self[Piece::Queen]
    }

    /// Bishops and queens.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self[Piece::Bishop] | self[Piece::Queen]
    }

    /// The kind of the piece on `square`, which the caller knows to be one of ours.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Piece {
        Piece::ALL.into_iter().find(|&piece| self[piece].contains(square)).unwrap_or(Piece::King)
    }

    /// Adds a `piece` on each of `squares` that has none, and removes it from each that has one.
    #[inline(always)]
    pub fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.pieces[piece as usize] ^= squares;
        self.all ^= squares;
    }

    /// The pieces as `color` sees the board, with its own first rank at the bottom.
    #[inline]
    pub fn relative_to(&self, color: Color) -> Self {
        Self { pieces: self.pieces.map(|squares| squares.relative_to(color)), all: self.all.relative_to(color) }
    }

    /// The side after a move by one of its pieces, which promotes if it must.
    #[inline(always)]
    pub fn after(&self, color: Color, piece: Piece, from: Square, to: Square) -> Self {
        let promotes = piece == Piece::Pawn && Bitboard::goal(color).contains(to);
        let mut after = *self;
        after.toggle(piece, from.bitboard());
        after.toggle(if promotes { Piece::Queen } else { piece }, to.bitboard());
        after
    }

    /// The side without whatever stands on `squares`.
    #[inline(always)]
    pub fn without(&self, squares: Bitboard) -> Self {
        let mut rest = *self;
        for pieces in &mut rest.pieces {
            *pieces -= squares;
        }
        rest.all -= squares;
        rest
    }

    /// Every square that the side attacks. The result may spill into the padding files.
    #[inline(always)]
    pub fn attacks(&self, cpu: impl Cpu, color: Color, occupied: Bitboard) -> Bitboard {
        let mut attacked = attacks::pawns(color, self[Piece::Pawn])
            | attacks::soldiers(color, self[Piece::Soldier])
            | attacks::knights(self[Piece::Knight])
            | attacks::king(self.king())
            | self.attacks_by(cpu, color, Piece::Horse, occupied);
        for square in self.diagonal_sliders() {
            attacked |= attacks::diagonal(cpu, square, occupied);
        }
        for square in self.straight_sliders() {
            attacked |= attacks::straight(cpu, square, occupied).slides;
        }
        for square in self[Piece::Cannon] {
            attacked |= attacks::straight(cpu, square, occupied).hops;
        }
        attacked
    }

    /// Every square that the pieces of one kind attack.
    #[inline(always)]
    pub fn attacks_by(&self, cpu: impl Cpu, color: Color, piece: Piece, occupied: Bitboard) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for square in self[piece] {
            attacked |= attacks::of(cpu, color, piece, square, occupied);
        }
        attacked
    }

    /// The pawns, soldiers and knights that attack `target`. No piece can block their attacks.
    #[inline(always)]
    pub fn contact_attackers(&self, color: Color, target: Square) -> Bitboard {
        let square = target.bitboard();
        let soldier_origins = square.shift(-color.forward()) | (square & Bitboard::across_river(color)).sideways();
        (attacks::pawns(!color, square) & self[Piece::Pawn])
            | (soldier_origins & self[Piece::Soldier])
            | (attacks::knight(target) & self[Piece::Knight])
    }

    /// The pieces that attack `target`. Those missing from `occupied` count as captured.
    #[inline(always)]
    pub fn attackers(&self, cpu: impl Cpu, color: Color, target: Square, occupied: Bitboard) -> Bitboard {
        let straight = attacks::straight(cpu, target, occupied);
        let attackers = self.contact_attackers(color, target)
            | (attacks::king(target) & self[Piece::King])
            | (attacks::diagonal(cpu, target, occupied) & self.diagonal_sliders())
            | (straight.slides & self.straight_sliders())
            | (straight.hops & self[Piece::Cannon])
            | (attacks::horse_origins(target, occupied) & self[Piece::Horse]);
        attackers & occupied
    }
}
