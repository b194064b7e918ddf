//! The board as a player sees it.

use std::fmt::{self, Write};

use anstyle::{Ansi256Color, Style};
use crossroads::rules::{Color, Game, Square};

// These are from the fixed part of the 256-colour palette, which a terminal's theme leaves alone.
const LIGHT_SQUARE: Ansi256Color = Ansi256Color(187);
const DARK_SQUARE: Ansi256Color = Ansi256Color(144);
const LAST_MOVE: Ansi256Color = Ansi256Color(107);
const CHECK: Ansi256Color = Ansi256Color(214);
const RIVER: Ansi256Color = Ansi256Color(32);
const WHITE: Ansi256Color = Ansi256Color(231);
const RED: Ansi256Color = Ansi256Color(124);
const INK: Ansi256Color = Ansi256Color(16);

/// How squares and marks are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// By signs: `[P]` for the last move and `*K*` for check.
    Plain,
    /// By the colour of the square.
    Colour,
}

/// Draws the last position of `game`, without a final newline.
pub struct Drawing<'a> {
    pub game: &'a Game,
    /// The side whose first rank is at the bottom.
    pub orientation: Color,
    pub look: Look,
}

impl Drawing<'_> {
    /// The square in this column and row, counted from the top left.
    fn square_at(&self, column: u8, row: u8) -> Option<Square> {
        match self.orientation {
            Color::White => Square::new(column, Square::RANKS - 1 - row),
            Color::Black => Square::new(Square::FILES - 1 - column, row),
        }
    }

    fn row(&self, row: u8) -> impl Iterator<Item = Square> {
        (0..Square::FILES).filter_map(move |column| self.square_at(column, row))
    }

    fn highlight(&self, square: Square) -> Highlight {
        let position = self.game.position();
        if position.in_check() && square == position.king(position.side_to_move()) {
            return Highlight { left: '*', right: '*', background: CHECK };
        }
        if self.game.moves().last().is_some_and(|mv| square == mv.from() || square == mv.to()) {
            return Highlight { left: '[', right: ']', background: LAST_MOVE };
        }
        let background = if square.file() % 2 == square.rank() % 2 { LIGHT_SQUARE } else { DARK_SQUARE };
        Highlight { left: ' ', right: ' ', background }
    }

    fn write_square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let Highlight { left, right, background } = self.highlight(square);
        let occupant = self.game.position().piece_at(square);
        let letter = occupant.map(|(color, piece)| piece.letter(color));
        if self.look == Look::Plain {
            return write!(f, "{left}{}{right}", letter.unwrap_or('.'));
        }
        let margin = INK.on(background);
        let centre = match occupant {
            Some((Color::White, _)) => INK.on(WHITE).bold(),
            Some((Color::Black, _)) => WHITE.on(RED).bold(),
            None => margin,
        };
        // A style prints as the code that turns it on, and with `#` as the code that turns it off.
        write!(f, "{margin} {margin:#}{centre}{}{centre:#}{margin} {margin:#}", letter.unwrap_or(' '))
    }
}

/// What sets a square apart: the signs beside it in the plain look, and its background in colour.
struct Highlight {
    left: char,
    right: char,
    background: Ansi256Color,
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let water = if self.look == Look::Colour { WHITE.on(RIVER) } else { Style::new() };
        for row in 0..Square::RANKS {
            if row == Square::RANKS / 2 {
                writeln!(f, "   {water}{}{water:#}  river", " ~ ".repeat(Square::FILES.into()))?;
            }
            let rank_number = self.square_at(0, row).map_or(0, |square| square.rank() + 1);
            write!(f, " {rank_number} ")?;
            for square in self.row(row) {
                self.write_square(f, square)?;
            }
            if row == 0 {
                write!(f, "  {}'s goal", self.orientation)?;
            } else if row == Square::RANKS - 1 {
                write!(f, "  {}'s goal", !self.orientation)?;
            }
            f.write_char('\n')?;
        }
        f.write_str("  ")?;
        for square in self.row(0) {
            write!(f, "  {}", char::from(b'a' + square.file()))?;
        }
        Ok(())
    }
}
