//! Bulk counting for perft's last two plies: the number of replies to all of a side's moves.
//!
//! A processor that can count the bits of eight words at once plays eight moves at once (`lanes`). On any other it is
//! quicker to count the replies once, and then to find how each move changes that number (`deltas`).

mod deltas;
mod lanes;

use super::PackedMoves;
use crate::platform::cpu::{Cpu, Words};
use crate::rules::board::PieceSet;
use crate::rules::types::{Bitboard, Color, Piece};

/// Room for the lists that [`count_replies`] makes, which one count can pass on to the next.
pub struct Scratch {
    lanes: PackedMoves,
    deltas: deltas::Lists,
}

impl Scratch {
    #[inline(always)]
    pub fn new() -> Self {
        Self { lanes: PackedMoves::new(), deltas: deltas::Lists::default() }
    }
}

/// The number of legal replies to all of White's moves. For Red's moves, flip the board first, so that this large
/// function is compiled for one colour only.
#[inline(always)]
pub fn count_replies<C: Cpu>(cpu: C, white: &PieceSet, red: &PieceSet, scratch: &mut Scratch) -> u32 {
    let race_is_lost = red[Piece::King].intersects(Bitboard::goal(Color::Black));
    if race_is_lost {
        return 0;
    }
    cpu.run(
        #[inline(always)]
        move || {
            if const { C::Words::LANES > 1 } {
                lanes::count_replies(cpu, Color::White, white, red, &mut scratch.lanes)
            } else {
                deltas::count_replies(cpu, Color::White, white, red, &mut scratch.deltas)
            }
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::{Instructions, Portable, dispatch};
    use crate::rules::board::{Position, PositionBuilder};
    use crate::rules::types::Square;

    /// Both kings and up to 22 other pieces on random squares, with White to move, if that is a legal position.
    fn random_position(rng: &mut fastrand::Rng) -> Option<Position> {
        let mut squares: Vec<_> = Square::all().collect();
        rng.shuffle(&mut squares);
        let mut builder = PositionBuilder::new();
        for (index, &square) in squares[..rng.usize(2..24)].iter().enumerate() {
            let piece = if index < 2 { Piece::King } else { Piece::ALL[rng.usize(..8)] };
            builder = builder.piece(Color::ALL[index % 2], piece, square);
        }
        builder.build().ok().filter(|position| !position.is_lost())
    }

    #[test]
    fn both_ways_agree_with_playing_the_moves_on_every_instruction_set() {
        let mut rng = fastrand::Rng::with_seed(9);
        let mut scratch = Scratch::new();
        for position in std::iter::repeat_with(|| random_position(&mut rng)).flatten().take(20_000) {
            let played: usize = position.legal_moves().iter().map(|&mv| position.after(mv).legal_moves().len()).sum();
            let white = position.us();
            let red = position.them();
            for instructions in Instructions::available() {
                let counted = dispatch!(instructions, |cpu| count_replies(cpu, white, red, &mut scratch));
                assert_eq!(counted, played as u32, "{position} on {}", instructions.name());
            }
            // This checks the vector code's logic on a processor that lacks the vectors.
            let in_one_lane = lanes::count_replies(Portable, Color::White, white, red, &mut scratch.lanes);
            assert_eq!(in_one_lane, played as u32, "{position} in one lane");
        }
    }
}
