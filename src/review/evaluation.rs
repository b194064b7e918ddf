use std::fmt;

use crate::eval::Wdl;
use crate::rules::{Color, GameResult, Outcome, Score};
use crate::search::{Bound, Line};

/// A score that knows whose it is. It prints from White's side, as `[%eval]` wants it: `0.35`, `#3` or `#-2`.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub score: Score,
    pub side: Color,
}

impl Evaluation {
    /// The points that `side` can expect, per mille.
    pub fn chances(self, side: Color) -> u32 {
        let Wdl { win, draw, loss } = self.score.wdl();
        draw / 2 + if side == self.side { win } else { loss }
    }

    /// As it prints, but with a plus where White is better, and the result once the game is won.
    pub fn signed(self) -> String {
        match self.score {
            Score::WinIn(0) => GameResult::Win(self.side).to_string(),
            Score::LossIn(0) => GameResult::Win(!self.side).to_string(),
            Score::Centipawns(own) if own != 0 && (own > 0) == (self.side == Color::White) => format!("+{self}"),
            _ => self.to_string(),
        }
    }

    /// A line's score, [signed](Self::signed), after `≥` or `≤` if the search has only a bound on an estimate.
    pub fn text_of(line: &Line, side: Color) -> String {
        let sign = match (line.score, line.bound, side) {
            (Score::WinIn(_) | Score::LossIn(_), ..) | (_, Bound::Exact, _) => "",
            (_, Bound::Lower, Color::White) | (_, Bound::Upper, Color::Black) => "≥",
            _ => "≤",
        };
        format!("{sign}{}", Self { score: line.score, side }.signed())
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

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (winner, plies) = match self.score {
            Score::Centipawns(own) => {
                let centipawns = if self.side == Color::White { own } else { -own };
                return write!(f, "{:.2}", f64::from(centipawns) / 100.0);
            }
            Score::WinIn(plies) => (self.side, plies),
            Score::LossIn(plies) => (!self.side, plies),
        };
        write!(f, "#{}{}", if winner == Color::White { "" } else { "-" }, plies.div_ceil(2))
    }
}
