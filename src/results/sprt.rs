//! The generalized sequential probability ratio test, as Michel Van den Bergh derived it for fishtest.

use std::fmt;

use super::ResultCounts;
use super::sample::{Sample, expected_score, moments};

/// Stands for the count of a result that has not occurred yet, so that every hypothesis stays possible.
const UNSEEN: f64 = 1e-3;

/// A test of H0, that the first engine is `elo0` ahead, against H1, that it is `elo1` ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    model: Model,
    /// Pairs of games are counted, where the model and the games allow.
    pub by_pairs: bool,
}

/// What the bounds mean.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Model {
    Logistic,
    Normalized,
    /// BayesElo, which depends on the share of draws.
    Bayesian,
    /// Logistic Elo, tested by way of BayesElo as Cute Chess does.
    Cutechess,
}

const MODELS: [(&str, Model); 4] = [
    ("logistic", Model::Logistic),
    ("normalized", Model::Normalized),
    ("bayesian", Model::Bayesian),
    ("cutechess", Model::Cutechess),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseSprtError {
    #[error(
        "{0} is not elo0=N, elo1=N, alpha=P, beta=P, penta=true|false or model=logistic|normalized|bayesian|cutechess"
    )]
    Word(String),
    #[error("elo0 and elo1 are both needed, with elo0 the lower, and neither beyond {0}")]
    Bounds(u32),
    #[error("alpha and beta must be above 0, and add up to less than 1")]
    Risks,
}

impl Sprt {
    /// Reads the words that [`Display`](fmt::Display) writes.
    pub fn from_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, ParseSprtError> {
        let mut test =
            Self { elo0: f64::NAN, elo1: f64::NAN, alpha: 0.05, beta: 0.05, model: Model::Logistic, by_pairs: true };
        for word in words {
            let (key, value) = word.split_once('=').unwrap_or((word, ""));
            let unknown = || ParseSprtError::Word(word.into());
            match (key, value, value.parse()) {
                ("elo0", _, Ok(number)) => test.elo0 = number,
                ("elo1", _, Ok(number)) => test.elo1 = number,
                ("alpha", _, Ok(number)) => test.alpha = number,
                ("beta", _, Ok(number)) => test.beta = number,
                ("model", ..) => test.model = MODELS.iter().find(|model| model.0 == value).ok_or_else(unknown)?.1,
                ("penta", "true" | "false", _) => test.by_pairs = value == "true",
                _ => return Err(unknown()),
            }
        }
        let limit: u32 = if test.model == Model::Normalized { 200 } else { 1000 };
        if !(test.elo0 < test.elo1 && test.elo0.abs().max(test.elo1.abs()) <= limit.into()) {
            return Err(ParseSprtError::Bounds(limit));
        }
        let risks_are_sound = test.alpha > 0.0 && test.beta > 0.0 && test.alpha + test.beta < 1.0;
        if risks_are_sound { Ok(test) } else { Err(ParseSprtError::Risks) }
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The hypothesis that this log-likelihood ratio accepts.
    pub fn decision(self, llr: f64) -> Option<&'static str> {
        let [lower, upper] = self.bounds();
        if llr >= upper { Some("H1") } else { (llr <= lower).then_some("H0") }
    }

    pub fn hypotheses(self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// Whether the test counts pairs of games where it can.
    pub fn counts_pairs(self) -> bool {
        self.by_pairs && matches!(self.model, Model::Logistic | Model::Normalized)
    }

    /// The log-likelihood ratio of the first engine's results.
    pub fn llr(self, counts: &ResultCounts) -> f64 {
        let [losses, _, wins] = counts.games;
        match self.model {
            Model::Cutechess => self.ratio_by_bayes_elo(counts.games),
            Model::Bayesian if wins == 0 || losses == 0 => 0.0,
            _ => self.ratio(if self.counts_pairs() { counts.sample() } else { Sample(&counts.games) }),
        }
    }

    /// Half a game of each result is added, so that the share of draws is never zero or one.
    fn ratio_by_bayes_elo(self, games: [u64; 3]) -> f64 {
        let counts = games.map(|count| count as f64 + 0.5);
        let draw_elo = draw_elo(&counts);
        let slope = 4.0 * expected_score(draw_elo) * expected_score(-draw_elo);
        let [null, alternative] = self.hypotheses().map(|elo| bayes_chances(elo / slope, draw_elo));
        (0..3).map(|i| counts[i] * (alternative[i] / null[i]).ln()).sum()
    }

    /// The log-likelihood ratio between the distributions that best fit the sample under each hypothesis.
    fn ratio(self, sample: Sample) -> f64 {
        let (scores, counts): (Vec<_>, Vec<_>) =
            sample.scores().map(|(score, count)| (score, count.max(UNSEEN))).unzip();
        let fit = |elo: f64| {
            if self.model != Model::Normalized {
                let chances = (self.model == Model::Bayesian).then(|| bayes_chances(elo, draw_elo(&counts)));
                let target = chances.map_or(expected_score(elo), |[_, draw, win]| win + draw / 2.0);
                return tilt(&counts, scores.iter().map(|score| score - target).collect());
            }
            // The condition involves the spread of the answer, so it is linearized around ever better guesses.
            let ratio = elo / sample.normalized_scale();
            (0..12).fold(vec![1.0; counts.len()], |guess, _| {
                let (mean, variance) = moments(scores.iter().copied().zip(guess.iter().copied()));
                let spread = |score: f64| variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0;
                tilt(&counts, scores.iter().map(|&score| score - 0.5 - ratio * spread(score)).collect())
            })
        };
        let (null, alternative) = (fit(self.elo0), fit(self.elo1));
        (0..counts.len()).map(|i| counts[i] * (alternative[i] / null[i]).ln()).sum()
    }
}

/// The handicap that BayesElo's model needs to give these losses, draws and wins.
fn draw_elo(counts: &[f64]) -> f64 {
    let odds_against = |count: f64| counts.iter().sum::<f64>() / count - 1.0;
    200.0 * (odds_against(counts[0]) * odds_against(counts[2])).log10()
}

/// The chances of a loss, a draw and a win in that model.
fn bayes_chances(elo: f64, draw_elo: f64) -> [f64; 3] {
    let (loss, win) = (expected_score(-elo - draw_elo), expected_score(elo - draw_elo));
    [loss, 1.0 - loss - win, win]
}

/// The likeliest weights for `counts` under which `gaps` average zero. By Lagrange, each is `count / (1 + x * gap)`.
fn tilt(counts: &[f64], gaps: Vec<f64>) -> Vec<f64> {
    let weights = |x: f64| counts.iter().zip(&gaps).map(move |(count, gap)| count / (1.0 + x * gap));
    let extreme = |pick: fn(f64, f64) -> f64| -1.0 / gaps.iter().copied().fold(0.0, pick);
    let (mut low, mut high) = (extreme(f64::max), extreme(f64::min));
    for _ in 0..60 {
        let middle = low.midpoint(high);
        let average: f64 = weights(middle).zip(&gaps).map(|(weight, gap)| weight * gap).sum();
        *(if average > 0.0 { &mut low } else { &mut high }) = middle;
    }
    weights(low.midpoint(high)).collect()
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta, model, by_pairs } = self;
        let model = MODELS.iter().find(|known| known.1 == *model).map_or("", |known| known.0);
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
            let llr = sprt(test).ratio(Sample(counts));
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
        let llr = sprt("elo0=0 elo1=5 model=normalized").ratio(Sample(&[0, 0, 0, 0, 5550]));
        assert!((llr - expected).abs() < 0.01, "{llr} {expected}");
    }

    #[test]
    fn each_kind_of_error_is_about_as_rare_as_asked() {
        let test = sprt("elo0=0 elo1=50");
        let mut rng = fastrand::Rng::with_seed(1);
        for (elo, wrong) in [(0.0, "H1"), (50.0, "H0")] {
            let mut run = || {
                let mut pairs = [0; 5];
                std::iter::repeat_with(|| simulated_pair(&mut rng, elo)).find_map(|points| {
                    pairs[points] += 1;
                    test.decision(test.ratio(Sample(&pairs)))
                })
            };
            let errors = (0..1000).filter(|_| run() == Some(wrong)).count();
            assert!((25..=70).contains(&errors), "{errors}");
        }
    }

    #[test]
    fn the_widest_bounds_give_a_number_for_any_sample() {
        for test in
            ["elo0=-1000 elo1=1000", "elo0=-200 elo1=200 model=normalized", "elo0=199 elo1=200 model=normalized"]
        {
            for seen in 0..32u64 {
                let pairs = [0, 1, 2, 3, 4].map(|bit| 1000 * (seen >> bit & 1));
                assert!(sprt(test).ratio(Sample(&pairs)).is_finite(), "{test} {pairs:?}");
            }
        }
    }
}
