//! All that is said about a move, as the page gets it: people's words, what programs wrote, and the review.

use serde::Serialize;

use super::finding::{Finding, FindingView};
use super::given::GivenPly;
use super::reply::Refusal;
use super::score::ScoreView;
use crate::notation::pgn::{Comment, CommentPart, Glyph, ScoreAtDepth};
use crate::review::Evaluation;
use crate::rules::{Color, Position, Score};

/// Who wrote a game's `[%eval]` comments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EvalSource {
    /// Our review, which has also marked every bad move.
    Review,
    /// Some other program. Its scores are shown, but they do not make the game a reviewed one.
    Unknown,
}

#[derive(Default, Serialize)]
pub(super) struct Notes {
    /// The marks that people gave the move. A review's mark is in `review`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    /// The comments that are meant to be read, which the page shows and lets the user edit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    /// The other comments as they were written, which the page hands back. The fields below hold their meaning.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    data: Vec<String>,
    /// The score of the engine that played the move, or else that of another program's `[%eval]`.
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
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<FindingView>,
}

impl Notes {
    /// Reads the notes of a move that was played in `position`. A review that came as comments becomes a finding.
    pub fn new(ply: GivenPly, position: &Position, evals: EvalSource) -> Result<Self, Refusal> {
        let mut notes = Self { glyphs: ply.glyphs, comments: ply.comments, ..Self::default() };
        let mut finding = ply.review.check()?;
        for part in ply.data.iter().flat_map(|text| Comment::parse(text)) {
            notes.add(part, &mut finding, position, evals);
        }
        notes.review = finding.view(position);
        Ok(notes)
    }

    fn add(&mut self, part: CommentPart, finding: &mut Finding, position: &Position, evals: EvalSource) {
        match part.comment {
            Comment::Eval(eval) if evals == EvalSource::Review => finding.eval = Some(eval),
            Comment::Fault(fault) if finding.fault.is_none() && fault.better_move(position).is_some() => {
                self.glyphs.retain(|&number| Glyph(number) != fault.mark.glyph());
                finding.fault = Some(fault);
            }
            Comment::Fault(_) | Comment::Words(_) => self.comments.push(part.text),
            other => {
                self.read_data(&other, position.side_to_move());
                self.data.push(part.text);
            }
        }
    }

    fn read_data(&mut self, comment: &Comment, mover: Color) {
        match comment {
            Comment::Book => self.book = true,
            Comment::Engine { search, seconds } => {
                if let Some(search) = search {
                    self.score = Some(evaluation_after_move(search, mover).into());
                    self.depth = Some(search.depth);
                }
                self.time = seconds.or(self.time);
            }
            Comment::Eval(eval) if self.score.is_none() => self.score = Some(Evaluation::from(*eval).into()),
            Comment::Clock { seconds } => self.clock = Some(*seconds),
            Comment::MoveTime { seconds } => self.time = Some(*seconds),
            _ => {}
        }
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
