//! Bulk counting without wide vectors, in which no move is played and most are not even listed.
//!
//! More than half of all moves leave the enemy's replies exactly as they were. So the replies are counted once and
//! multiplied by the number of moves, and then only the differences are looked for. That is done separately for the
//! enemy king, in `king_zone`, and for its other pieces, in `mobility`.
//!
//! For the other pieces, differences work only after a *quiet* move: one that captures nothing, promotes nothing, and
//! changes no check or pin on the enemy king. About one move in five is *tactical* instead, and after it those pieces'
//! moves are counted afresh. `sorter` tells the two kinds apart.
//!
//! Pawns and soldiers are called *infantry* here, and the other pieces apart from the king *officers*.

mod king_zone;
mod mobility;
mod quiet;
mod sorter;

use arrayvec::ArrayVec;

use self::king_zone::{KingZone, Recount};
use self::mobility::Repliers;
use self::quiet::QuietMoves;
use self::sorter::{Sorter, Tactical};
use crate::platform::cpu::Cpu;
use crate::rules::board::PieceSet;
use crate::rules::movegen::MAX_MOVES;
use crate::rules::movegen::constraints::Threats;
use crate::rules::movegen::generate::{Sink, generate};
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// Room for the lists that a count makes. The caller keeps it, so that each count needs only a small stack frame.
#[derive(Default)]
pub struct Lists {
    tactical: ArrayVec<Tactical, MAX_MOVES>,
    recounts: ArrayVec<Recount, MAX_MOVES>,
}

/// The number of legal replies to all the moves of `us`, who play `color`.
#[inline(always)]
pub fn count_replies(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet, lists: &mut Lists) -> u32 {
    let threats = Threats::new(color, us, them.king(), us.all() | them.all(), false);
    let mut targets_by_origin = [Bitboard::EMPTY; Square::SLOTS];
    let quiet = QuietMoves::new(color, &mut targets_by_origin);
    let mut sinks = Sinks {
        color,
        sorter: Sorter::new(cpu, color, them, &threats, quiet, &mut lists.tactical),
        zone: KingZone::new(cpu, color, us, them, &mut lists.recounts),
    };
    generate(cpu, color, us, them, &mut sinks);

    let Sorter { quiet, tactical, .. } = sinks.sorter;
    let mut replies = sinks.zone.count_steps(quiet.len() + tactical.len() as i32);
    let repliers = Repliers::new(cpu, !color, them);
    replies += repliers.after_quiet_moves(&threats, &quiet);
    for mv in &*tactical {
        replies += repliers.after_tactical_move(mv);
    }
    replies as u32
}

/// Passes each move to both the sorter and the king zone. A move that wins the race has no reply, and is dropped.
struct Sinks<'a, C> {
    color: Color,
    sorter: Sorter<'a, C>,
    zone: KingZone<'a, C>,
}

impl<C: Cpu> Sink for Sinks<'_, C> {
    const ONE_OF_EACH_KIND: bool = true;

    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, mut targets: Bitboard) {
        if piece == Piece::King {
            targets -= Bitboard::goal(self.color);
        }
        self.sorter.piece(piece, from, targets);
        self.zone.piece(piece, from, targets);
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        if !targets.is_empty() {
            self.sorter.steps(piece, step, targets);
            self.zone.steps(piece, step, targets);
        }
    }

    #[inline(always)]
    fn bound_piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        for to in targets {
            self.sorter.add_tactical(piece, from, to);
            self.zone.add_recount(piece, from, to);
        }
    }
}
