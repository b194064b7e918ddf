//! The generalized sequential probability ratio test (SPRT), as Michel Van den Bergh derived it for fishtest.

use std::fmt;

use super::counts::ResultCounts;
use super::likelihood::{BayesElo, fit_to_mean, fit_to_t_value, log_likelihood_ratio};
use super::sample::{Sample, expected_score};

/// Stands for the count of a result that has not occurred yet, so that every hypothesis stays possible.
const UNSEEN: f64 = 1e-3;
/// The value of `alpha` and of `beta` when none is given.
const DEFAULT_ERROR_RATE: f64 = 0.05;

/// A test of H0, that the first engine is `elo0` ahead, against H1, that it is `elo1` ahead.
///
/// ```
/// use crossroads::results::{ResultCounts, Sprt};
///
/// let test = Sprt::from_words(["elo0=0", "elo1=10", "penta=false"])?;
/// let llr = test.llr(&ResultCounts { games: [400, 200, 600], ..ResultCounts::default() });
/// assert_eq!(test.decision(llr), Some("H1"));
/// # Ok::<(), crossroads::results::ParseSprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    beta: f64,
    model: Model,
    /// Whether to count pairs of games (pentanomial statistics), where the model and the games allow it.
    pub by_pairs: bool,
}

/// The kind of Elo in which the hypotheses are given.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Model {
    /// Ordinary Elo, which follows from the mean score.
    Logistic,
    /// Normalized Elo, which also depends on the spread of the results.
    Normalized,
    /// BayesElo, which depends on the share of draws.
    Bayesian,
    /// Logistic Elo, tested by way of BayesElo as Cute Chess does.
    Cutechess,
}

impl Model {
    const ALL: [Self; 4] = [Self::Logistic, Self::Normalized, Self::Bayesian, Self::Cutechess];

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|model| model.name() == name)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Logistic => "logistic",
            Self::Normalized => "normalized",
            Self::Bayesian => "bayesian",
            Self::Cutechess => "cutechess",
        }
    }

    /// The largest hypothesis that is accepted, in either direction.
    fn max_elo(self) -> u32 {
        if self == Self::Normalized { 200 } else { 1000 }
    }
}

/// Why some words do not describe a test.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseSprtError {
    /// This word is not a setting, or has a bad value.
    #[error(
        "{0} is not elo0=N, elo1=N, alpha=P, beta=P, penta=true|false or model=logistic|normalized|bayesian|cutechess"
    )]
    Word(String),
    /// The hypotheses are missing, out of order or beyond this limit.
    #[error("elo0 and elo1 are both needed, with elo0 the lower, and neither beyond {0}")]
    Bounds(u32),
    /// The error rates are impossible.
    #[error("alpha and beta must be above 0, and add up to less than 1")]
    Risks,
}

impl Sprt {
    /// Reads settings such as `elo0=0`, which are the words that [`Display`](fmt::Display) writes.
    pub fn from_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, ParseSprtError> {
        // A hypothesis that is never given stays NaN, and so fails the comparison below.
        let mut test = Self {
            elo0: f64::NAN,
            elo1: f64::NAN,
            alpha: DEFAULT_ERROR_RATE,
            beta: DEFAULT_ERROR_RATE,
            model: Model::Logistic,
            by_pairs: true,
        };
        for word in words {
            test.apply_setting(word).ok_or_else(|| ParseSprtError::Word(word.into()))?;
        }

        let max_elo = test.model.max_elo();
        let hypotheses_are_sound = test.elo0 < test.elo1 && test.elo0.abs().max(test.elo1.abs()) <= f64::from(max_elo);
        if !hypotheses_are_sound {
            return Err(ParseSprtError::Bounds(max_elo));
        }
        let risks_are_sound = test.alpha > 0.0 && test.beta > 0.0 && test.alpha + test.beta < 1.0;
        if !risks_are_sound {
            return Err(ParseSprtError::Risks);
        }
        Ok(test)
    }

    /// Applies one `key=value`, or returns `None` if it is not a valid setting.
    fn apply_setting(&mut self, word: &str) -> Option<()> {
        let (key, value) = word.split_once('=')?;
        match key {
            "elo0" => self.elo0 = value.parse().ok()?,
            "elo1" => self.elo1 = value.parse().ok()?,
            "alpha" => self.alpha = value.parse().ok()?,
            "beta" => self.beta = value.parse().ok()?,
            "model" => self.model = Model::from_name(value)?,
            "penta" => self.by_pairs = value.parse().ok()?,
            _ => return None,
        }
        Some(())
    }

    /// The lower and the upper bound of the log-likelihood ratio, at which H0 and H1 are accepted.
    pub fn bounds(self) -> [f64; 2] {
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        [lower, upper]
    }

    /// The hypothesis that this log-likelihood ratio accepts, `"H0"` or `"H1"`. It is `None` while the test goes on.
    pub fn decision(self, llr: f64) -> Option<&'static str> {
        let [lower, upper] = self.bounds();
        if llr >= upper {
            Some("H1")
        } else if llr <= lower {
            Some("H0")
        } else {
            None
        }
    }

    /// `elo0` and `elo1`.
    pub fn hypotheses(self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// The name of the kind of Elo in which the hypotheses are given, such as `logistic`.
    pub fn model(self) -> &'static str {
        self.model.name()
    }

    /// `alpha` and `beta`.
    pub fn error_rates(self) -> [f64; 2] {
        [self.alpha, self.beta]
    }

    /// Whether the test counts pairs of games where it can.
    pub fn counts_pairs(self) -> bool {
        self.by_pairs && matches!(self.model, Model::Logistic | Model::Normalized)
    }

    /// The log-likelihood ratio (LLR) of the first engine's results.
    pub fn llr(self, counts: &ResultCounts) -> f64 {
        let [losses, _, wins] = counts.games;
        // BayesElo's model cannot be fitted before there has been both a win and a loss.
        if self.model == Model::Bayesian && (wins == 0 || losses == 0) {
            return 0.0;
        }
        let sample = if self.counts_pairs() { counts.sample() } else { Sample(&counts.games) };
        self.llr_of_sample(sample)
    }

    fn llr_of_sample(self, sample: Sample) -> f64 {
        let counts = self.smoothed_counts(sample);
        let [h0, h1] = self.hypotheses().map(|elo| match self.model {
            Model::Logistic => fit_to_mean(&counts, expected_score(elo)),
            Model::Normalized => fit_to_t_value(&counts, elo / sample.normalized_scale()),
            Model::Bayesian => fit_to_mean(&counts, BayesElo::fitted_to(&counts).mean_score(elo)),
            Model::Cutechess => {
                let bayes_elo = BayesElo::fitted_to(&counts);
                bayes_elo.chances(elo / bayes_elo.scale()).to_vec()
            }
        });
        log_likelihood_ratio(&counts, &h0, &h1)
    }

    /// The sample's counts, with none at zero. To that end, Cute Chess adds half a game of each result.
    fn smoothed_counts(self, sample: Sample) -> Vec<f64> {
        let mut counts = sample.weights();
        for count in &mut counts {
            *count = if self.model == Model::Cutechess { *count + 0.5 } else { count.max(UNSEEN) };
        }
        counts
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta, model, by_pairs } = self;
        let model = model.name();
        let penta = if *by_pairs { "" } else { " penta=false" };
        write!(f, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta} model={model}{penta}")
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::tests::simulated_pair;
    use super::*;

    fn sprt(text: &str) -> Sprt {
        Sprt::from_words(text.split(' ')).unwrap()
    }

    /// Ratios that fastchess printed in lynx-chess/Lynx#1899 and brunocodutra/cinder#727, then some from its tests.
    #[test]
    fn published_ratios_are_reproduced() {
        for (test, counts, expected) in [
            ("elo0=-5 elo1=0", &[235, 1384, 2521, 1341, 239][..], 1.69),
            ("elo0=0 elo1=5 model=normalized", &[50, 287, 610, 387, 73], 2.97),
            ("elo0=0 elo1=2 model=normalized", &[36027, 68692, 36433], 0.92),
            ("elo0=0.5 elo1=2.5", &[223, 9863, 21279, 10037, 246], -3.07),
            ("elo0=0 elo1=2", &[57030, 106593, 57433], -2.59),
        ] {
            let llr = sprt(test).llr_of_sample(Sample(counts));
            assert!((llr - expected).abs() < 0.01, "{test}: {llr}");
        }
    }

    /// Ratios from the tests of Cute Chess and of fastchess.
    #[test]
    fn the_models_of_bayes_elo_are_reproduced() {
        for (test, games, expected) in [
            ("elo0=0 elo1=10 model=cutechess", [1351, 2942, 1477], 2.52),
            ("elo0=0 elo1=10 model=cutechess", [149, 1, 3], -4.69),
            ("elo0=0 elo1=2 model=bayesian", [68526, 128429, 68965], -1.26),
        ] {
            let llr = sprt(test).llr(&ResultCounts { games, ..ResultCounts::default() });
            assert!((llr - expected).abs() < 0.01, "{test}: {llr}");
        }
    }

    /// The best fit then has only double wins and double losses, which leaves one equation.
    #[test]
    fn nothing_but_wins_gives_the_closed_form() {
        let ratio = 5.0 * 2f64.sqrt() * 10f64.ln() / 800.0;
        let expected = 5550.0 * (ratio / ratio.hypot(1.0)).ln_1p();
        let llr = sprt("elo0=0 elo1=5 model=normalized").llr_of_sample(Sample(&[0, 0, 0, 0, 5550]));
        assert!((llr - expected).abs() < 0.01, "{llr} {expected}");
    }

    /// Plays pairs for an engine that is `elo` ahead until the test accepts a hypothesis.
    fn simulated_decision(test: Sprt, elo: f64, rng: &mut fastrand::Rng) -> &'static str {
        let mut pairs = [0; 5];
        loop {
            pairs[simulated_pair(rng, elo)] += 1;
            if let Some(hypothesis) = test.decision(test.llr_of_sample(Sample(&pairs))) {
                return hypothesis;
            }
        }
    }

    #[test]
    fn each_kind_of_error_is_about_as_rare_as_asked() {
        let test = sprt("elo0=0 elo1=50");
        let mut rng = fastrand::Rng::with_seed(1);
        for (elo, wrong) in [(0.0, "H1"), (50.0, "H0")] {
            let errors = (0..1000).filter(|_| simulated_decision(test, elo, &mut rng) == wrong).count();
            assert!((25..=70).contains(&errors), "{errors}");
        }
    }

    #[test]
    fn the_widest_bounds_give_a_number_for_any_sample() {
        for test in
            ["elo0=-1000 elo1=1000", "elo0=-200 elo1=200 model=normalized", "elo0=199 elo1=200 model=normalized"]
        {
            // Each bit says whether one of the five results of a pair has occurred.
            for seen in 0..32u64 {
                let pairs = [0, 1, 2, 3, 4].map(|bit| 1000 * (seen >> bit & 1));
                assert!(sprt(test).llr_of_sample(Sample(&pairs)).is_finite(), "{test} {pairs:?}");
            }
        }
    }
}
