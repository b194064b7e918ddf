//! Scores and endings, as the page shows them.

use serde::Serialize;

use crate::notation::pgn::Record;
use crate::notation::prose;
use crate::results::Termination;
use crate::review::Evaluation;
use crate::rules::{Color, GameResult, Outcome};

/// A score from White's side.
#[derive(Serialize)]
pub(super) struct ScoreView {
    /// `+0.35`, `#3` or `#-2`, or the result once the game is over.
    pub text: String,
    /// The points that White can expect, in thousandths.
    pub chances: u32,
}

impl From<Evaluation> for ScoreView {
    fn from(evaluation: Evaluation) -> Self {
        Self { text: evaluation.signed(), chances: evaluation.chances(Color::White) }
    }
}

/// How a game ended.
#[derive(Serialize)]
pub(super) struct Verdict {
    result: String,
    /// A word or two, such as `race` or `time forfeit`.
    ending: String,
    /// A sentence that announces the result and its reason.
    text: String,
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self { result: outcome.result().into(), ending: outcome.ending.to_string(), text: prose::announcement(outcome) }
    }
}

impl Verdict {
    /// The result that a record states, with the reason that its `Termination` tag gives. `by_the_rules` is how its
    /// last move ends the game, if it does.
    pub fn stated(record: &Record, by_the_rules: Option<Outcome>) -> Option<Self> {
        let result = record.result?;
        if let Some(outcome) = by_the_rules {
            return Some(if result == outcome.into() { outcome.into() } else { Self::disputed(result, outcome) });
        }
        let termination = Termination::stated(record);
        let text = match (result, termination) {
            (GameResult::Draw, Termination::Adjudication) => "a draw, by adjudication".into(),
            (GameResult::Draw, _) => "a draw".into(),
            (GameResult::Win(winner), Termination::Resignation) => format!("{winner} wins, as {} resigns", !winner),
            (GameResult::Win(winner), Termination::Time) => format!("{winner} wins, as {} is out of time", !winner),
            (GameResult::Win(winner), Termination::Unknown) => format!("{winner} wins"),
            (GameResult::Win(winner), Termination::Adjudication) => format!("{winner} wins by adjudication"),
            (GameResult::Win(winner), _) => format!("{winner} wins, as {} forfeits: {termination}", !winner),
        };
        Some(Self { result: result.to_string(), ending: termination.to_string(), text: format!("{result}: {text}.") })
    }

    /// A result that contradicts the rules. No reason is made up for it.
    fn disputed(result: GameResult, outcome: Outcome) -> Self {
        Self {
            result: result.to_string(),
            ending: "against the rules".into(),
            text: format!("{result} is recorded, but the rules give {}", prose::announcement(outcome)),
        }
    }
}
