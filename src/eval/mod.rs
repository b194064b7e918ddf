//! Static evaluation: what a position is worth to the side to move, without looking ahead.

pub mod classical;
mod explain;
pub mod nnue;
mod race;
mod side;
mod value;
pub mod wdl;

pub use explain::explain;
pub use nnue::{Network, NetworkError};
pub use value::{MAX_EVAL, Value};
pub use wdl::Wdl;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn neither_evaluation_knows_one_colour_from_the_other() {
        let (network, mut rng) = (Network::embedded(), fastrand::Rng::with_seed(5));
        let values = |position: &Position| {
            (classical::evaluate(position), nnue::Accumulators::new(&network).evaluate(position, 0))
        };
        for _ in 0..30 {
            let mut position = Position::default();
            for _ in 0..150 {
                assert_eq!(values(&position), values(&position.flipped()), "{position}");
                let Some(&mv) = rng.choice(position.legal_moves().iter()) else { break };
                position.play_unchecked(mv);
            }
        }
    }

    #[test]
    fn the_move_decides_a_level_race() {
        for fen in ["6/6/6/k5/5K/6/6/6 w", "6/6/6/k5/5K/6/6/6 b"] {
            assert!(classical::evaluate(&fen.parse().unwrap()) > 300, "{fen}");
        }
    }
}
