//! How often a player got each result, in single games and in pairs of games.

use super::sample::Sample;

// A game's result for one player, in half points. These are the indices of the counts of games.
pub(super) const LOSS: usize = 0;
pub(super) const DRAW: usize = 1;
pub(super) const WIN: usize = 2;

/// One player's results. Each array is indexed by the half points scored.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResultCounts {
    /// The losses, draws and wins.
    pub games: [u64; 3],
    /// The pentanomial counts, from two losses to two wins. A pair is two games from one opening, one with each colour.
    pub pairs: [u64; 5],
    /// The losses, draws and wins in those pairs alone.
    pub paired_games: [u64; 3],
}

impl ResultCounts {
    /// The number of games.
    pub fn played(&self) -> u64 {
        self.games.iter().sum()
    }

    /// A point for each win, and half a point for each draw.
    pub fn points(&self) -> f64 {
        self.games[WIN] as f64 + self.games[DRAW] as f64 / 2.0
    }

    /// Whether at least half of the games are in pairs.
    pub fn is_paired(&self) -> bool {
        let games_in_pairs = 2 * Sample(&self.pairs).size();
        2 * games_in_pairs >= self.played()
    }

    /// The counts to estimate Elo from. Pairs cancel the luck of the opening, so they are used if there are enough.
    pub fn sample(&self) -> Sample<'_> {
        Sample(if self.is_paired() { &self.pairs } else { &self.games })
    }

    /// Counts a game. If it completes a pair, `partner_half_points` is the player's result in the other game.
    pub(super) fn add(&mut self, half_points: usize, partner_half_points: Option<usize>) {
        self.games[half_points] += 1;
        if let Some(partner_half_points) = partner_half_points {
            self.pairs[half_points + partner_half_points] += 1;
            self.paired_games[half_points] += 1;
            self.paired_games[partner_half_points] += 1;
        }
    }
}
