//! A score together with the side that it belongs to, and how it is shown to people.

use std::fmt;

use crate::eval::Wdl;
use crate::notation::pgn::Eval;
use crate::rules::{Color, GameResult, Outcome, Score};
use crate::search::{Bound, Line};

/// A score, and the side whose score it is. It prints from White's side, as an [`Eval`] does: `0.35`, `#3` or `#-2`.
///
/// ```
/// use crossroads::review::Evaluation;
/// use crossroads::{Color, Score};
///
/// let evaluation = Evaluation { score: Score::Centipawns(-35), side: Color::Black };
/// assert_eq!(evaluation.signed(), "+0.35");
/// assert!(evaluation.chances(Color::White) > evaluation.chances(Color::Black));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Evaluation {
    /// The score for `side`.
    pub score: Score,
    /// The side whose score it is, which is usually the side to move.
    pub side: Color,
}

impl Evaluation {
    /// The points that `side` can expect, in thousandths.
    pub fn chances(self, side: Color) -> u32 {
        let Wdl { win, draw, loss } = self.score.wdl();
        let wins = if side == self.side { win } else { loss };
        wins + draw / 2
    }

    /// The score as it prints, but with a plus sign where White is better. A game that is won gives its result.
    pub fn signed(self) -> String {
        match Eval::from(self) {
            Eval::Win { winner, moves: 0 } => GameResult::Win(winner).to_string(),
            Eval::Centipawns(1..) => format!("+{self}"),
            _ => self.to_string(),
        }
    }

    /// The [signed](Self::signed) score of a line that was searched with `side` to move. An estimate that is only a
    /// bound has `≥` or `≤` before it.
    pub fn text_of(line: &Line, side: Color) -> String {
        let text = Self { score: line.score, side }.signed();
        if !matches!(line.score, Score::Centipawns(_)) {
            return text;
        }
        // The score is shown from White's side, so Red's bounds turn round.
        match (line.bound, side) {
            (Bound::Exact, _) => text,
            (Bound::Lower, Color::White) | (Bound::Upper, Color::Black) => format!("≥{text}"),
            _ => format!("≤{text}"),
        }
    }
}

impl From<Outcome> for Evaluation {
    fn from(outcome: Outcome) -> Self {
        match outcome.winner {
            Some(side) => Self { score: Score::WinIn(0), side },
            None => Self { score: Score::Centipawns(0), side: Color::White },
        }
    }
}

impl From<Eval> for Evaluation {
    fn from(eval: Eval) -> Self {
        match eval {
            Eval::Centipawns(centipawns) => Self { score: Score::Centipawns(centipawns), side: Color::White },
            Eval::Win { winner, moves } => Self { score: Score::WinIn(moves.saturating_mul(2)), side: winner },
        }
    }
}

impl From<Evaluation> for Eval {
    fn from(Evaluation { score, side }: Evaluation) -> Self {
        match score {
            Score::Centipawns(centipawns) if side == Color::White => Self::Centipawns(centipawns),
            Score::Centipawns(centipawns) => Self::Centipawns(-centipawns),
            Score::WinIn(plies) => Self::Win { winner: side, moves: plies.div_ceil(2) },
            Score::LossIn(plies) => Self::Win { winner: !side, moves: plies.div_ceil(2) },
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Eval::from(*self).fmt(f)
    }
}
