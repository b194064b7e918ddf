//! Telling quiet moves from tactical ones. To call a quiet move tactical costs only time.

use arrayvec::ArrayVec;

use super::quiet::Quiet;
use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::movegen::MAX_MOVES;
use crate::rules::movegen::constraints::{Sensitive, Threats};
use crate::rules::movegen::generate::Sink;
use crate::rules::types::{Bitboard, Color, Piece, Square};

pub type Tactical = (Piece, Square, Square);

/// Files each move under quiet or tactical, and drops those that win the race, which have no reply.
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
    quiet: &'a mut ArrayVec<Quiet, MAX_MOVES>,
    tactical: &'a mut ArrayVec<Tactical, MAX_MOVES>,
}

impl<'a, C: Cpu> Classifier<'a, C> {
    #[inline(always)]
    pub fn new(
        cpu: C,
        color: Color,
        us: &'a PieceSet,
        them: &PieceSet,
        threats: &Threats,
        quiet: &'a mut ArrayVec<Quiet, MAX_MOVES>,
        tactical: &'a mut ArrayVec<Tactical, MAX_MOVES>,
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
            quiet,
            tactical,
        }
    }

    /// The squares on which `piece` would promote, or would itself check or constrain the enemy.
    #[inline(always)]
    fn tactical_targets(&self, piece: Piece) -> Bitboard {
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
        let tactical = targets & (from_sensitive | self.sensitive.targets | self.tactical_targets(piece));
        for to in tactical {
            self.tactical.push((piece, origin(to), to));
        }
        for to in targets ^ tactical {
            self.quiet.push(self.play_quiet(piece, origin(to), to));
        }
    }

    #[inline(always)]
    fn play_quiet(&self, piece: Piece, from: Square, to: Square) -> Quiet {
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
        Quiet { occupied, attacked }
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
