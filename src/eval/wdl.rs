//! What a score means for the result of the game: a logistic model, which `crossroads fit wdl` fits to self-play.

use super::Value;
use crate::rules::Score;

/// The chance of a win as a logistic function of the value.
///
/// The chance of a loss is the chance of a win at the opposite value, and the rest is the chance of a draw.
///
/// ```
/// use crossroads::eval::wdl::Model;
///
/// let model = Model::SHIPPED;
/// assert_eq!(model.win_chance(model.even_chance), 0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    /// The value at which a win is as likely as not. It is small because draws are rare.
    pub even_chance: Value,
    /// The value that multiplies the odds of a win by e, which is what 100 centipawns mean.
    pub spread: Value,
}

impl Model {
    /// The model that the engine uses.
    pub const SHIPPED: Self = Self { even_chance: 33, spread: 123 };

    /// The chance, from 0 to 1, that the side with this value wins.
    pub fn win_chance(self, value: Value) -> f64 {
        1.0 / (1.0 + (f64::from(self.even_chance - value) / f64::from(self.spread)).exp())
    }
}

/// Converts a value to centipawns, the unit in which it is shown.
fn centipawns(value: Value) -> i32 {
    value * 100 / Model::SHIPPED.spread
}

/// The inverse of [`centipawns`], apart from rounding.
pub(crate) fn from_centipawns(centipawns: i32) -> Value {
    centipawns.saturating_mul(Model::SHIPPED.spread) / 100
}

/// The chances of each result for the side that a score belongs to, per mille. They add up to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wdl {
    /// The chance of a win.
    pub win: u32,
    /// The chance of a draw.
    pub draw: u32,
    /// The chance of a loss.
    pub loss: u32,
}

impl Score {
    /// The chances that this score stands for, as measured in the engine's games against itself.
    ///
    /// ```
    /// use crossroads::Score;
    ///
    /// assert_eq!(Score::WinIn(3).wdl().win, 1000);
    /// assert!(Score::Centipawns(100).wdl().win > 600);
    /// ```
    pub fn wdl(self) -> Wdl {
        match self {
            Self::WinIn(_) => Wdl { win: 1000, draw: 0, loss: 0 },
            Self::LossIn(_) => Wdl { win: 0, draw: 0, loss: 1000 },
            // The search reports zero only for a line that ends in a draw.
            Self::Centipawns(0) => Wdl { win: 0, draw: 1000, loss: 0 },
            Self::Centipawns(centipawns) => {
                let per_mille = |value| (1000.0 * Model::SHIPPED.win_chance(value)) as u32;
                let value = from_centipawns(centipawns);
                let win = per_mille(value);
                let loss = per_mille(-value);
                Wdl { win, draw: 1000 - win - loss, loss }
            }
        }
    }
}

/// Converts a value that is not a proven result to a score.
///
/// GUIs and match runners take a score of zero as a claim that the game is drawn, so an estimate is never zero.
pub(crate) fn estimate(value: Value) -> Score {
    match centipawns(value) {
        0 => Score::Centipawns(1),
        centipawns => Score::Centipawns(centipawns),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_centipawns_multiply_the_odds_by_e() {
        let odds = |centipawns| {
            let Wdl { win, draw, loss } = Score::Centipawns(centipawns).wdl();
            assert_eq!(Score::Centipawns(-centipawns).wdl(), Wdl { win: loss, draw, loss: win });
            f64::from(win) / f64::from(draw + loss)
        };
        assert!((odds(150) / odds(50) - std::f64::consts::E).abs() < 0.1);
        assert_eq!(Score::Centipawns(i32::MAX).wdl(), Wdl { win: 1000, draw: 0, loss: 0 });
    }
}
