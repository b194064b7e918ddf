//! Static evaluation: what a position is worth to the side to move, without looking ahead.
//!
//! The engine evaluates with a [neural network](nnue) by default, and can use [explicit terms](classical) instead.
//! [`wdl`] converts either one's values to centipawns and to winning chances. The policy, a small network that ranks
//! quiet moves for the search, is here too.
//!
//! Both evaluations use a few words of their own:
//!
//! - *Infantry* is the pawns and the soldiers.
//! - An *officer* is any other piece but the king: a horse, knight, bishop, cannon, chariot or queen.
//! - A king's *goal* is the far rank, and the *race* is the contest to get there first.
//! - A king's *road* is the way that it could walk towards its goal if no other piece moved.

pub mod classical;
mod explain;
pub mod nnue;
pub(crate) mod policy;
mod race;
mod side;
mod value;
pub mod wdl;

pub(crate) use explain::explain;
pub use nnue::{Network, NetworkError};
pub(crate) use value::MAX_EVAL;
pub use value::Value;
pub use wdl::Wdl;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn neither_evaluation_knows_one_colour_from_the_other() {
        let network = Network::embedded();
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..30 {
            let mut position = Position::default();
            for _ in 0..150 {
                let flipped = position.flipped();
                assert_eq!(classical::evaluate(&position), classical::evaluate(&flipped), "{position}");
                assert_eq!(network.value(&position), network.value(&flipped), "{position}");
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
