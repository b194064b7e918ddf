//! Elo and its uncertainty, from counts of results.

use std::fmt;

use std::f64::consts::{LN_10, SQRT_2};

/// Half the width of a 95% interval, in standard errors.
const Z_95: f64 = 1.959_963_984_540_054;

/// How often each result occurred, from the worst to the best: three counts for games, five for pairs of games.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a>(pub &'a [u64]);

/// An estimate, and half the width of its 95% interval if the sample can bound it.
pub struct Estimate {
    pub value: f64,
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

/// The mean and variance of values with these weights.
pub fn moments(weighted: impl Iterator<Item = (f64, f64)> + Clone) -> (f64, f64) {
    let total: f64 = weighted.clone().map(|(_, weight)| weight).sum();
    let mean = weighted.clone().map(|(value, weight)| value * weight).sum::<f64>() / total;
    (mean, weighted.map(|(value, weight)| (value - mean).powi(2) * weight).sum::<f64>() / total)
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

impl Sample<'_> {
    pub fn size(self) -> u64 {
        self.0.iter().sum()
    }

    /// Each result as a score from 0 to 1, with its count.
    pub fn scores(self) -> impl Iterator<Item = (f64, f64)> + Clone {
        let best = (self.0.len() - 1) as f64;
        self.0.iter().enumerate().map(move |(rank, &count)| (rank as f64 / best, count as f64))
    }

    /// The normalized Elo of a mean score that is one standard deviation above a half.
    pub fn normalized_scale(self) -> f64 {
        800.0 / LN_10 / ((self.0.len() / 2) as f64).sqrt()
    }

    /// The mean score, and its standard error unless all results were the same.
    fn mean(self) -> (f64, Option<f64>) {
        let (mean, variance) = moments(self.scores());
        (mean, (variance > 0.0).then(|| (variance / self.size() as f64).sqrt()))
    }

    pub fn elo(self) -> Estimate {
        self.elo_within(Z_95)
    }

    /// Elo, with a margin of `z` standard errors.
    pub fn elo_within(self, z: f64) -> Estimate {
        let (mean, error) = self.mean();
        let margin = error.map(|error| (elo(mean + z * error) - elo(mean - z * error)) / 2.0);
        Estimate { value: elo(mean), margin: margin.filter(|margin| margin.is_finite()) }
    }

    /// Elo in units of the results' spread, so that a given value takes the same number of games to detect.
    pub fn normalized_elo(self) -> Option<Estimate> {
        let (mean, error) = self.mean();
        let per_error = self.normalized_scale() / (self.size() as f64).sqrt();
        Some(Estimate { value: (mean - 0.5) / error? * per_error, margin: Some(Z_95 * per_error) })
    }

    /// The likelihood of superiority, from 0 to 1.
    pub fn superiority(self) -> Option<f64> {
        let (mean, error) = self.mean();
        Some(libm::erfc((0.5 - mean) / error? / SQRT_2) / 2.0)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// The half points of a player who is `elo` ahead, in a pair of games from an opening that favours one colour.
    pub fn simulated_pair(rng: &mut fastrand::Rng, elo: f64) -> usize {
        let bias = 0.3 * rng.f64();
        let mut game =
            |score: f64| if rng.f64() < 0.05 { 1 } else { 2 * usize::from(rng.f64() < (score - 0.025) / 0.95) };
        game(expected_score(elo) + bias) + game(expected_score(elo) - bias)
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
            let (elo, normalized, los) =
                (sample.elo(), sample.normalized_elo().unwrap(), sample.superiority().unwrap());
            let figures = [elo.value, elo.margin.unwrap(), normalized.value, normalized.margin.unwrap(), 100.0 * los];
            assert_eq!(figures.map(|figure| format!("{figure:.2}")).join(" "), expected);
        }
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(1);
        let covers = |_: &u32| {
            let mut pairs = [0; 5];
            (0..200).for_each(|_| pairs[simulated_pair(&mut rng, 50.0)] += 1);
            let elo = Sample(&pairs).elo();
            (elo.value - 50.0).abs() <= elo.margin.unwrap()
        };
        let covered = (0..4000).filter(covers).count();
        assert!((3760..=3840).contains(&covered), "{covered}");
    }
}
