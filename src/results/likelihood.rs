//! The mathematics of the sequential test: the distribution of results that each hypothesis stands for.
//!
//! Counts and distributions have one number for each result, from the worst to the best.

use super::counts::{DRAW, LOSS, WIN};
use super::sample::{Moments, expected_score, scores};

/// Halvings of the interval in which the Lagrange multiplier lies. This many exhaust the precision of an `f64`.
const BISECTIONS: usize = 60;
/// How often the fit for normalized Elo is refined.
const REFINEMENTS: usize = 12;

/// The log-likelihood ratio of `counts` between two distributions that have the same total.
pub(super) fn log_likelihood_ratio(counts: &[f64], h0: &[f64], h1: &[f64]) -> f64 {
    (0..counts.len()).map(|result| counts[result] * (h1[result] / h0[result]).ln()).sum()
}

/// The likeliest distribution for `counts` among those whose mean score is `mean`.
pub(super) fn fit_to_mean(counts: &[f64], mean: f64) -> Vec<f64> {
    let deviations: Vec<_> = scores(counts.len()).iter().map(|score| score - mean).collect();
    fit_to_zero_mean(counts, &deviations)
}

/// The likeliest distribution for `counts` among those whose mean score is `t_value` standard deviations above a half.
pub(super) fn fit_to_t_value(counts: &[f64], t_value: f64) -> Vec<f64> {
    // The condition involves the answer's own standard deviation, so it is linearized around ever better guesses.
    let scores = scores(counts.len());
    let mut guess = vec![1.0; counts.len()];
    for _ in 0..REFINEMENTS {
        let Moments { mean, variance } = Moments::of(&guess);
        let spread = |score: f64| variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0;
        let deviations: Vec<_> = scores.iter().map(|&score| score - 0.5 - t_value * spread(score)).collect();
        guess = fit_to_zero_mean(counts, &deviations);
    }
    guess
}

/// The likeliest distribution for `counts` among those under which `deviations` average zero.
///
/// Each of its weights is `count / (1 + multiplier * deviation)`, for a Lagrange multiplier that is found by bisection.
fn fit_to_zero_mean(counts: &[f64], deviations: &[f64]) -> Vec<f64> {
    let weights = |multiplier: f64| {
        counts.iter().zip(deviations).map(move |(count, deviation)| count / (1.0 + multiplier * deviation))
    };
    // Between these two multipliers, every weight is positive.
    let mut low = -1.0 / deviations.iter().copied().fold(0.0, f64::max);
    let mut high = -1.0 / deviations.iter().copied().fold(0.0, f64::min);
    for _ in 0..BISECTIONS {
        let middle = low.midpoint(high);
        let total: f64 = weights(middle).zip(deviations).map(|(weight, deviation)| weight * deviation).sum();
        if total > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    weights(low.midpoint(high)).collect()
}

/// The model of BayesElo, in which a player wins a game only by overcoming a handicap, the draw Elo.
pub(super) struct BayesElo {
    draw_elo: f64,
}

impl BayesElo {
    /// The model that gives these losses, draws and wins.
    pub fn fitted_to(counts: &[f64]) -> Self {
        let games: f64 = counts.iter().sum();
        let odds_against = |count: f64| games / count - 1.0;
        Self { draw_elo: 200.0 * (odds_against(counts[LOSS]) * odds_against(counts[WIN])).log10() }
    }

    /// The chances of a loss, a draw and a win for a player who is `bayes_elo` ahead.
    pub fn chances(&self, bayes_elo: f64) -> [f64; 3] {
        let loss = expected_score(-bayes_elo - self.draw_elo);
        let win = expected_score(bayes_elo - self.draw_elo);
        [loss, 1.0 - loss - win, win]
    }

    /// That player's mean score.
    pub fn mean_score(&self, bayes_elo: f64) -> f64 {
        let chances = self.chances(bayes_elo);
        chances[WIN] + chances[DRAW] / 2.0
    }

    /// The logistic Elo that one BayesElo is worth between nearly equal players.
    pub fn scale(&self) -> f64 {
        4.0 * expected_score(self.draw_elo) * expected_score(-self.draw_elo)
    }
}
