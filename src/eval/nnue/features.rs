//! The network's piece-square inputs, and the choice of its output. The engine and the trainer both use them.

use crate::eval::race::{STAGES, stage};
use crate::rules::{Color, Piece, Square};

/// The number of piece-square inputs: one for each kind of piece, ours or theirs, on each square.
pub const PLACEMENTS: usize = 2 * Piece::COUNT * Square::COUNT;

/// The number of output buckets. A king's stage says how far it has come in the race. There is a bucket for each pair
/// of stages, since the race changes what everything else is worth.
pub const OUTPUTS: usize = STAGES * STAGES;

/// The board as one side sees it: its own first rank at the bottom, and mirrored if need be so that its king is on the
/// left half. The rules are the same for left and right, so mirroring halves what there is to learn.
///
/// The number is the side's colour, plus [`Perspective::MIRRORED`] if the board is mirrored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Perspective(u8);

/// The input for a pawn, by perspective, colour and square. The inputs for the other kinds follow those for pawns.
static PAWN_INPUTS: [[[u16; Square::SLOTS]; 2]; Perspective::COUNT] = {
    let mut inputs = [[[0; Square::SLOTS]; 2]; Perspective::COUNT];
    let mut index = 0;
    while index < Perspective::COUNT * Square::COUNT {
        let perspective = index / Square::COUNT;
        let us = perspective % 2;
        let them = 1 - us;
        let is_mirrored = perspective >= Perspective::MIRRORED as usize;

        let input = (index % Square::COUNT) as u8;
        let seen = Square::new(input % Square::FILES, input / Square::FILES).unwrap();
        let unmirrored = if is_mirrored { seen.mirrored() } else { seen };
        let square = unmirrored.relative_to(Color::ALL[us]).index();
        inputs[perspective][us][square] = input as u16;
        inputs[perspective][them][square] = input as u16 + PLACEMENTS as u16 / 2;
        index += 1;
    }
    inputs
};

impl Perspective {
    const COUNT: usize = 4;
    const MIRRORED: u8 = 2;

    /// The perspective of the side whose king is on `king`.
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        let is_mirrored = king.file() >= Square::FILES / 2;
        Self(color as u8 + Self::MIRRORED * u8::from(is_mirrored))
    }

    /// The input for a piece on a square.
    #[inline(always)]
    pub fn input(self, color: Color, piece: Piece, square: Square) -> usize {
        /// A power of two above every entry of [`PAWN_INPUTS`].
        const PAWN_INPUT_BOUND: usize = 512;

        // Neither remainder changes anything, but they let the compiler drop bounds checks.
        let pawn_input = PAWN_INPUTS[usize::from(self.0) % Self::COUNT][color as usize][square.index()];
        piece as usize * Square::COUNT + usize::from(pawn_input) % PAWN_INPUT_BOUND
    }
}

/// The output bucket that scores a position with these kings.
#[inline(always)]
pub fn output_bucket(mover: Color, own_king: Square, enemy_king: Square) -> usize {
    stage(own_king.relative_to(mover)) * STAGES + stage(enemy_king.relative_to(!mover))
}
