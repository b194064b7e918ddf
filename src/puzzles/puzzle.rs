//! A puzzle, and its record in EPD.

use std::fmt;

use super::theme::Theme;
use crate::notation::epd::Epd;
use crate::rules::{Game, Move, Position};

/// A position in which one move wins by force, and every other loses by force. It has no history.
///
/// A puzzle prints as an EPD record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The position, with the winner to move.
    pub position: Position,
    /// The quickest win against the longest defence, to the end of the game.
    pub solution: Vec<Move>,
    /// The idea that the solution shows.
    pub theme: Theme,
}

impl Puzzle {
    /// Reads a record as a puzzle prints it. The solution must be legal, but is not proven.
    pub(super) fn read(record: &str) -> Option<Self> {
        let epd: Epd = record.parse().ok()?;
        let mut game = Game::new(epd.position.clone());
        for name in epd.operands("pv")? {
            game.play_unchecked(game.position().parse_san(name).ok()?);
        }
        let theme_operands = epd.operands("theme")?;
        let theme = Theme::ALL.into_iter().find(|theme| theme_operands == [theme.name()])?;
        Some(Self { position: epd.position, solution: game.moves().to_vec(), theme })
    }

    /// Eight hexadecimal digits that name the puzzle. They depend only on the placement and the side to move, so that
    /// links and saved progress outlast a new suite.
    pub fn id(&self) -> String {
        let fen = self.position.to_string();
        let placement_and_side = fen.split(" - ").next().unwrap_or_default();
        format!("{:08x}", crc32fast::hash(placement_and_side.as_bytes()))
    }

    /// The number of the winner's moves in the solution.
    pub fn distance(&self) -> usize {
        self.solution.len().div_ceil(2)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solution = san_line(&self.position, &self.solution);
        write!(f, "{} bm {}; dm {}; ", self.position, solution[0], self.distance())?;
        write!(f, "id \"{}\"; theme \"{}\"; pv {};", self.id(), self.theme, solution.join(" "))
    }
}

/// The SAN of each move in a line of legal moves.
pub(super) fn san_line(start: &Position, line: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    let mut names = Vec::new();
    for &mv in line {
        names.push(position.san_unchecked(mv));
        position.play_unchecked(mv);
    }
    names
}
