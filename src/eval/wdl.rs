//! What a score means for the result of the game.

use crate::types::Score;

/// The centipawns at which a win is as likely as not.
const EVEN_CHANCE: f64 = 5.0;
/// The centipawns that multiply the odds of a win by e.
const SPREAD: f64 = 200.0;

/// The chances of a win, a draw and a loss, per mille.
pub fn wdl(score: Score) -> [u32; 3] {
    let win_chance = |centipawns: f64| (1000.0 / (1.0 + ((EVEN_CHANCE - centipawns) / SPREAD).exp())) as u32;
    match score {
        Score::WinIn(_) => [1000, 0, 0],
        Score::LossIn(_) => [0, 0, 1000],
        // The search reports zero only for a line that ends in the draw.
        Score::Centipawns(0) => [0, 1000, 0],
        Score::Centipawns(centipawns) => {
            let (win, loss) = (win_chance(centipawns.into()), win_chance(-f64::from(centipawns)));
            [win, 1000 - win - loss, loss]
        }
    }
}
