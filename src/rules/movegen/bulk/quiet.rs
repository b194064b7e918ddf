//! The replies to all quiet moves: piece by piece, and for each piece move by move.

use std::hint::select_unpredictable;

use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::movegen::constraints::Threats;
use crate::rules::movegen::generate::{destinations, pawn_pushes};
use crate::rules::types::{Bitboard, Color, Piece};

/// All that the replies can tell of a quiet move.
pub struct Quiet {
    pub occupied: Bitboard,
    /// What the mover's side attacks. Only the enemy king's neighbours matter.
    pub attacked: Bitboard,
}

/// Completes each move's attacks with those of the horses, sliders and cannons that stayed where they were.
#[inline(always)]
pub fn add_blockable_attacks(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet, moves: &mut [Quiet]) {
    let steps = attacks::king(them.king()) - them.all();
    for_each_kind!(piece in [Horse, Bishop, Cannon, Chariot, Queen] {
        for from in us[piece] {
            if !attacks::range(piece, from).intersects(steps) {
                continue;
            }
            for quiet in &mut *moves {
                let attacked = attacks::of(cpu, color, piece, from, quiet.occupied ^ them[Piece::King]);
                quiet.attacked |= select_unpredictable(quiet.occupied.contains(from), attacked, Bitboard::EMPTY);
            }
        }
    });
}

/// The legal moves of `side`, summed over the positions after each of `moves`.
#[inline(always)]
pub fn count(cpu: impl Cpu, color: Color, side: &PieceSet, threats: &Threats, moves: &[Quiet]) -> u32 {
    let constraints = threats.constraints(side.all());
    let (free, targets, forward) = (!constraints.bound, constraints.targets, color.forward());

    // Soldiers and knights capture as they move, so it is all one to them where the enemy stands.
    let soldiers = side[Piece::Soldier] & free;
    let crossed = soldiers & Bitboard::across_river(color);
    let mut steady = (soldiers.shift(forward) & targets).len()
        + (crossed.shift(-1) & targets).len()
        + (crossed.shift(1) & targets).len();
    for from in side[Piece::Knight] & free {
        steady += (attacks::knight(from) & targets).len();
    }
    let mut replies = steady * moves.len() as u32;

    let (steps, pawns) = (attacks::king(side.king()) - side.all(), side[Piece::Pawn] & free);
    for quiet in moves {
        // Pushes land on empty squares and captures on full ones, so they can share a popcount.
        let (single, double) = pawn_pushes(color, pawns, quiet.occupied);
        replies += (steps - quiet.attacked).len()
            + ((single | double | (pawns.shift(forward - 1) & quiet.occupied)) & targets).len()
            + (pawns.shift(forward + 1) & targets & quiet.occupied).len();
    }

    for_each_kind!(piece in [Horse, Bishop, Cannon, Chariot, Queen] {
        for from in side[piece] & free {
            for quiet in moves {
                replies += (destinations(cpu, color, piece, from, quiet.occupied) & targets).len();
            }
        }
    });
    for from in constraints.bound {
        let (piece, targets) = (side.piece_on(from), threats.targets_of(from) - side.all());
        for quiet in moves {
            replies += (destinations(cpu, color, piece, from, quiet.occupied) & targets).len();
        }
    }
    replies
}
