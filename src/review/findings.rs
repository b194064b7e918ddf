//! What a review finds in a game.

use super::evaluation::Evaluation;
use crate::notation::pgn::{Fault, Mark};
use crate::rules::{Move, Position};

/// The result of reviewing a game, which [`annotate`](super::annotate) writes into its record.
pub struct Review {
    /// One for the first position, and one for the position after each move.
    pub(super) analyses: Vec<Analysis>,
    /// One for each move, which is `None` unless the move was bad.
    pub(super) annotations: Vec<Option<Annotation>>,
}

impl Review {
    /// What was found about each move of the game, in order.
    pub fn moves(&self) -> impl Iterator<Item = ReviewedMove<'_>> {
        let after_each_move = &self.analyses[1..];
        let findings = after_each_move.iter().zip(&self.annotations);
        findings.map(|(after, annotation)| ReviewedMove { after: after.evaluation, annotation: annotation.as_ref() })
    }
}

/// What a review found about one move.
pub struct ReviewedMove<'a> {
    /// The score of the position after the move.
    pub after: Evaluation,
    /// What is wrong with the move, if anything is.
    pub annotation: Option<&'a Annotation>,
}

/// What the search found in one position.
#[derive(Clone)]
pub struct Analysis {
    /// The position's score.
    pub evaluation: Evaluation,
    /// The principal variation, which is empty once the game is over.
    pub pv: Vec<Move>,
}

/// What is wrong with a move.
pub struct Annotation {
    /// How bad the move is.
    pub mark: Mark,
    /// The line that should have been played instead.
    pub better: Analysis,
}

impl Annotation {
    /// The finding as PGN has it, for a move that was played in `position`.
    pub fn fault(&self, position: &Position) -> Fault {
        Fault {
            mark: self.mark,
            better_san: position.san_unchecked(self.better.pv[0]),
            better_eval: self.better.evaluation.into(),
        }
    }
}

/// The mark for a move that lowers the mover's [chances](Evaluation::chances) by `loss`, if it earns one.
pub fn mark_for_loss(loss: u32) -> Option<Mark> {
    match loss {
        ..100 => None,
        100..200 => Some(Mark::Inaccuracy),
        200..300 => Some(Mark::Mistake),
        300.. => Some(Mark::Blunder),
    }
}
