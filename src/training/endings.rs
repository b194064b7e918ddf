//! A pool of balanced endings from earlier games of self-play, for later games to start from.
//!
//! Most games are decided while the board is still full, so few of their endings teach anything.

use std::ops::RangeInclusive;

use super::sample::MAX_PIECES;
use crate::eval::Value;
use crate::rules::Position;

/// A position is kept only if the number of pieces on the board is in this range.
const PIECES: RangeInclusive<usize> = 6..=18;
/// A position is balanced if neither side leads by more than this value.
const BALANCED: Value = 300;
/// This many positions are kept for each number of pieces.
const KEPT: usize = 64;

/// The endings are grouped by their number of pieces, so that the rare small ones are picked as often as the rest.
#[derive(Default)]
pub struct Endings {
    by_pieces: [Vec<Position>; MAX_PIECES + 1],
    /// The game in progress can add only a position with fewer pieces than this. Otherwise one long draw would crowd
    /// out everything else.
    piece_limit: usize,
}

impl Endings {
    pub fn begin_game(&mut self, start: &Position) {
        self.piece_limit = start.occupied().len() as usize;
    }

    /// Offers a quiet position of the game in progress, which is kept if it is a balanced ending.
    pub fn offer(&mut self, position: &Position, value: Value, rng: &mut fastrand::Rng) {
        let pieces = position.occupied().len() as usize;
        if pieces < self.piece_limit && PIECES.contains(&pieces) && value.abs() <= BALANCED {
            let kept = &mut self.by_pieces[pieces];
            if kept.len() == KEPT {
                kept.swap_remove(rng.usize(..KEPT));
            }
            kept.push(position.clone());
            self.piece_limit = pieces;
        }
    }

    /// Picks a number of pieces at random, and then an ending with that many, if there is one.
    pub fn pick(&self, rng: &mut fastrand::Rng) -> Option<Position> {
        let kept = &self.by_pieces[rng.usize(PIECES)];
        rng.choice(kept).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_gives_one_level_position_for_each_number_of_pieces() {
        let mut endings = Endings::default();
        let mut rng = fastrand::Rng::with_seed(1);
        endings.begin_game(&Position::default());
        for (fen, value) in [
            ("k5/ppp3/6/6/6/6/PPP3/K5 w", 900),
            ("k5/ppp3/6/6/6/6/PP4/K5 w", -50),
            ("1k4/ppp3/6/6/6/6/PP4/K5 w", 0),
            ("k5/6/6/6/6/6/P5/K5 w", 0),
        ] {
            endings.offer(&fen.parse().unwrap(), value, &mut rng);
        }
        let picked: Vec<_> = (0..200).filter_map(|_| endings.pick(&mut rng)).collect();
        assert!(!picked.is_empty());
        assert!(picked.iter().all(|position| *position == "k5/ppp3/6/6/6/6/PP4/K5 w".parse().unwrap()));
    }
}
