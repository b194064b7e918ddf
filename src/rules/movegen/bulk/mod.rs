//! Bulk counting for perft's last two plies: the replies to all of a side's moves, in one of two ways.
//!
//! A processor that counts the bits of eight words at once plays eight moves at once, one in each lane (`lanes`).
//!
//! On the others it pays to sort the moves first. Most are *quiet*: they capture nothing, promote nothing, and change no
//! check or pin on the enemy king. After any of them the enemy has the same pieces under the same constraints, so those
//! are worked out once, and each piece is then counted over all the quiet moves in a loop with no branch. The other
//! moves are *tactical*, and are played out.

mod classify;
mod lanes;
mod quiet;

use arrayvec::ArrayVec;
use classify::Classifier;

use super::PackedMoves;
use super::constraints::Threats;
use super::generate::{count, generate};
use crate::platform::cpu::{Cpu, Words};
use crate::rules::board::PieceSet;
use crate::rules::types::Color;

/// The number of legal replies to all the moves of `us`, who play `color`. The caller checks that the race is not over.
#[inline(always)]
pub fn count_replies<C: Cpu>(cpu: C, color: Color, us: &PieceSet, them: &PieceSet, scratch: &mut PackedMoves) -> u32 {
    if const { C::Words::LANES > 1 } {
        lanes::count_replies(cpu, color, us, them, scratch)
    } else {
        count_sorted(cpu, color, us, them)
    }
}

#[inline(always)]
fn count_sorted(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet) -> u32 {
    let threats = Threats::new(color, us, them.king(), us.all() | them.all(), false);
    let mut quiet = ArrayVec::new();
    let mut tactical = ArrayVec::new();
    generate(cpu, color, us, them, &mut Classifier::new(cpu, color, us, them, &threats, &mut quiet, &mut tactical));

    quiet::add_blockable_attacks(cpu, color, us, them, &mut quiet);
    let mut replies = quiet::count(cpu, !color, them, &threats, &quiet);
    for &(piece, from, to) in &tactical {
        replies += count(cpu, !color, &them.without(to.bitboard()), &us.after(color, piece, from, to));
    }
    replies
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::{Instructions, dispatch};
    use crate::rules::board::PositionBuilder;
    use crate::rules::types::{Piece, Square};

    #[test]
    fn both_ways_agree_with_playing_the_moves_on_every_instruction_set() {
        let (mut rng, mut checked) = (fastrand::Rng::with_seed(9), 0);
        while checked < 5000 {
            let mut squares: Vec<_> = Square::all().collect();
            rng.shuffle(&mut squares);
            let mut builder = PositionBuilder::new().side_to_move(Color::ALL[checked % 2]);
            for (index, &square) in squares[..rng.usize(2..24)].iter().enumerate() {
                let piece = if index < 2 { Piece::King } else { Piece::ALL[rng.usize(..8)] };
                builder = builder.piece(Color::ALL[index % 2], piece, square);
            }
            let Some(position) = builder.build().ok().filter(|position| !position.is_lost()) else { continue };
            let expected: usize = position.legal_moves().iter().map(|&mv| position.after(mv).legal_moves().len()).sum();

            let (color, us, them, scratch) =
                (position.side_to_move(), position.us(), position.them(), &mut PackedMoves::new());
            for instructions in Instructions::available() {
                let counts = dispatch!(instructions, |cpu| {
                    [count_replies(cpu, color, us, them, scratch), lanes::count_replies(cpu, color, us, them, scratch)]
                });
                assert_eq!(counts, [expected as u32; 2], "{position} on {}", instructions.name());
            }
            checked += 1;
        }
    }
}
