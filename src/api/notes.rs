//! A move's comments as the page gets them: people's words apart from what programs wrote.

use serde::Serialize;

use super::score::ScoreView;
use crate::notation::pgn::{Comment, CommentPart, Fault, ScoreAtDepth};
use crate::review::Evaluation;
use crate::rules::{Color, Position, Score};

/// All that the comments of one move say.
#[derive(Default, Serialize)]
pub(super) struct Notes {
    /// The comments that are meant to be read, which the page shows and lets the user edit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    /// The other comments as they were written, which the page hands back unread. The fields below hold their meaning.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    data: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<ScoreView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    /// The seconds that the move took.
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<f64>,
    /// The seconds left after the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    book: bool,
    /// Whether the score comes from a review, rather than from the engine that played the move.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reviewed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FaultView>,
}

/// What a review found wrong with a move, and the move that it preferred.
#[derive(Serialize)]
struct FaultView {
    mark: String,
    uci: String,
    san: String,
    /// The text of the comment that this was read from.
    comment: String,
}

impl Notes {
    /// Reads the comments of a move that was played in `position`.
    pub fn new(comments: &[String], position: &Position) -> Self {
        let mut notes = Self::default();
        for part in comments.iter().flat_map(|text| Comment::parse(text)) {
            notes.add(part, position);
        }
        notes
    }

    fn add(&mut self, CommentPart { comment, text }: CommentPart, position: &Position) {
        match &comment {
            Comment::Book => self.book = true,
            Comment::Engine { search, seconds } => {
                if let Some(search) = search
                    && !self.reviewed
                {
                    self.score = Some(evaluation_after_move(search, position.side_to_move()).into());
                    self.depth = Some(search.depth);
                }
                self.time = seconds.or(self.time);
            }
            Comment::Eval(eval) => {
                self.score = Some(Evaluation::from(*eval).into());
                self.depth = None;
                self.reviewed = true;
            }
            Comment::Clock { seconds } => self.clock = Some(*seconds),
            Comment::MoveTime { seconds } => self.time = Some(*seconds),
            Comment::Fault(fault) => {
                if self.fault.is_none() {
                    self.fault = FaultView::new(fault, &text, position);
                }
            }
            Comment::Command(_) | Comment::Words(_) => {}
        }
        match comment {
            Comment::Fault(_) | Comment::Words(_) => self.comments.push(text),
            _ => self.data.push(text),
        }
    }
}

impl FaultView {
    /// Returns `None` if the better move is not legal, in which case the comment is no more than words.
    fn new(fault: &Fault, comment: &str, position: &Position) -> Option<Self> {
        let better = fault.better_move(position)?;
        Some(Self {
            mark: fault.mark.to_string(),
            uci: better.to_string(),
            san: position.san_unchecked(better),
            comment: comment.into(),
        })
    }
}

/// An engine counts the plies to the end of the game from before its move, and the page counts from after it.
fn evaluation_after_move(search: &ScoreAtDepth, mover: Color) -> Evaluation {
    let score = match search.score {
        Score::WinIn(plies) => Score::WinIn(plies.saturating_sub(1)),
        Score::LossIn(plies) => Score::LossIn(plies.saturating_sub(1)),
        estimate => estimate,
    };
    Evaluation { score, side: mover }
}
