//! Two plies counted together.
//!
//! Most moves are *calm*: they capture nothing, promote nothing, and change no check or pin on the enemy king. After
//! any of them the enemy has the same pieces under the same constraints, so those are worked out once, and each piece
//! is then counted over all the calm moves in a loop with no branch. The other moves are *sharp*, and are played out.

mod calm;
mod classify;

use arrayvec::ArrayVec;
use classify::Classifier;

use super::constraints::Threats;
use super::{count, generate};
use crate::platform::cpu::Cpu;
use crate::rules::board::PieceSet;
use crate::rules::types::Side;

/// The number of legal replies to all the moves of `us`, who play `S`. The caller checks that the race is not over.
#[inline(always)]
pub fn count_replies<S: Side>(cpu: impl Cpu, us: &PieceSet, them: &PieceSet) -> u32 {
    let threats = Threats::new(S::COLOR, us, them.king(), us.all() | them.all(), false);
    let (mut calm, mut sharp) = (ArrayVec::new(), ArrayVec::new());
    generate::<S>(cpu, us, them, &mut Classifier::new(cpu, S::COLOR, us, them, &threats, &mut calm, &mut sharp));

    calm::add_blockable_attacks(cpu, S::COLOR, us, them, &mut calm);
    let mut replies = calm::count(cpu, !S::COLOR, them, &threats, &calm);
    for &(piece, from, to) in &sharp {
        replies += count::<S::Opponent>(cpu, &them.without(to.bitboard()), &us.after(S::COLOR, piece, from, to));
    }
    replies
}
