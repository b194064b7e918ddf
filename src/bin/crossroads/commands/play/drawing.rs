//! The board as a player sees it.

use std::fmt::{self, Write};

use anstyle::{Ansi256Color, Style};

use crossroads::rules::{Color, Game, Square};

// From the fixed part of the 256-colour palette, which a terminal's theme leaves alone.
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
    Colour,
}

/// Draws the last position of `game`, with `bottom`'s first rank at the bottom. There is no final newline.
pub struct Drawing<'a> {
    pub game: &'a Game,
    pub bottom: Color,
    pub look: Look,
}

impl Drawing<'_> {
    /// The square in this column and row, counted from the top left.
    fn square_at(&self, column: u8, row: u8) -> Option<Square> {
        match self.bottom {
            Color::White => Square::new(column, Square::RANKS - 1 - row),
            Color::Black => Square::new(Square::FILES - 1 - column, row),
        }
    }

    fn row(&self, row: u8) -> impl Iterator<Item = Square> {
        (0..Square::FILES).filter_map(move |column| self.square_at(column, row))
    }

    fn square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let position = self.game.position();
        let (open, close, ground) = if position.in_check() && square == position.king(position.side_to_move()) {
            ('*', '*', CHECK)
        } else if self.game.moves().last().is_some_and(|mv| square == mv.from() || square == mv.to()) {
            ('[', ']', LAST_MOVE)
        } else {
            (' ', ' ', if square.file() % 2 == square.rank() % 2 { LIGHT_SQUARE } else { DARK_SQUARE })
        };
        let occupant = position.piece_at(square).map(|(color, piece)| (color, piece.letter(color)));
        if self.look == Look::Plain {
            return write!(f, "{open}{}{close}", occupant.map_or('.', |(_, letter)| letter));
        }
        let (token, letter) = match occupant {
            Some((Color::White, letter)) => (INK.on(WHITE).bold(), letter),
            Some((Color::Black, letter)) => (WHITE.on(RED).bold(), letter),
            None => (INK.on(ground), ' '),
        };
        let ground = INK.on(ground);
        write!(f, "{ground} {ground:#}{token}{letter}{token:#}{ground} {ground:#}")
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let water = if self.look == Look::Colour { WHITE.on(RIVER) } else { Style::new() };
        for row in 0..Square::RANKS {
            if row == Square::RANKS / 2 {
                writeln!(f, "   {water}{}{water:#}  river", " ~ ".repeat(Square::FILES.into()))?;
            }
            write!(f, " {} ", self.square_at(0, row).map_or(0, |square| square.rank() + 1))?;
            self.row(row).try_for_each(|square| self.square(f, square))?;
            if row == 0 || row == Square::RANKS - 1 {
                write!(f, "  {}'s goal", if row == 0 { self.bottom } else { !self.bottom })?;
            }
            f.write_char('\n')?;
        }
        f.write_str("  ")?;
        self.row(0).try_for_each(|square| write!(f, "  {}", char::from(b'a' + square.file())))
    }
}
