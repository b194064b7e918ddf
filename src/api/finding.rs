//! What a review found about one move. The page keeps it as data, and it becomes comments only in PGN.

use serde::{Deserialize, Serialize};

use super::reply::{Refusal, refuse};
use super::score::ScoreView;
use crate::notation::pgn::{Eval, Fault, Mark};
use crate::notation::text::excerpt;
use crate::review::{Evaluation, ReviewedMove};
use crate::rules::Position;

#[derive(Default)]
pub(super) struct Finding {
    /// The score after the move.
    pub eval: Option<Eval>,
    pub fault: Option<Fault>,
}

impl Finding {
    /// What was found about a move that was played in `position`.
    pub fn new(reviewed: &ReviewedMove, position: &Position) -> Self {
        Self {
            eval: Some(reviewed.after.into()),
            fault: reviewed.annotation.map(|annotation| annotation.fault(position)),
        }
    }

    /// Returns `None` if nothing was found.
    pub fn view(&self, position: &Position) -> Option<FindingView> {
        let fault = self.fault.as_ref().and_then(|fault| FaultView::new(fault, position));
        if self.eval.is_none() && fault.is_none() {
            return None;
        }
        Some(FindingView {
            eval: self.eval.map(|eval| eval.to_string()),
            score: self.eval.map(|eval| Evaluation::from(eval).into()),
            fault,
        })
    }
}

/// A finding as the page shows it.
#[derive(Serialize)]
pub(super) struct FindingView {
    #[serde(skip_serializing_if = "Option::is_none")]
    eval: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<ScoreView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FaultView>,
}

/// How bad a move was, and the better move with its score.
#[derive(Serialize)]
struct FaultView {
    mark: String,
    uci: String,
    san: String,
    eval: String,
    score: ScoreView,
}

impl FaultView {
    fn new(fault: &Fault, position: &Position) -> Option<Self> {
        let better = fault.better_move(position)?;
        Some(Self {
            mark: fault.mark.to_string(),
            uci: better.to_string(),
            san: position.san_unchecked(better),
            eval: fault.better_eval.to_string(),
            score: Evaluation::from(fault.better_eval).into(),
        })
    }
}

/// A finding as the page stores it and gives it back. Scores are spelled as in `[%eval]`.
#[derive(Default, Deserialize)]
pub(super) struct GivenFinding {
    eval: Option<String>,
    fault: Option<GivenFault>,
}

#[derive(Deserialize)]
struct GivenFault {
    mark: String,
    san: String,
    eval: String,
}

impl GivenFinding {
    pub fn check(self) -> Result<Finding, Refusal> {
        Ok(Finding {
            eval: self.eval.as_deref().map(parse_eval).transpose()?,
            fault: self.fault.map(GivenFault::check).transpose()?,
        })
    }
}

impl GivenFault {
    fn check(self) -> Result<Fault, Refusal> {
        let Some(mark) = Mark::parse(&self.mark) else {
            return refuse(format_args!("{} is not a review's mark", excerpt(&self.mark)));
        };
        Ok(Fault { mark, better_san: self.san, better_eval: parse_eval(&self.eval)? })
    }
}

fn parse_eval(text: &str) -> Result<Eval, Refusal> {
    Eval::parse(text).map_or_else(|| refuse(format_args!("{} is not a score", excerpt(text))), Ok)
}
