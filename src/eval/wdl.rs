//! What a score means for the result of the game: a logistic model, fitted to self-play as `docs/training.md` says.

use super::Value;
use crate::types::Score;

/// The value at which a win is as likely as not. It is small because draws are rare.
const EVEN_CHANCE: Value = 30;
/// The value that multiplies the odds of a win by e, which is what 100 centipawns mean.
const SPREAD: Value = 138;

/// A value as it is shown.
pub fn centipawns(value: Value) -> i32 {
    value * 100 / SPREAD
}

/// The inverse of [`centipawns`], but for rounding.
pub fn from_centipawns(centipawns: i32) -> Value {
    centipawns.saturating_mul(SPREAD) / 100
}

/// The chances of a win, a draw and a loss, per mille.
pub fn wdl(score: Score) -> [u32; 3] {
    let win_chance =
        |value: Value| (1000.0 / (1.0 + (f64::from(EVEN_CHANCE - value) / f64::from(SPREAD)).exp())) as u32;
    match score {
        Score::WinIn(_) => [1000, 0, 0],
        Score::LossIn(_) => [0, 0, 1000],
        // The search reports zero only for a line that ends in the draw.
        Score::Centipawns(0) => [0, 1000, 0],
        Score::Centipawns(centipawns) => {
            let value = from_centipawns(centipawns);
            let (win, loss) = (win_chance(value), win_chance(-value));
            [win, 1000 - win - loss, loss]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_centipawns_multiply_the_odds_by_e() {
        let odds = |centipawns| {
            let [win, draw, loss] = wdl(Score::Centipawns(centipawns));
            assert_eq!(wdl(Score::Centipawns(-centipawns)), [loss, draw, win]);
            f64::from(win) / f64::from(draw + loss)
        };
        assert!((odds(150) / odds(50) - std::f64::consts::E).abs() < 0.1);
        assert_eq!(wdl(Score::Centipawns(i32::MAX)), [1000, 0, 0]);
    }
}
