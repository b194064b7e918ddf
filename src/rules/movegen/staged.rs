//! Staged move generation for a search.
//!
//! The legal moves are generated once, as sets, and turned into single moves only when the search gets to them.
//! Captures and promotions are *noisy*, and come first. All other moves are *quiet*.

use arrayvec::ArrayVec;

use super::generate::{Sink, generate_under, promotions};
use super::packed::{Encoding, PackedMoves};
use crate::platform::cpu::Cpu;
use crate::rules::board::PositionWithAttacks;
use crate::rules::types::{Bitboard, Move, Piece, Square};

/// A bound on the sets of one position: seven for the steps of pawns and soldiers, three for the steps that promote,
/// and two for each of sixteen pieces.
const MAX_SETS: usize = 7 + 3 + 2 * 16;

/// The moves of one piece, or of all the pawns or soldiers that make the same step, as their target squares.
struct MoveSet {
    encoding: Encoding,
    /// Captures and promotions.
    noisy: Bitboard,
    quiet: Bitboard,
}

/// All the legal moves of a position.
pub struct MoveSets {
    sets: ArrayVec<MoveSet, MAX_SETS>,
    /// A bit for each set that has a noisy move.
    noisy_sets: u64,
    enemies: Bitboard,
}

impl MoveSets {
    /// No moves yet.
    #[inline(always)]
    pub fn new() -> Self {
        Self { sets: ArrayVec::new(), noisy_sets: 0, enemies: Bitboard::EMPTY }
    }

    /// Finds every legal move. The race must not be over.
    #[inline(always)]
    pub fn generate(&mut self, cpu: impl Cpu, position: &PositionWithAttacks) {
        let us = position.us();
        let them = position.them();
        let attacked = position.theirs().all;
        self.sets.clear();
        self.noisy_sets = 0;
        self.enemies = them.all();
        generate_under(cpu, position.side_to_move(), us, them, attacked, self);
    }

    /// Calls `visit` with each capture and promotion.
    #[inline(always)]
    pub fn for_each_noisy(&self, mut visit: impl FnMut(Move)) {
        // The bitboard serves only to iterate over the set bits.
        for index in Bitboard(self.noisy_sets) {
            let set = &self.sets[index.index()];
            for to in set.noisy {
                visit(set.encoding.to(to));
            }
        }
    }

    /// Appends the quiet moves to `moves`.
    #[inline(always)]
    pub fn write_quiet(&self, cpu: impl Cpu, moves: &mut PackedMoves) {
        for set in &self.sets {
            moves.push(cpu, set.encoding, set.quiet);
        }
    }

    #[inline(always)]
    fn add(&mut self, piece: Piece, encoding: Encoding, targets: Bitboard) {
        let promoting = targets & promotions(piece);
        if !promoting.is_empty() {
            self.push(MoveSet { encoding: encoding.promoting(), noisy: promoting, quiet: Bitboard::EMPTY });
        }
        let rest = targets ^ promoting;
        self.push(MoveSet { encoding, noisy: rest & self.enemies, quiet: rest - self.enemies });
    }

    #[inline(always)]
    fn push(&mut self, set: MoveSet) {
        self.noisy_sets |= u64::from(!set.noisy.is_empty()) << self.sets.len();
        self.sets.push(set);
    }
}

impl Sink for MoveSets {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        self.add(piece, Encoding::from_square(from), targets);
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        self.add(piece, Encoding::by_step(step), targets);
    }
}

impl PositionWithAttacks {
    /// A quick test of whether there is a capture or a promotion. `false` is certain, and `true` may be a false alarm.
    #[inline(always)]
    pub fn may_have_noisy_moves(&self) -> bool {
        let about_to_promote = self.us()[Piece::Pawn] & Bitboard::rank(self.side_to_move(), 6);
        // A cannon hops over the enemy king too, which the attack map leaves out.
        let over_the_king = if self.ours().cannons.slides.intersects(self.them()[Piece::King]) {
            self.ours().cannons.slides
        } else {
            Bitboard::EMPTY
        };
        let capturable = (self.ours().all | over_the_king) & self.them().all();
        !(capturable | about_to_promote).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::platform::cpu::{Instructions, dispatch};
    use crate::rules::board::Position;

    fn assert_split_correctly(instructions: Instructions, position: &Position) {
        let mut sets = MoveSets::new();
        let mut packed = PackedMoves::new();
        let mapped = dispatch!(instructions, |cpu| {
            let mapped = PositionWithAttacks::new(cpu, position.clone());
            sets.generate(cpu, &mapped);
            sets.write_quiet(cpu, &mut packed);
            mapped
        });
        let mut noisy = HashSet::new();
        sets.for_each_noisy(|mv| {
            assert!(noisy.insert(mv), "{mv} comes twice in {position}");
            assert!(mapped.may_have_noisy_moves(), "{position}");
        });
        let quiet: HashSet<Move> = packed.as_slice().iter().map(|&bits| Move::from_nonzero_bits(bits)).collect();

        let is_noisy = |mv: &Move| mv.is_promotion() || position.piece_on(mv.to()).is_some();
        let (expected_noisy, expected_quiet): (HashSet<_>, _) = position.legal_moves().into_iter().partition(is_noisy);
        assert_eq!(noisy, expected_noisy, "{position}");
        assert_eq!(quiet, expected_quiet, "{position}");
    }

    #[test]
    fn captures_and_promotions_are_noisy_and_the_rest_quiet_on_every_instruction_set() {
        let mut rng = fastrand::Rng::with_seed(2);
        for instructions in Instructions::available() {
            for _game in 0..25 {
                let mut position = Position::default();
                while let Some(&next) = rng.choice(position.legal_moves().iter()) {
                    assert_split_correctly(instructions, &position);
                    position.play_unchecked(next);
                }
            }
        }
    }
}
