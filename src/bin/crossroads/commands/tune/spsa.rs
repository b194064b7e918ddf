//! The state of a tuning run, and SPSA (simultaneous perturbation stochastic approximation).
//!
//! For each pair of games, every constant is perturbed up or down at random for one player, and the other way for its
//! opponent. All the constants then move towards the winner's values. In a screening they stay where they are, and the
//! results are only counted.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use crossroads::search::{Tunable, tunables};
use serde::{Deserialize, Serialize};

use super::screening::Screening;

const VERSION: u32 = 2;
/// The constants that the search no longer has. A stored run keeps their values, and goes on tuning the others.
const RETIRED: [&str; 7] = [
    "quiet_exchange_base",
    "quiet_exchange_depth",
    "reduction_en_prise",
    "reduction_fence",
    "reduction_threat",
    "second_search_bonus",
    "table_share",
];
/// A constant's range is this many perturbations wide. They are large because games detect only large differences.
const PERTURBATIONS_IN_RANGE: f64 = 7.0;
/// A screening has fewer games than a tuning, so it needs larger differences.
const SCREENING_PERTURBATIONS_IN_RANGE: f64 = 4.0;
/// Early in a run, each game won moves a constant by `LEARNING_RATE / sqrt(pairs)` perturbations. A constant that makes
/// no difference then drifts by about half a perturbation, however long the run is.
const LEARNING_RATE: f64 = 0.7;

/// The name and the value of each engine option that one player gets.
pub type Options = Vec<(String, i32)>;

/// A tuning run: all that its file holds.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    version: u32,
    /// The flags of `match` by which the games are played.
    pub flags: Vec<String>,
    pub seed: u64,
    /// The number of pairs of games in the whole run.
    pub pairs: u64,
    /// The number of pairs played so far.
    pub played: u64,
    /// The current value of each constant, by name.
    values: BTreeMap<String, f64>,
    /// The results, if this run is a screening.
    pub screening: Option<Screening>,
}

/// The settings of the two players of one pair of games.
pub struct Trial {
    /// How each constant was perturbed for the first player. The second player got the opposite.
    perturbations: Vec<f64>,
    /// The first player's options and the second's.
    pub options: [Options; 2],
}

/// The two values of a constant that play each other.
pub struct Levels {
    pub low: f64,
    pub high: f64,
}

impl Run {
    pub fn new(flags: Vec<String>, seed: u64, pairs: u64, values: BTreeMap<String, f64>) -> Self {
        Self { version: VERSION, flags, seed, pairs, played: 0, values, screening: None }
    }

    pub fn from_json(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let Header { version } = serde_json::from_str(text)?;
        ensure!(
            (1..=VERSION).contains(&version),
            "the run has format version {version}, but this program reads versions 1 to {VERSION}"
        );
        Ok(Self { version: VERSION, ..serde_json::from_str(text)? })
    }

    /// Refuses a run with a constant that this build lacks, or with a value out of range.
    pub fn check(&self) -> Result<()> {
        for (name, value) in self.values.iter().filter(|(name, _)| !RETIRED.contains(&name.as_str())) {
            let Some(Tunable { range, .. }) = find(name) else { bail!("this build has no constant {name}") };
            ensure!(
                range.contains(&(value.round() as i32)),
                "{name} must be from {} to {}",
                range.start(),
                range.end()
            );
        }
        Ok(())
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("the keys are strings") + "\n"
    }

    /// The constants being tuned, in the order of the source, with their values so far.
    pub fn values(&self) -> impl Iterator<Item = (&'static Tunable, f64)> {
        tunables().iter().filter_map(|tunable| Some((tunable, *self.values.get(tunable.name)?)))
    }

    fn perturbation(&self, tunable: &Tunable) -> f64 {
        let in_range = if self.screening.is_some() { SCREENING_PERTURBATIONS_IN_RANGE } else { PERTURBATIONS_IN_RANGE };
        f64::from(tunable.range.end() - tunable.range.start()) / in_range
    }

    /// The levels on either side of a constant's `value`.
    pub fn levels(&self, tunable: &Tunable, value: f64) -> Levels {
        let perturbation = self.perturbation(tunable);
        Levels { low: within_range(tunable, value - perturbation), high: within_range(tunable, value + perturbation) }
    }

    /// The settings for the pair with this number.
    pub fn trial(&self, pair: u64) -> Trial {
        // Each pair has its own generator, so its perturbations do not depend on the order in which pairs are played.
        let scrambled_seed = fastrand::Rng::with_seed(!self.seed).u64(..);
        let mut rng = fastrand::Rng::with_seed(scrambled_seed ^ pair).fork();
        let mut perturbations = Vec::new();
        let mut first = Options::new();
        let mut second = Options::new();
        for (tunable, value) in self.values() {
            let Levels { low, high } = self.levels(tunable, value);
            let first_is_high = rng.bool();
            // Options are integers. Rounding them at random lets a value's fraction count on average.
            let rounding = rng.f64();
            let option = |level: f64| (tunable.name.to_owned(), (level + rounding).floor() as i32);
            if first_is_high {
                first.push(option(high));
                second.push(option(low));
                perturbations.push(self.perturbation(tunable));
            } else {
                first.push(option(low));
                second.push(option(high));
                perturbations.push(-self.perturbation(tunable));
            }
        }
        Trial { perturbations, options: [first, second] }
    }

    /// Learns from a pair in which the first player won `lead` games more than the second.
    pub fn learn(&mut self, trial: &Trial, lead: i32) {
        match &mut self.screening {
            Some(screening) => {
                let [first_options, _] = &trial.options;
                for ((name, _), &perturbation) in first_options.iter().zip(&trial.perturbations) {
                    let lead_of_high = if perturbation > 0.0 { lead } else { -lead };
                    screening.add(name, lead_of_high);
                }
            }
            None => self.step(trial, lead),
        }
        self.played += 1;
    }

    /// Moves every constant towards the winner's value, by a step that shrinks linearly to zero over the run.
    fn step(&mut self, trial: &Trial, lead: i32) {
        let pairs = self.pairs as f64;
        let remaining = 1.0 - self.played as f64 / pairs;
        let step = LEARNING_RATE / pairs.sqrt() * remaining * f64::from(lead);
        let mut values = self.values.clone();
        for ((tunable, value), perturbation) in self.values().zip(&trial.perturbations) {
            values.insert(tunable.name.into(), within_range(tunable, value + step * perturbation));
        }
        self.values = values;
    }
}

fn find(name: &str) -> Option<&'static Tunable> {
    tunables().iter().find(|tunable| tunable.name == name)
}

fn within_range(tunable: &Tunable, value: f64) -> f64 {
    value.clamp((*tunable.range.start()).into(), (*tunable.range.end()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first player's lead in a simulated pair of games, in which it is stronger by `elo`.
    fn simulate_pair(elo: f64, rng: &mut fastrand::Rng) -> i32 {
        let chance = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        (0..2).map(|_| if rng.f64() < chance { 1 } else { -1 }).sum()
    }

    #[test]
    fn a_run_keeps_the_value_of_a_retired_constant() {
        let values = [("reduction_fence".into(), 180.0), ("aspiration".into(), 20.0)];
        let mut run = Run::new(Vec::new(), 1, 10, values.into());
        run.check().unwrap();
        run.learn(&run.trial(0), 2);
        assert_eq!(run.values["reduction_fence"], 180.0);
        assert_ne!(run.values["aspiration"], 20.0);
    }

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let chosen = &tunables()[..8];
        let share = |tunable: &Tunable, value: f64| {
            (value - f64::from(*tunable.range.start())) / f64::from(tunable.range.end() - tunable.range.start())
        };
        let start = chosen.iter().map(|tunable| (tunable.name.into(), f64::from(*tunable.range.start())));
        let mut run = Run::new(Vec::new(), 1, 4000, start.collect());
        let mut rng = fastrand::Rng::with_seed(2);
        for pair in 0..run.pairs {
            let trial = run.trial(pair);
            // Each constant is best at 0.6 of its range, and costs Elo by the square of its distance from there.
            let [first, second] = trial.options.each_ref().map(|options| {
                let miss = |(name, value): &(String, i32)| share(find(name).unwrap(), f64::from(*value)) - 0.6;
                -300.0 * options.iter().map(|option| miss(option).powi(2)).sum::<f64>()
            });
            run.learn(&trial, simulate_pair(first - second, &mut rng));
        }
        for (tunable, value) in run.values() {
            assert!((share(tunable, value) - 0.6).abs() < 0.1, "{} is {value}", tunable.name);
        }
    }

    #[test]
    fn a_screening_finds_what_each_constant_is_worth_and_moves_none() {
        let chosen = &tunables()[..3];
        let worths = [60.0, 0.0, -40.0];
        let start: BTreeMap<_, _> =
            chosen.iter().map(|tunable| (tunable.name.into(), tunable.default.into())).collect();
        let mut run = Run { screening: Some(Screening::default()), ..Run::new(Vec::new(), 1, 4000, start.clone()) };
        let mut rng = fastrand::Rng::with_seed(2);
        for pair in 0..run.pairs {
            let trial = run.trial(pair);
            let [first, second] = &trial.options;
            let mut elo = 0.0;
            for (index, worth) in worths.iter().enumerate() {
                let (_, first_value) = first[index];
                let (_, second_value) = second[index];
                elo += worth * f64::from((first_value - second_value).signum());
            }
            run.learn(&trial, simulate_pair(elo, &mut rng));
        }
        assert_eq!(run.values, start);
        for (tunable, worth) in chosen.iter().zip(worths) {
            let found = run.screening.as_ref().unwrap().elo(tunable.name).unwrap().value;
            assert!((found - worth).abs() < 12.0, "{} is worth {found}", tunable.name);
        }
    }
}
