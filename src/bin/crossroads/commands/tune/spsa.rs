//! Simultaneous perturbation: every constant is nudged up or down at random for one player, and the other way for its
//! opponent, and all then move towards the winner's. In a screening they stay, and the results are counted.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::screening::Screening;
use crossroads::search::{Tunable, tunables};

const VERSION: u32 = 2;
/// The nudges that span a constant's range. Games tell only large differences apart.
const NUDGES_IN_RANGE: f64 = 7.0;
/// A screening has fewer games than a tuning, and so asks for larger differences.
const SCREENING_NUDGES_IN_RANGE: f64 = 4.0;
/// The first step for each game won, in nudges, times the root of the number of pairs. A constant that makes no
/// difference then drifts by about half a nudge, however long the run.
const RATE: f64 = 0.7;

/// A tuning run: all that its file holds.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    version: u32,
    /// The flags of `match` by which the games are played.
    pub flags: Vec<String>,
    pub seed: u64,
    pub pairs: u64,
    pub played: u64,
    values: BTreeMap<String, f64>,
    pub screening: Option<Screening>,
}

/// The settings of the two players of one pair of games.
pub struct Trial {
    nudges: Vec<f64>,
    pub options: [Vec<(String, i32)>; 2],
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

    /// Refuses a run that was made for other constants than this build's.
    pub fn check(&self) -> Result<()> {
        for (name, value) in &self.values {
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

    fn nudge(&self, tunable: &Tunable) -> f64 {
        let nudges = if self.screening.is_some() { SCREENING_NUDGES_IN_RANGE } else { NUDGES_IN_RANGE };
        f64::from(tunable.range.end() - tunable.range.start()) / nudges
    }

    /// The low and the high value that a constant plays with.
    pub fn levels(&self, tunable: &Tunable, value: f64) -> [f64; 2] {
        [value - self.nudge(tunable), value + self.nudge(tunable)].map(|level| within_range(tunable, level))
    }

    /// The players of the pair of this number.
    pub fn trial(&self, pair: u64) -> Trial {
        let mut rng = fastrand::Rng::with_seed(fastrand::Rng::with_seed(!self.seed).u64(..) ^ pair).fork();
        let mut trial = Trial { nudges: Vec::new(), options: Default::default() };
        for (tunable, value) in self.values() {
            let ([low, high], nudge) = (self.levels(tunable, value), self.nudge(tunable));
            let (levels, nudge) = if rng.bool() { ([high, low], nudge) } else { ([low, high], -nudge) };
            // Rounding at random lets a fraction count.
            let shift = rng.f64();
            for (options, level) in trial.options.iter_mut().zip(levels) {
                options.push((tunable.name.into(), (level + shift).floor() as i32));
            }
            trial.nudges.push(nudge);
        }
        trial
    }

    /// Learns from a pair in which the first player won `lead` games more than the second.
    pub fn learn(&mut self, trial: &Trial, lead: i32) {
        match &mut self.screening {
            Some(screening) => {
                for ((name, _), &nudge) in trial.options[0].iter().zip(&trial.nudges) {
                    screening.add(name, if nudge > 0.0 { lead } else { -lead });
                }
            }
            None => self.step(trial, lead),
        }
        self.played += 1;
    }

    fn step(&mut self, trial: &Trial, lead: i32) {
        let pairs = self.pairs as f64;
        let step = RATE / pairs.sqrt() * (1.0 - self.played as f64 / pairs) * f64::from(lead);
        let moved = self.values().zip(&trial.nudges);
        let moved =
            moved.map(|((tunable, value), nudge)| (tunable.name.into(), within_range(tunable, value + step * nudge)));
        self.values = moved.collect();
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

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let chosen = &tunables()[..8];
        let share = |tunable: &Tunable, value: f64| {
            (value - f64::from(*tunable.range.start())) / f64::from(tunable.range.end() - tunable.range.start())
        };
        let start = chosen.iter().map(|tunable| (tunable.name.into(), f64::from(*tunable.range.start())));
        let (mut run, mut rng) = (Run::new(Vec::new(), 1, 4000, start.collect()), fastrand::Rng::with_seed(2));
        for pair in 0..run.pairs {
            let trial = run.trial(pair);
            let [first, second] = trial.options.each_ref().map(|options| {
                let miss = |(name, value): &(String, i32)| share(find(name).unwrap(), f64::from(*value)) - 0.6;
                -300.0 * options.iter().map(|option| miss(option).powi(2)).sum::<f64>()
            });
            let chance = 1.0 / (1.0 + 10f64.powf((second - first) / 400.0));
            run.learn(&trial, (0..2).map(|_| if rng.f64() < chance { 1 } else { -1 }).sum());
        }
        for (tunable, value) in run.values() {
            assert!((share(tunable, value) - 0.6).abs() < 0.1, "{} is {value}", tunable.name);
        }
    }

    #[test]
    fn a_screening_finds_what_each_constant_is_worth_and_moves_none() {
        let (chosen, worths) = (&tunables()[..3], [60.0, 0.0, -40.0]);
        let start: BTreeMap<_, _> =
            chosen.iter().map(|tunable| (tunable.name.into(), tunable.default.into())).collect();
        let mut run = Run { screening: Some(Screening::default()), ..Run::new(Vec::new(), 1, 4000, start.clone()) };
        let mut rng = fastrand::Rng::with_seed(2);
        for pair in 0..run.pairs {
            let trial = run.trial(pair);
            let [first, second] = &trial.options;
            let elo: f64 = (0..3).map(|at| worths[at] * f64::from((first[at].1 - second[at].1).signum())).sum();
            let chance = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
            run.learn(&trial, (0..2).map(|_| if rng.f64() < chance { 1 } else { -1 }).sum());
        }
        assert_eq!(run.values, start);
        for (tunable, worth) in chosen.iter().zip(worths) {
            let found = run.screening.as_ref().unwrap().elo(tunable.name).unwrap().value;
            assert!((found - worth).abs() < 12.0, "{} is worth {found}", tunable.name);
        }
    }
}
