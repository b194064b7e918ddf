//! Fits the classical evaluation's weights to self-play data, by the same loss and optimiser as the network's.

use std::fmt::{self, Display};

use anyhow::Result;

use super::adam;
use super::dataset::{BATCH, Part};
use super::model::expected_points;
use super::sample::Sample;

use crate::eval::classical::tables::{WEIGHT_COUNT, WeightTable};
use crate::eval::classical::{FULL_PHASE, features::count, phase};
use crate::eval::nnue::weights::VALUE_PER_LOGIT;
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Position, PositionWithAttacks};

/// The first step's size, in values, from which it falls in a straight line to zero.
const LEARNING_RATE: f32 = 6.0;
/// The pull of each weight but the material's towards zero, against a batch's loss. It settles those that the data
/// says little about, and leaves what a piece is worth wherever it stands to the material.
const RIDGE: f32 = 2e-6;

/// Each weight in the opening and in the ending.
pub struct Weights(Vec<[f32; 2]>);

impl Weights {
    /// Starts from zero, so that nothing but the data decides. `on_batch` gets each batch's size.
    pub fn fit(data: &mut Part, epochs: u32, mut on_batch: impl FnMut(usize)) -> Result<Self> {
        let mut weights = Self(vec![[0.0; 2]; WEIGHT_COUNT]);
        let [mut gradient, mut mean, mut mean_square] = [(); 3].map(|()| weights.0.clone());
        let (steps, mut step) = (u64::from(epochs) * data.len().div_ceil(BATCH as u64), 0);
        for epoch in 0..epochs {
            data.shuffled(epoch.into(), |samples| {
                for batch in samples.chunks(BATCH) {
                    weights.loss(batch, &mut gradient);
                    let size = adam::step_size(step, LEARNING_RATE * (1.0 - step as f32 / steps as f32));
                    for (index, half) in (0..WEIGHT_COUNT).flat_map(|index| [(index, 0), (index, 1)]) {
                        let weight = &mut weights.0[index][half];
                        let pull = if index < WeightTable::Material.len() { 0.0 } else { RIDGE * *weight };
                        let slope = std::mem::take(&mut gradient[index][half]) + pull;
                        *weight -= size * adam::direction(slope, &mut mean[index][half], &mut mean_square[index][half]);
                    }
                    on_batch(batch.len());
                    step += 1;
                }
            })?;
        }
        Ok(weights)
    }

    /// The mean loss on `data`.
    pub fn validate(&self, data: &mut Part) -> Result<f64> {
        let (mut loss, mut unused) = (0.0, self.0.clone());
        data.shuffled(0, |samples| loss += self.loss(samples, &mut unused))?;
        Ok(loss / data.len() as f64)
    }

    /// The squared error of the expected points, summed over `samples`. Its gradient is added to `gradient`.
    fn loss(&self, samples: &[Sample], gradient: &mut [[f32; 2]]) -> f64 {
        let (mut loss, mut shares) = (0.0, Vec::new());
        dispatch!(|cpu| for sample in samples {
            find_shares(cpu, sample, &mut shares);
            let part = |&(index, share): &(usize, [f32; 2])| self.0[index][0] * share[0] + self.0[index][1] * share[1];
            let expected = expected_points(shares.iter().map(part).sum());
            let miss = expected - expected_points(sample.score().into());
            loss += f64::from(miss * miss);
            let error = 2.0 * miss * expected * (1.0 - expected) / VALUE_PER_LOGIT as f32;
            for &(index, share) in &shares {
                (0..2).for_each(|half| gradient[index][half] += error * share[half]);
            }
        });
        loss
    }
}

/// Lists how much each weight counts towards the sample's value.
#[inline(always)]
fn find_shares(cpu: impl Cpu, sample: &Sample, shares: &mut Vec<(usize, [f32; 2])>) {
    let mover = sample.side_to_move();
    let state = PositionWithAttacks::new(cpu, Position::from_parts(sample.pieces(), mover, 0, 1));
    let opening = phase(&state) as f32 / FULL_PHASE as f32;
    shares.clear();
    count(cpu, &state, |color, table, index, times| {
        if times != 0 {
            let times = if color == mover { times } else { -times } as f32;
            shares.push((table.offset() + index, [times * opening, times * (1.0 - opening)]));
        }
    });
}

/// Writes `eval/classical/weights.rs`.
impl Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "//! Written by `crossroads fit classical`. `tables.rs` says what the rows and the columns are.\n"
        )?;
        writeln!(f, "/// In the opening and in the ending.")?;
        writeln!(f, "pub static WEIGHTS: [(i16, i16); super::tables::WEIGHT_COUNT] = [")?;
        for table in WeightTable::ALL {
            writeln!(f, "    // {table:?}")?;
            for row in self.0[table.offset()..][..table.len()].chunks(table.columns()) {
                write!(f, "   ")?;
                for weight in row {
                    let [opening, ending] = weight.map(|half| half.round() as i16);
                    write!(f, " ({opening:3}, {ending:3}),")?;
                }
                writeln!(f)?;
            }
        }
        writeln!(f, "];")
    }
}
