//! The inputs of the policy. The engine and the trainer both use them.

use crate::eval::nnue::features::Perspective;
use crate::eval::nnue::pressure::{PLACE_COUNT, places_from_king};
use crate::eval::nnue::tactics;
use crate::eval::side::Side;
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Chariot, King, Pawn, Queen, Soldier};
use crate::rules::{Bitboard, Move, Piece, PositionWithAttacks, Square, attacks};

/// A position has the same inputs as in the evaluation's network.
pub const POSITION_INPUTS: usize = tactics::INPUTS;

/// The number of values of an eight-bit mask.
const EIGHT_BITS: usize = 1 << 8;

// Where each kind of feature starts among the inputs for one square. Each kind of piece has its own copy.
const LOCATIONS: usize = 0;
const TROPISMS: usize = LOCATIONS + Piece::COUNT * Square::COUNT;
const CONTROLS: usize = TROPISMS + Piece::COUNT * PLACE_COUNT;
const TARGETS: usize = CONTROLS + Piece::COUNT * EIGHT_BITS;
const PER_SQUARE: usize = TARGETS + Piece::COUNT * EIGHT_BITS;

/// The inputs for the square that a move leaves, and then those for the square that it reaches.
pub const MOVE_INPUTS: usize = 2 * PER_SQUARE;
/// The number of inputs that each move switches on.
pub const PER_MOVE: usize = 8;

/// Calls `report` with the input of each piece and each tactical feature, as the side to move sees them.
#[inline(always)]
pub fn of_position(cpu: impl Cpu, position: &PositionWithAttacks, mut report: impl FnMut(usize)) {
    let perspective = Perspective::new(position.side_to_move(), position.us().king());
    for (color, piece, square) in position.iter() {
        report(perspective.input(color, piece, square));
    }
    tactics::find(cpu, position, report);
}

/// What the features of one position's quiet moves are read from.
pub struct MoveFeatures<'a> {
    position: &'a PositionWithAttacks,
    perspective: Perspective,
    /// Where each square lies, seen from the enemy king.
    places: &'static [u8; Square::SLOTS],
    /// Eight sets of attacked squares, which [`controlled`] lists.
    controlled: [u64; 8],
    /// Eight sets of squares that are worth attacking, which [`targets`] lists.
    targets: [u64; 8],
}

impl<'a> MoveFeatures<'a> {
    #[inline(always)]
    pub fn new(position: &'a PositionWithAttacks) -> Self {
        let us = Side::new(position, position.side_to_move());
        let them = Side::new(position, !us.color);
        Self {
            position,
            perspective: Perspective::new(us.color, us.pieces.king()),
            places: places_from_king(them.color, them.pieces.king()),
            controlled: controlled(&us, &them).map(|squares| squares.0),
            targets: targets(&us, &them).map(|squares| squares.0),
        }
    }

    /// The inputs of a quiet move. They describe the piece twice: before the move, and after it.
    #[inline(always)]
    pub fn of_move(&self, cpu: impl Cpu, mv: Move) -> [usize; PER_MOVE] {
        let piece = self.position.mover(mv);
        let others = self.position.occupied() ^ mv.from().bitboard();
        let before = self.of_piece(cpu, piece, mv.from(), others);
        let after = self.of_piece(cpu, piece, mv.to(), others).map(|input| PER_SQUARE + input);
        bytemuck::cast([before, after])
    }

    /// Describes our `piece` on `square`, with the other pieces on `others`: its square, its offset from the enemy
    /// king, who controls that square, and what it attacks.
    #[inline(always)]
    fn of_piece(&self, cpu: impl Cpu, piece: Piece, square: Square, others: Bitboard) -> [usize; PER_MOVE / 2] {
        let color = self.position.side_to_move();
        let kind = piece as usize;
        let attacked = attacks::of(cpu, color, piece, square, others);
        [
            LOCATIONS + self.perspective.input(color, piece, square),
            TROPISMS + kind * PLACE_COUNT + usize::from(self.places[square.index()]),
            CONTROLS + kind * EIGHT_BITS + usize::from(cpu.intersecting(&self.controlled, square.bitboard().0)),
            TARGETS + kind * EIGHT_BITS + usize::from(cpu.intersecting(&self.targets, attacked.0)),
        ]
    }
}

#[inline(always)]
fn controlled(us: &Side, them: &Side) -> [Bitboard; 8] {
    [
        them.attacks.infantry,
        them.attacks.minors(),
        them.attacks.all,
        them.attacks.twice(them.pieces.king()),
        us.attacks.all,
        // A piece attacks most of the squares that it moves to, so it is defended there only if we attack them twice.
        us.attacks.twice(us.pieces.king()),
        // A piece on one of these squares is a cannon's screen.
        them.attacks.cannons.slides,
        us.attacks.cannons.slides,
    ]
}

#[inline(always)]
fn targets(us: &Side, them: &Side) -> [Bitboard; 8] {
    let theirs = them.pieces;
    let well_covered = us.attacks.twice(us.pieces.king());
    let only_theirs = them.attacks.all - us.attacks.all;
    let next_step = them.in_front_of_king();
    let step_after = next_step.shift(them.color.forward());
    [
        theirs[King],
        theirs[Chariot] | theirs[Queen],
        theirs.officers() - them.attacks.all,
        theirs.officers() & them.attacks.all,
        (theirs[Pawn] | theirs[Soldier]) - only_theirs,
        // Our own pieces that need a defender.
        (us.pieces.all() & them.attacks.all) - well_covered,
        // The two rows in front of the enemy king.
        next_step - well_covered - theirs.all(),
        step_after - well_covered,
    ]
}
