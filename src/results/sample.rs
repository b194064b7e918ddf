//! Elo and its uncertainty, from counts of results.

use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;

/// Half the width of a 95% interval, in standard errors.
const Z_95: f64 = 1.959_963_984_540_054;

/// How often each result occurred, from the worst to the best: three counts for games, five for pairs of games.
///
/// ```
/// use crossroads::results::Sample;
///
/// let pairs = Sample(&[50, 287, 610, 387, 73]);
/// assert_eq!(pairs.elo().to_string(), "18.04 +/- 8.23");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a>(pub &'a [u64]);

/// An estimate with its uncertainty. It prints as `18.04 +/- 8.23`.
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// Half the width of the confidence interval, if the sample can bound it.
    pub margin: Option<f64>,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.margin {
            Some(margin) => write!(f, "{:.2} +/- {margin:.2}", self.value),
            None => write!(f, "{:.2} +/- n/a", self.value),
        }
    }
}

/// The mean and the variance of a score.
pub(super) struct Moments {
    pub mean: f64,
    pub variance: f64,
}

impl Moments {
    /// `weights` has one weight for each result, from the worst to the best. They need not add up to one.
    pub fn of(weights: &[f64]) -> Self {
        let scores = scores(weights.len());
        let weighted = || scores.iter().zip(weights);
        let total: f64 = weights.iter().sum();
        let mean = weighted().map(|(score, weight)| score * weight).sum::<f64>() / total;
        let variance = weighted().map(|(score, weight)| (score - mean).powi(2) * weight).sum::<f64>() / total;
        Self { mean, variance }
    }
}

/// The score of each possible result, evenly spaced from 0 for the worst to 1 for the best.
pub(super) fn scores(results: usize) -> Vec<f64> {
    let best = (results - 1) as f64;
    (0..results).map(|rank| rank as f64 / best).collect()
}

/// The mean score of a player who is `elo` ahead.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The inverse of [`expected_score`].
fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The mean score of a sample.
struct MeanScore {
    mean: f64,
    /// It is `None` if all results were the same.
    standard_error: Option<f64>,
}

impl Sample<'_> {
    /// The number of games, or of pairs.
    pub fn size(self) -> u64 {
        self.0.iter().sum()
    }

    /// The Elo difference, with a 95% interval.
    pub fn elo(self) -> Estimate {
        self.elo_within(Z_95)
    }

    /// The Elo difference, with a margin of `z` standard errors.
    pub fn elo_within(self, z: f64) -> Estimate {
        let MeanScore { mean, standard_error } = self.mean_score();
        let margin = standard_error.map(|error| (elo_of(mean + z * error) - elo_of(mean - z * error)) / 2.0);
        Estimate { value: elo_of(mean), margin: margin.filter(|margin| margin.is_finite()) }
    }

    /// Normalized Elo, with a 95% interval, unless all results were the same. It measures the lead in units of the
    /// results' spread, so a given value always takes the same number of games to detect.
    pub fn normalized_elo(self) -> Option<Estimate> {
        let MeanScore { mean, standard_error } = self.mean_score();
        let elo_per_error = self.normalized_scale() / (self.size() as f64).sqrt();
        Some(Estimate { value: (mean - 0.5) / standard_error? * elo_per_error, margin: Some(Z_95 * elo_per_error) })
    }

    /// The likelihood of superiority (LOS), from 0 to 1, unless all results were the same.
    pub fn superiority(self) -> Option<f64> {
        let MeanScore { mean, standard_error } = self.mean_score();
        Some(libm::erfc((0.5 - mean) / standard_error? / SQRT_2) / 2.0)
    }

    /// The normalized Elo of a mean score that is one standard deviation above a half.
    pub(super) fn normalized_scale(self) -> f64 {
        let games_in_a_result = self.0.len() / 2;
        800.0 / LN_10 / (games_in_a_result as f64).sqrt()
    }

    /// The counts, as floating-point numbers.
    pub(super) fn weights(self) -> Vec<f64> {
        self.0.iter().map(|&count| count as f64).collect()
    }

    fn mean_score(self) -> MeanScore {
        let Moments { mean, variance } = Moments::of(&self.weights());
        let standard_error = (variance > 0.0).then(|| (variance / self.size() as f64).sqrt());
        MeanScore { mean, standard_error }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// The half points of a player who is `elo` ahead, in a pair of games from an opening that favours one colour.
    pub fn simulated_pair(rng: &mut fastrand::Rng, elo: f64) -> usize {
        let bias = 0.3 * rng.f64();
        simulated_game(rng, expected_score(elo) + bias) + simulated_game(rng, expected_score(elo) - bias)
    }

    /// The half points of a player whose mean score is `score`.
    fn simulated_game(rng: &mut fastrand::Rng, score: f64) -> usize {
        const DRAW_RATE: f64 = 0.05;
        if rng.f64() < DRAW_RATE {
            return 1;
        }
        let share_of_decisive_games_won = (score - DRAW_RATE / 2.0) / (1.0 - DRAW_RATE);
        if rng.f64() < share_of_decisive_games_won { 2 } else { 0 }
    }

    /// Reports by fastchess, posted in Disservin/fastchess#807, lynx-chess/Lynx#1899 and brunocodutra/cinder#727.
    #[test]
    fn published_reports_are_reproduced() {
        for (pairs, expected) in [
            ([30, 6, 18, 0, 6], "-168.40 73.37 -170.08 62.16 0.00"),
            ([235, 1384, 2521, 1341, 239], "-1.06 4.05 -1.67 6.37 30.33"),
            ([50, 287, 610, 387, 73], "18.04 8.23 28.19 12.84 100.00"),
        ] {
            let sample = Sample(&pairs);
            let elo = sample.elo();
            let normalized = sample.normalized_elo().unwrap();
            let los = sample.superiority().unwrap();
            let figures = [elo.value, elo.margin.unwrap(), normalized.value, normalized.margin.unwrap(), 100.0 * los];
            assert_eq!(figures.map(|figure| format!("{figure:.2}")).join(" "), expected);
        }
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut covered = 0;
        for _ in 0..4000 {
            let mut pairs = [0; 5];
            for _ in 0..200 {
                pairs[simulated_pair(&mut rng, 50.0)] += 1;
            }
            let elo = Sample(&pairs).elo();
            if (elo.value - 50.0).abs() <= elo.margin.unwrap() {
                covered += 1;
            }
        }
        assert!((3760..=3840).contains(&covered), "{covered}");
    }
}
