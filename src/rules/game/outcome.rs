//! How a game ended, and who won it.

use std::fmt;

use crate::rules::types::Color;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// A king reached the far rank, and wins.
    Race,
    /// The side to move is in check with no legal move, and loses.
    Checkmate,
    /// The side to move is not in check but has no legal move, and loses.
    Stalemate,
    /// A position occurred for the third time. The side that made it occur loses.
    Repetition,
    /// A hundred plies passed with no capture and no pawn move: the only draw.
    FiftyMoves,
}

/// Writes `race`, `checkmate`, `stalemate`, `repetition` or `fifty moves`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Race => "race",
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::FiftyMoves => "fifty moves",
        })
    }
}

/// The result of a finished game, however it came about. It prints as `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Neither side won.
    Draw,
}

impl GameResult {
    fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How a game ended by the rules. It prints as `1-0 race`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    pub winner: Option<Color>,
    /// The rule that decided.
    pub ending: Ending,
}

impl Outcome {
    /// The result as PGN writes it: `1-0`, `0-1` or `1/2-1/2`.
    ///
    /// ```
    /// # use crossroads::Game;
    /// let game = Game::new("4K1/6/k5/6/6/6/6/6 b".parse()?);
    /// let outcome = game.outcome().expect("White has won the race");
    /// assert_eq!(outcome.result(), "1-0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn result(self) -> &'static str {
        GameResult::from(self).as_str()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.result(), self.ending)
    }
}
