//! A puzzle, and its record in EPD.

use std::fmt;

use super::theme::Theme;
use crate::notation::epd::Epd;
use crate::rules::{Game, Move, Position};

/// A position in which one move wins by force, and every other loses by force. It has no history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    /// The quickest win against the longest defence, to the end of the game.
    pub solution: Vec<Move>,
    pub theme: Theme,
}

impl Puzzle {
    /// Reads a record as it is printed, and proves nothing.
    pub fn read(record: &str) -> Option<Self> {
        let epd: Epd = record.parse().ok()?;
        let mut game = Game::new(epd.position.clone());
        for name in epd.operands("pv")? {
            game.play_unchecked(game.position().parse_san(name).ok()?);
        }
        let theme =
            Theme::ALL.into_iter().find(|theme| epd.operands("theme").is_some_and(|name| name == [theme.name()]))?;
        Some(Self { position: epd.position, solution: game.moves().to_vec(), theme })
    }

    /// It comes from the position, so that links and progress outlast a new suite.
    pub fn id(&self) -> String {
        let fen = self.position.to_string();
        format!("{:08x}", crc32fast::hash(fen.split(" - ").next().unwrap_or_default().as_bytes()))
    }

    /// The winner's moves.
    pub fn distance(&self) -> usize {
        self.solution.len().div_ceil(2)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (names, id, distance) = (names(&self.position, &self.solution), self.id(), self.distance());
        write!(f, "{} bm {}; dm {distance}; id \"{id}\"; ", self.position, names[0])?;
        write!(f, "theme \"{}\"; pv {};", self.theme, names.join(" "))
    }
}

/// The SAN of a line of legal moves.
pub fn names(start: &Position, line: &[Move]) -> Vec<String> {
    let name = |position: &mut Position, &mv| {
        let name = position.san_unchecked(mv);
        position.play_unchecked(mv);
        Some(name)
    };
    line.iter().scan(start.clone(), name).collect()
}
