//! A knockout. Its games are played one at a time, so that each follows from the results before it.

use super::schedule::{Fixture, Rotation, Schedule};
use crate::rules::{ByColor, Color, GameResult};

/// Where a knockout stands.
pub enum Stage {
    Next(Fixture),
    Won(usize),
}

impl Schedule {
    /// The stage after `results`. The first `seeds` players meet as late as can be, and `seed` draws the others.
    pub fn knockout_stage(&self, seeds: usize, seed: u64, mut results: impl Iterator<Item = GameResult>) -> Stage {
        let mut ranking: Vec<_> = (0..=self.encounters.len()).collect();
        let seeds = seeds.min(ranking.len());
        fastrand::Rng::with_seed(seed).shuffle(&mut ranking[seeds..]);
        let mut field: Vec<_> = bracket(ranking.len()).iter().map(|&rank| ranking.get(rank).copied()).collect();
        let (mut index, mut round, mut pairs, mut openings) = (0, 0, 0, 0);
        while field.len() > 1 {
            let mut winners = Vec::new();
            for encounter in field.chunks(2) {
                let &[Some(first), Some(second)] = encounter else {
                    winners.push(encounter[0].or(encounter[1]));
                    continue;
                };
                let (mut points, mut played) = ([0; 2], 0);
                while !self.is_decided(points, played) {
                    let white = usize::from(self.reverse != (self.swap && played % 2 == 1));
                    let repeats = if let Rotation::Repeats(times) = self.rotation { times } else { u32::MAX };
                    (pairs, openings) =
                        (pairs + u64::from(played % 2 == 0), openings + u64::from(played % repeats == 0));
                    let Some(result) = results.next() else {
                        let opening = if self.rotation == Rotation::Round { round } else { openings - 1 };
                        let players = ByColor(if white == 0 { [first, second] } else { [second, first] });
                        return Stage::Next(Fixture { index, round, pair: pairs - 1, opening, players });
                    };
                    match result {
                        GameResult::Win(winner) => points[white ^ usize::from(winner == Color::Black)] += 2,
                        GameResult::Draw => points = points.map(|points| points + 1),
                    }
                    (index, played) = (index + 1, played + 1);
                }
                winners.push(Some(if points[0] > points[1] { first } else { second }));
            }
            (field, round) = (winners, round + 1);
        }
        Stage::Won(field[0].unwrap_or_default())
    }

    /// An encounter ends once a player has over half of its games' points. A tie is played on, in pairs if they are even.
    fn is_decided(&self, [first, second]: [u32; 2], played: u32) -> bool {
        let lead = first.abs_diff(second);
        first.max(second) > self.games && lead > 0 && (lead > 2 || self.games % 2 == 1 || played.is_multiple_of(2))
    }
}

/// The ranks in the order of the first round. Those past the last player are byes, and so fall to the best.
fn bracket(players: usize) -> Vec<usize> {
    let mut ranks = vec![0];
    while ranks.len() < players {
        let last = 2 * ranks.len() - 1;
        ranks = ranks.iter().flat_map(|&rank| [rank, last - rank]).collect();
    }
    ranks
}
