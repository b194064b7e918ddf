//! Telling calm moves from sharp ones. To call a calm move sharp costs only time.

use arrayvec::ArrayVec;

use super::calm::Calm;
use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::movegen::MAX_MOVES;
use crate::rules::movegen::constraints::{Sensitive, Threats};
use crate::rules::movegen::generate::Sink;
use crate::rules::types::{Bitboard, Color, Piece, Square};

pub type Sharp = (Piece, Square, Square);

/// Files each move under calm or sharp, and drops those that win the race, which have no reply.
pub struct Classifier<'a, C> {
    cpu: C,
    color: Color,
    us: &'a PieceSet,
    their_king: Square,
    occupied: Bitboard,
    /// Those of the pins and screens, with every enemy piece among the targets.
    sensitive: Sensitive,
    /// What our pawns, soldiers, knights and king attack.
    unblockable: [Bitboard; 4],
    calm: &'a mut ArrayVec<Calm, MAX_MOVES>,
    sharp: &'a mut ArrayVec<Sharp, MAX_MOVES>,
}

impl<'a, C: Cpu> Classifier<'a, C> {
    #[inline(always)]
    pub fn new(
        cpu: C,
        color: Color,
        us: &'a PieceSet,
        them: &PieceSet,
        threats: &Threats,
        calm: &'a mut ArrayVec<Calm, MAX_MOVES>,
        sharp: &'a mut ArrayVec<Sharp, MAX_MOVES>,
    ) -> Self {
        let mut sensitive = threats.sensitive();
        sensitive.targets |= them.all();
        let unblockable = [
            attacks::pawns(color, us[Piece::Pawn]),
            attacks::soldiers(color, us[Piece::Soldier]),
            attacks::knights(us[Piece::Knight]),
            attacks::king(us.king()),
        ];
        Self {
            cpu,
            color,
            us,
            their_king: them.king(),
            occupied: us.all() | them.all(),
            sensitive,
            unblockable,
            calm,
            sharp,
        }
    }

    /// The squares on which `piece` would promote, or would itself check or constrain the enemy.
    #[inline(always)]
    fn sharp_targets(&self, piece: Piece) -> Bitboard {
        let (cpu, king, occupied) = (self.cpu, self.their_king, self.occupied);
        // Sliders see through one enemy piece, which they would pin, and cannons through any two.
        let without_enemies_on = |squares: Bitboard| occupied & (self.us.all() | !squares);
        match piece {
            Piece::Pawn => attacks::pawns(!self.color, king.bitboard()) | Bitboard::goal(self.color),
            Piece::Soldier => king.bitboard().shift(-self.color.forward()) | king.bitboard().sideways(),
            Piece::Horse | Piece::Knight => attacks::knight(king),
            Piece::Bishop => attacks::diagonal(cpu, king, without_enemies_on(attacks::diagonal(cpu, king, occupied))),
            Piece::Chariot => {
                attacks::straight(cpu, king, without_enemies_on(attacks::straight(cpu, king, occupied).slides)).slides
            }
            Piece::Cannon => {
                let reach = attacks::straight(cpu, king, occupied - attacks::straight(cpu, king, occupied).slides);
                reach.slides | reach.hops
            }
            Piece::Queen => attacks::straight_lines(king) | attacks::diagonal_lines(king),
            Piece::King => Bitboard::EMPTY,
        }
    }

    /// Files the moves of `piece` onto `targets`. `from_sensitive` holds those whose origin is a tripwire.
    #[inline(always)]
    fn file(&mut self, piece: Piece, targets: Bitboard, from_sensitive: Bitboard, origin: impl Fn(Square) -> Square) {
        let sharp = targets & (from_sensitive | self.sensitive.targets | self.sharp_targets(piece));
        for to in sharp {
            self.sharp.push((piece, origin(to), to));
        }
        for to in targets ^ sharp {
            self.calm.push(self.play_calm(piece, origin(to), to));
        }
    }

    #[inline(always)]
    fn play_calm(&self, piece: Piece, from: Square, to: Square) -> Calm {
        let change = from.bitboard() | to.bitboard();
        let occupied = self.occupied ^ change;
        let [pawns, soldiers, knights, king] = self.unblockable;
        let attacked = match piece {
            Piece::Pawn => soldiers | knights | king | attacks::pawns(self.color, self.us[piece] ^ change),
            Piece::Soldier => pawns | knights | king | attacks::soldiers(self.color, self.us[piece] ^ change),
            Piece::Knight => {
                pawns | soldiers | king | attacks::knights(self.us[piece] ^ from.bitboard()) | attacks::knight(to)
            }
            Piece::King => pawns | soldiers | knights | attacks::king(to),
            _ => {
                pawns
                    | soldiers
                    | knights
                    | king
                    | attacks::of(self.cpu, self.color, piece, to, occupied ^ self.their_king.bitboard())
            }
        };
        Calm { occupied, attacked }
    }
}

impl<C: Cpu> Sink for Classifier<'_, C> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, mut targets: Bitboard) {
        if piece == Piece::King {
            targets -= Bitboard::goal(self.color);
        }
        let from_sensitive = if self.sensitive.origins.contains(from) { targets } else { Bitboard::EMPTY };
        self.file(piece, targets, from_sensitive, |_| from);
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        self.file(piece, targets, self.sensitive.origins.shift(step), |to| to.offset(-step));
    }
}
