//! The inputs that say where the pieces stand, and the choice of output. Both are shared by the engine and the trainer.

use crate::eval::race::{STAGES, stage};
use crate::rules::{Color, Piece, Square};

const SQUARES: usize = (Square::FILES * Square::RANKS) as usize;
/// One input for each kind of piece, ours or theirs, on each square.
pub const PLACEMENTS: usize = 2 * Piece::COUNT * SQUARES;

/// One output for each pair of stages, since the race changes what everything else is worth.
pub const OUTPUTS: usize = STAGES * STAGES;

/// The board as one side sees it: its own first rank at the bottom, and its king on the left half. The rules know no
/// left or right, so mirroring halves what there is to learn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View(u8);

/// A pawn's input, by view, colour and square. The other kinds follow it.
static PAWN_INPUTS: [[[u16; Square::SLOTS]; 2]; 4] = {
    let (mut inputs, mut index) = ([[[0; Square::SLOTS]; 2]; 4], 0);
    while index < 4 * SQUARES {
        let (view, place) = (index / SQUARES, (index % SQUARES) as u8);
        let seen = Square::new(place % Square::FILES, place / Square::FILES).unwrap();
        let square = if view < 2 { seen } else { seen.mirrored() }.relative_to(Color::ALL[view % 2]).index();
        inputs[view][view % 2][square] = place as u16;
        inputs[view][1 - view % 2][square] = place as u16 + PLACEMENTS as u16 / 2;
        index += 1;
    }
    inputs
};

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        Self(color as u8 + 2 * u8::from(king.file() >= Square::FILES / 2))
    }

    #[inline(always)]
    pub fn input(self, color: Color, piece: Piece, square: Square) -> usize {
        // The remainder changes nothing, but shows that the row exists.
        piece as usize * SQUARES
            + usize::from(PAWN_INPUTS[usize::from(self.0 % 4)][color as usize][square.index()]) % 512
    }
}

/// The output that scores a position with these kings.
#[inline(always)]
pub fn output(mover: Color, own_king: Square, enemy_king: Square) -> usize {
    stage(own_king.relative_to(mover)) * STAGES + stage(enemy_king.relative_to(!mover))
}
