//! How one side's pieces and the enemy's bear on each other, which both evaluations ask.

use crate::platform::cpu::Cpu;
use crate::rules::Piece::{King, Pawn, Soldier};
use crate::rules::{AttackMap, Bitboard, Color, PieceSet, PositionWithAttacks, Square, attacks};

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub color: Color,
    pub pieces: &'a PieceSet,
    pub attacks: &'a AttackMap,
}

/// Attacked pieces.
#[derive(Clone, Copy)]
pub struct Threats {
    pub attacked: Bitboard,
    /// The bits of each one's [class](Threats::class).
    planes: [Bitboard; 3],
}

impl Threats {
    /// Whether the piece is defended, plus twice its cheapest attacker: 0 for infantry, 1 for a minor officer, 2 for a
    /// chariot or a queen, and 3 for the king.
    #[inline(always)]
    pub fn class(self, square: Square) -> usize {
        let [defended, low, high] = self.planes;
        bits([defended.contains(square), low.contains(square), high.contains(square)])
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        let (ours, theirs) = (self.planes, other.planes);
        let planes = [ours[0] | theirs[0], ours[1] | theirs[1], ours[2] | theirs[2]];
        Self { attacked: self.attacked | other.attacked, planes }
    }
}

impl<'a> Side<'a> {
    #[inline(always)]
    pub fn new(state: &'a PositionWithAttacks, color: Color) -> Self {
        Self { color, pieces: state.side(color), attacks: state.attacks(color) }
    }

    /// The king's square, seen from our side.
    #[inline(always)]
    pub fn king(&self) -> Square {
        self.pieces.king().relative_to(self.color)
    }

    /// The three squares before the king.
    #[inline(always)]
    pub fn before_king(&self) -> Bitboard {
        let ahead = self.pieces[King].shift(self.color.forward());
        (ahead | ahead.sideways()) & Bitboard::BOARD
    }

    /// The squares that the king may stand on, seen from our side.
    #[inline(always)]
    pub fn open(&self, enemy: &Self) -> Bitboard {
        (Bitboard::BOARD - enemy.attacks.all - self.pieces.all()).relative_to(self.color)
    }

    /// Which of the three squares before the king, and of the two beside it, are open.
    #[inline(always)]
    pub fn open_steps(&self, enemy: &Self) -> usize {
        let around = (self.open(enemy).0 << 1 >> self.king().index()) as usize;
        around >> 8 & 7 | (around & 1) << 3 | (around & 4) << 2
    }

    /// Our pieces that `enemy` attacks, but for the king.
    #[inline(always)]
    pub fn threats(&self, enemy: &Self) -> Threats {
        let by = enemy.attacks;
        let attacked = (self.pieces.all() ^ self.pieces[King]) & by.all;
        let past_infantry = attacked - by.infantry;
        let past_minors = past_infantry - (by.horses | by.knights | by.bishops | by.cannons.hops);
        let low = past_infantry - (past_minors & (by.chariots | by.queens));
        Threats { attacked, planes: [attacked & self.attacks.all, low, past_minors] }
    }

    /// The ways in which `enemy` can give check from a square that we do not hold.
    #[inline(always)]
    pub fn safe_checks(&self, cpu: impl Cpu, enemy: &Self) -> usize {
        let (by, king, occupied) = (enemy.attacks, self.pieces.king(), self.pieces.all() | enemy.pieces.all());
        let (leaps, lines) = (attacks::knight(king), attacks::straight(cpu, king, occupied));
        let checks = [
            leaps & by.horses,
            leaps & by.knights,
            attacks::diagonal(cpu, king, occupied) & (by.bishops | by.queens),
            lines.slides & (by.chariots | by.queens),
            lines.hops & (by.cannons.slides - occupied),
        ];
        any_of(checks, self.attacks.all | enemy.pieces.all())
    }

    /// The pawns that no infantry blocks and no pawn can take on the way, seen from our side.
    #[inline(always)]
    pub fn passed_pawns(&self, enemy: &Self) -> Bitboard {
        let infantry = self.pieces[Pawn] | self.pieces[Soldier] | enemy.pieces[Pawn] | enemy.pieces[Soldier];
        let obstacles = (infantry | attacks::pawns(enemy.color, enemy.pieces[Pawn])).relative_to(self.color);
        let behind = [-8, -16, -32].into_iter().fold(obstacles.shift(-8), |behind, step| behind | behind.shift(step));
        self.pieces[Pawn].relative_to(self.color) - behind
    }

    /// Whether the path of such a pawn is attacked, and whether it is blocked.
    #[inline(always)]
    pub fn hindrances(&self, enemy: &Self, pawn: Square) -> usize {
        let path = (Bitboard::file(0).shift(pawn.index() as i8) ^ pawn.bitboard()).relative_to(self.color);
        bits([path.intersects(enemy.attacks.all), path.intersects(self.pieces.all() | enemy.pieces.all())])
    }
}

/// The flags as a number, the first one lowest.
#[inline(always)]
pub fn bits<const N: usize>(flags: [bool; N]) -> usize {
    (0..N).map(|bit| usize::from(flags[bit]) << bit).sum()
}

/// Which of the sets have a square outside `ignored`, as [`bits`].
#[inline(always)]
pub fn any_of<const N: usize>(sets: [Bitboard; N], ignored: Bitboard) -> usize {
    (0..N).map(|bit| usize::from(!(sets[bit] - ignored).is_empty()) << bit).sum()
}
