//! The board as plain text.

use std::fmt::{self, Write};

use crate::rules::{Position, Square};

/// Draws `position` from White's side, with the river and the coordinates. There is no final newline.
pub fn diagram(position: &Position) -> impl fmt::Display {
    Diagram { position }
}

struct Diagram<'a> {
    position: &'a Position,
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..Square::RANKS).rev() {
            write!(f, "{} ", rank + 1)?;
            for square in Square::all().filter(|square| square.rank() == rank) {
                let letter = self.position.piece_at(square).map_or('.', |(color, piece)| piece.letter(color));
                write!(f, " {letter}")?;
            }
            f.write_char('\n')?;
            if rank == Square::RANKS / 2 {
                f.write_str("   ~ ~ ~ ~ ~ ~\n")?;
            }
        }
        f.write_str("   a b c d e f")
    }
}
