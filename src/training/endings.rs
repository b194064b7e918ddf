//! Level endings from earlier games, for later ones to start from.
//!
//! Most games are decided while the board is still full, so few of their endings teach anything.

use std::ops::RangeInclusive;

use super::sample::MAX_PIECES;
use crate::eval::Value;
use crate::rules::Position;

/// The pieces on the board in a position that is kept.
const PIECES: RangeInclusive<usize> = 6..=18;
/// The largest value of a position that is level.
const LEVEL: Value = 300;
/// The positions kept for each number of pieces.
const KEPT: usize = 64;

/// By their number of pieces, so that the rare small ones are drawn as often as the rest.
#[derive(Default)]
pub struct Endings {
    by_pieces: [Vec<Position>; MAX_PIECES + 1],
    /// Only a position with fewer pieces is taken from the game in progress, or a long draw would crowd out all else.
    fewest: usize,
}

impl Endings {
    pub fn begin_game(&mut self, start: &Position) {
        self.fewest = start.occupied().len() as usize;
    }

    /// Takes note of a quiet position of the game in progress.
    pub fn offer(&mut self, position: &Position, value: Value, rng: &mut fastrand::Rng) {
        let pieces = position.occupied().len() as usize;
        if pieces < self.fewest && PIECES.contains(&pieces) && value.abs() <= LEVEL {
            let kept = &mut self.by_pieces[pieces];
            if kept.len() == KEPT {
                kept.swap_remove(rng.usize(..KEPT));
            }
            kept.push(position.clone());
            self.fewest = pieces;
        }
    }

    pub fn draw(&self, rng: &mut fastrand::Rng) -> Option<Position> {
        let kept = &self.by_pieces[rng.usize(PIECES)];
        rng.choice(kept).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_gives_one_level_position_for_each_number_of_pieces() {
        let (mut endings, mut rng) = (Endings::default(), fastrand::Rng::with_seed(1));
        endings.begin_game(&Position::default());
        for (fen, value) in [
            ("k5/ppp3/6/6/6/6/PPP3/K5 w", 900),
            ("k5/ppp3/6/6/6/6/PP4/K5 w", -50),
            ("1k4/ppp3/6/6/6/6/PP4/K5 w", 0),
            ("k5/6/6/6/6/6/P5/K5 w", 0),
        ] {
            endings.offer(&fen.parse().unwrap(), value, &mut rng);
        }
        let drawn: Vec<_> = (0..200).filter_map(|_| endings.draw(&mut rng)).collect();
        assert!(!drawn.is_empty());
        assert!(drawn.iter().all(|position| *position == "k5/ppp3/6/6/6/6/PP4/K5 w".parse().unwrap()));
    }
}
