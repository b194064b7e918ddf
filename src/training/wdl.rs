//! Fits the model of winning chances to the results of self-play.

use std::collections::BTreeMap;

use super::sample::Sample;
use crate::eval::Value;
use crate::eval::wdl::Model;

/// A value this large is a proven result or as good as one, so it says nothing about the model.
const DECIDED: Value = 2000;
/// The least chance that is given to any result, which keeps its logarithm finite.
const MIN_CHANCE: f64 = 1e-12;

/// How the games ended from the positions with one value.
#[derive(Default)]
struct Tally {
    losses: u64,
    draws: u64,
    wins: u64,
}

/// The results of games, counted by the value that the search gave to each of their positions.
#[derive(Default)]
pub struct Results {
    by_value: BTreeMap<Value, Tally>,
}

impl Results {
    /// Counts the samples, except leaves and positions that were already decided.
    pub fn add(&mut self, samples: &[Sample]) {
        for sample in samples {
            let value = Value::from(sample.score());
            if sample.is_leaf() || value.abs() >= DECIDED {
                continue;
            }
            let tally = self.by_value.entry(value).or_default();
            match sample.result() {
                0.0 => tally.losses += 1,
                0.5 => tally.draws += 1,
                _ => tally.wins += 1,
            }
        }
    }

    /// The number of positions counted.
    pub fn positions(&self) -> u64 {
        self.by_value.values().map(|tally| tally.losses + tally.draws + tally.wins).sum()
    }

    /// The model under which these results are likeliest. The likelihood has one peak, so hill climbing finds it.
    pub fn fit(&self) -> Model {
        let mut model = Model::SHIPPED;
        loop {
            let next = self.likeliest_near(model);
            if self.log_likelihood(next) <= self.log_likelihood(model) {
                return model;
            }
            model = next;
        }
    }

    /// The likeliest of the valid models whose constants differ from those of `center` by at most one.
    fn likeliest_near(&self, center: Model) -> Model {
        let mut best = center;
        let mut best_likelihood = f64::NEG_INFINITY;
        for even_chance in (center.even_chance - 1).max(1)..=center.even_chance + 1 {
            for spread in (center.spread - 1).max(1)..=(center.spread + 1).min(DECIDED - 1) {
                let model = Model { even_chance, spread };
                let likelihood = self.log_likelihood(model);
                if likelihood >= best_likelihood {
                    best = model;
                    best_likelihood = likelihood;
                }
            }
        }
        best
    }

    fn log_likelihood(&self, model: Model) -> f64 {
        let term = |count: u64, chance: f64| count as f64 * chance.max(MIN_CHANCE).ln();
        let mut total = 0.0;
        for (&value, tally) in &self.by_value {
            let loss = model.win_chance(-value);
            let win = model.win_chance(value);
            total += term(tally.losses, loss) + term(tally.draws, 1.0 - win - loss) + term(tally.wins, win);
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_that_made_the_results_is_found() {
        let model = Model { even_chance: 55, spread: 210 };
        let games = |chance: f64| (1e6 * chance) as u64;
        let mut results = Results::default();
        for value in (-900..900).step_by(20) {
            let loss = model.win_chance(-value);
            let win = model.win_chance(value);
            let tally = Tally { losses: games(loss), draws: games(1.0 - win - loss), wins: games(win) };
            results.by_value.insert(value, tally);
        }
        assert_eq!(results.fit(), model);
    }
}
