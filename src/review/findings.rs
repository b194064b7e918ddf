//! What the analysis of a game consists of.

use std::fmt;

use super::evaluation::Evaluation;
use crate::notation::pgn::Glyph;
use crate::rules::Move;

pub struct Review {
    /// One for the first position, and one after each move.
    pub findings: Vec<Finding>,
    /// One for each move, where it was bad.
    pub annotations: Vec<Option<Annotation>>,
}

/// A position's worth, and the best play from it: none once the game is over.
#[derive(Clone)]
pub struct Finding {
    pub evaluation: Evaluation,
    pub line: Vec<Move>,
}

/// What is wrong with a move.
pub struct Annotation {
    pub mark: Mark,
    pub better: Finding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The mark for a move that gives away this much of the mover's chances, per mille.
    pub fn for_loss(loss: u32) -> Option<Self> {
        match loss {
            ..100 => None,
            100..200 => Some(Self::Inaccuracy),
            200..300 => Some(Self::Mistake),
            300.. => Some(Self::Blunder),
        }
    }

    pub fn glyph(self) -> Glyph {
        Glyph(match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        })
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
        })
    }
}
