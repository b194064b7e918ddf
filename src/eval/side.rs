//! Facts about one side's pieces and the enemy's attacks on them, which both evaluations and the policy use.

use crate::platform::cpu::Cpu;
use crate::rules::Piece::{King, Pawn, Soldier};
use crate::rules::{AttackMap, Bitboard, Color, PieceSet, PositionWithAttacks, Square, attacks};

/// One side's pieces, and the squares that they attack.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub color: Color,
    pub pieces: &'a PieceSet,
    pub attacks: &'a AttackMap,
}

/// The pieces that are attacked, and for each one the three bits of its [class](Threats::class).
#[derive(Clone, Copy)]
pub struct Threats {
    pub attacked: Bitboard,
    defended: Bitboard,
    attacker_low_bit: Bitboard,
    attacker_high_bit: Bitboard,
}

impl Threats {
    /// The number of values that [`Threats::class`] returns.
    pub const CLASSES: usize = 8;

    /// Classifies the threat to the piece on `square`.
    ///
    /// The lowest bit says whether the piece is defended. The two above it give its cheapest attacker: 0 for infantry,
    /// 1 for a horse, knight, bishop or cannon, 2 for a chariot or a queen, and 3 for the king.
    #[inline(always)]
    pub fn class(self, square: Square) -> usize {
        pack_bits([
            self.defended.contains(square),
            self.attacker_low_bit.contains(square),
            self.attacker_high_bit.contains(square),
        ])
    }

    /// Joins the threats to one side's pieces with those to the other's.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            attacked: self.attacked | other.attacked,
            defended: self.defended | other.defended,
            attacker_low_bit: self.attacker_low_bit | other.attacker_low_bit,
            attacker_high_bit: self.attacker_high_bit | other.attacker_high_bit,
        }
    }
}

impl<'a> Side<'a> {
    /// The bits of [`Side::open_steps`] that stand for the three squares in front of the king.
    pub const FORWARD_STEPS: usize = 0b111;

    #[inline(always)]
    pub fn new(position: &'a PositionWithAttacks, color: Color) -> Self {
        Self { color, pieces: position.side(color), attacks: position.attacks(color) }
    }

    /// The king's square, seen from our side.
    #[inline(always)]
    pub fn king(&self) -> Square {
        self.pieces.king().relative_to(self.color)
    }

    /// The three squares in front of the king.
    #[inline(always)]
    pub fn in_front_of_king(&self) -> Bitboard {
        let ahead = self.pieces[King].shift(self.color.forward());
        (ahead | ahead.sideways()) & Bitboard::BOARD
    }

    /// The squares that the king may stand on, seen from our side.
    #[inline(always)]
    pub fn open_squares(&self, enemy: &Self) -> Bitboard {
        (Bitboard::BOARD - enemy.attacks.all - self.pieces.all()).relative_to(self.color)
    }

    /// Five bits that say where the king can step: the three squares in front of it, then its left, then its right.
    #[inline(always)]
    pub fn open_steps(&self, enemy: &Self) -> usize {
        // This shift puts the square on the king's left at bit 0, and so the rank in front of it from bit 8.
        let around = ((self.open_squares(enemy).0 << 1) >> self.king().index()) as usize;
        let forward = (around >> 8) & Self::FORWARD_STEPS;
        let left = (around & 0b001) << 3;
        let right = (around & 0b100) << 2;
        forward | left | right
    }

    /// Our pieces that `enemy` attacks, apart from the king.
    #[inline(always)]
    pub fn threats(&self, enemy: &Self) -> Threats {
        let by = enemy.attacks;
        let attacked = (self.pieces.all() ^ self.pieces[King]) & by.all;
        let not_by_infantry = attacked - by.infantry;
        let only_by_majors_or_king = not_by_infantry - by.minors();
        let cheapest_is_major = only_by_majors_or_king & (by.chariots | by.queens);
        Threats {
            attacked,
            defended: attacked & self.attacks.all,
            attacker_low_bit: not_by_infantry - cheapest_is_major,
            attacker_high_bit: only_by_majors_or_king,
        }
    }

    /// Five bits that say how `enemy` can give check from a square that we do not attack: with a horse, with a knight,
    /// along a diagonal, along a rank or file, and with a cannon.
    #[inline(always)]
    pub fn safe_checks(&self, cpu: impl Cpu, enemy: &Self) -> usize {
        let by = enemy.attacks;
        let king = self.pieces.king();
        let occupied = self.pieces.all() | enemy.pieces.all();
        let leaps = attacks::knight(king);
        let lines = attacks::straight(cpu, king, occupied);
        let checks = [
            leaps & by.horses,
            leaps & by.knights,
            attacks::diagonal(cpu, king, occupied) & (by.bishops | by.queens),
            lines.slides & (by.chariots | by.queens),
            lines.hops & (by.cannons.slides - occupied),
        ];
        nonempty_bits(checks, self.attacks.all | enemy.pieces.all())
    }

    /// The pawns that no infantry blocks and no pawn can take on the way, seen from our side.
    #[inline(always)]
    pub fn passed_pawns(&self, enemy: &Self) -> Bitboard {
        let infantry = self.pieces[Pawn] | self.pieces[Soldier] | enemy.pieces[Pawn] | enemy.pieces[Soldier];
        let obstacles = (infantry | attacks::pawns(enemy.color, enemy.pieces[Pawn])).relative_to(self.color);
        // Fill each file from its obstacles back to our first rank.
        let mut behind = obstacles.shift(-8);
        behind |= behind.shift(-8);
        behind |= behind.shift(-16);
        behind |= behind.shift(-32);
        self.pieces[Pawn].relative_to(self.color) - behind
    }

    /// Two bits about the path of one of the [passed pawns](Side::passed_pawns): whether the enemy attacks it, and
    /// whether any piece blocks it.
    #[inline(always)]
    pub fn hindrances(&self, enemy: &Self, pawn: Square) -> usize {
        let path = (Bitboard::file(0).shift(pawn.index() as i8) ^ pawn.bitboard()).relative_to(self.color);
        let is_attacked = path.intersects(enemy.attacks.all);
        let is_blocked = path.intersects(self.pieces.all() | enemy.pieces.all());
        pack_bits([is_attacked, is_blocked])
    }
}

/// Packs flags into a number, with the first flag as the lowest bit.
#[inline(always)]
pub fn pack_bits<const N: usize>(flags: [bool; N]) -> usize {
    (0..N).map(|bit| usize::from(flags[bit]) << bit).sum()
}

/// A number with a bit for each set, lowest first, that says whether the set has a square outside `ignored`.
#[inline(always)]
pub fn nonempty_bits<const N: usize>(sets: [Bitboard; N], ignored: Bitboard) -> usize {
    (0..N).map(|bit| usize::from(!(sets[bit] - ignored).is_empty()) << bit).sum()
}

/// The squares on the ranks above `rank`.
#[inline(always)]
pub fn ranks_above(rank: u8) -> Bitboard {
    const ABOVE_FIRST_RANK: u64 = !0xff;
    Bitboard(ABOVE_FIRST_RANK << (8 * rank))
}
