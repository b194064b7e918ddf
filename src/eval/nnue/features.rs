//! The inputs that say where the pieces stand, and the choice of output. Both are shared by the engine and the trainer.

use crate::rules::{Color, Piece, Square};

const SQUARES: usize = (Square::FILES * Square::RANKS) as usize;
/// One input for each kind of piece, ours or theirs, on each square.
pub const PLACEMENTS: usize = 2 * Piece::COUNT * SQUARES;

const STAGES: usize = 4;
/// One output for each pair of stages, since the race changes what everything else is worth.
pub const OUTPUTS: usize = STAGES * STAGES;

/// The board as one side sees it: its own first rank at the bottom, and its king on the left half. The rules know no
/// left or right, so mirroring halves what there is to learn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    color: Color,
    mirrored: bool,
}

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        Self { color, mirrored: king.file() >= Square::FILES / 2 }
    }

    #[inline(always)]
    pub fn input(self, color: Color, piece: Piece, square: Square) -> usize {
        let square = square.relative_to(self.color);
        let file = if self.mirrored { Square::FILES - 1 - square.file() } else { square.file() };
        let kind = usize::from(color != self.color) * Piece::COUNT + piece as usize;
        kind * SQUARES + usize::from(square.rank() * Square::FILES + file)
    }
}

/// How far a king has come, seen from its own side: at home, before the river, just across it, or near the goal.
#[inline(always)]
pub fn stage(king: Square) -> usize {
    [0, 0, 1, 1, 2, 3, 3, 3][usize::from(king.rank())]
}

/// The output that scores a position with these kings.
#[inline(always)]
pub fn output(mover: Color, own_king: Square, enemy_king: Square) -> usize {
    stage(own_king.relative_to(mover)) * STAGES + stage(enemy_king.relative_to(!mover))
}
