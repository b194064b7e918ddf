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
    /// The games that were played in pairs, but are in none here, because the other game was a copy from another pair.
    pub widowed_games: u64,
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

    /// The share of the points, from 0 to 1. It is NaN if there are no games.
    pub fn score(&self) -> f64 {
        self.points() / self.played() as f64
    }

    /// The number of games that are in no pair.
    pub fn unpaired_games(&self) -> u64 {
        self.played() - 2 * Sample(&self.pairs).size()
    }

    /// Whether at least half of the games were played in pairs.
    pub fn is_paired(&self) -> bool {
        let games_in_pairs = 2 * Sample(&self.pairs).size() + self.widowed_games;
        2 * games_in_pairs >= self.played()
    }

    /// The counts to estimate Elo from. Pairs cancel the luck of the opening, so they are used if there are enough.
    pub fn sample(&self) -> Sample<'_> {
        Sample(if self.is_paired() { &self.pairs } else { &self.games })
    }

    /// Counts a pair of games, each of which is already counted alone.
    pub(super) fn add_pair(&mut self, [first, second]: [usize; 2]) {
        self.pairs[first + second] += 1;
        self.paired_games[first] += 1;
        self.paired_games[second] += 1;
    }
}
