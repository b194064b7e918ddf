//! The squares that one side attacks, by kind of piece.

use super::PieceSet;
use crate::platform::cpu::Cpu;
use crate::rules::attacks::{self, Reach};
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// The squares that one side attacks.
///
/// They are found with the enemy king taken off the board, so that the king cannot escape a slider by stepping back
/// along its ray. The sets may spill into the padding files.
#[derive(Clone, Copy, Default)]
pub struct AttackMap {
    /// What any piece attacks, the king included.
    pub all: Bitboard,
    /// What the *infantry* attack: the pawns and the soldiers.
    pub infantry: Bitboard,
    /// What the horses attack.
    pub horses: Bitboard,
    /// What the knights attack.
    pub knights: Bitboard,
    /// What the bishops attack.
    pub bishops: Bitboard,
    /// What the cannons reach. They attack the squares in `hops`, and move to the empty ones in `slides`.
    pub cannons: Reach,
    /// What the chariots attack.
    pub chariots: Bitboard,
    /// What the queens attack.
    pub queens: Bitboard,
}

impl AttackMap {
    /// The attacks of `us`, who play `color`.
    #[inline(always)]
    pub(super) fn new(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet) -> Self {
        let occupied = (us.all() | them.all()) ^ them[Piece::King];
        let infantry = attacks::pawns(color, us[Piece::Pawn]) | attacks::soldiers(color, us[Piece::Soldier]);
        let horses = attacks_from(cpu, color, Piece::Horse, us[Piece::Horse], occupied);
        let knights = attacks_from(cpu, color, Piece::Knight, us[Piece::Knight], occupied);
        let bishops = attacks_from(cpu, color, Piece::Bishop, us[Piece::Bishop], occupied);
        let chariots = attacks_from(cpu, color, Piece::Chariot, us[Piece::Chariot], occupied);
        let hops = attacks_from(cpu, color, Piece::Cannon, us[Piece::Cannon], occupied);
        let slides = attacks_from(cpu, color, Piece::Chariot, us[Piece::Cannon], occupied);
        let queens = us.attacks_by(cpu, color, Piece::Queen, occupied);
        let all = infantry | horses | knights | bishops | hops | chariots | queens | attacks::king(us.king());
        Self { all, infantry, horses, knights, bishops, cannons: Reach { slides, hops }, chariots, queens }
    }

    /// What the *minor* pieces attack: the horses, knights, bishops and cannons.
    #[inline(always)]
    pub fn minors(&self) -> Bitboard {
        self.horses | self.knights | self.bishops | self.cannons.hops
    }

    /// The squares that at least two kinds of piece attack, for the side whose king is on `king`. Pawns and soldiers
    /// count as one kind, and so do chariots and queens.
    #[inline(always)]
    pub fn twice(&self, king: Square) -> Bitboard {
        let majors = self.chariots | self.queens;
        let mut once = attacks::king(king);
        let mut twice = Bitboard::EMPTY;
        for attacked in [self.infantry, self.horses, self.knights, self.bishops, self.cannons.hops, majors] {
            twice |= once & attacked;
            once |= attacked;
        }
        twice
    }
}

/// What a `piece` would attack from each of `squares`.
///
/// A side nearly always has one piece of a kind or none, and a branch on that would be hard to predict. So the first
/// lookup is always made. If there is no piece, it is made from a padding square, which attacks nothing on the board.
#[inline(always)]
fn attacks_from(cpu: impl Cpu, color: Color, piece: Piece, squares: Bitboard, occupied: Bitboard) -> Bitboard {
    const LAST_PADDING_SQUARE: Bitboard = Bitboard(1 << 63);
    let mut attacked = attacks::of(cpu, color, piece, (squares | LAST_PADDING_SQUARE).first(), occupied);
    for square in squares.without_first() {
        attacked |= attacks::of(cpu, color, piece, square, occupied);
    }
    attacked
}
