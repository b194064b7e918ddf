//! Fits the classical evaluation's weights to self-play data, by the same loss and optimiser as the network's.

use std::fmt::{self, Display};

use super::adam;
use super::dataset::{DatasetError, Split};
use super::points::expected_points;
use super::sample::Sample;
use crate::eval::classical::tables::{WEIGHT_COUNT, WeightTable};
use crate::eval::classical::{FULL_PHASE, features, phase};
use crate::eval::nnue::weights::VALUE_PER_LOGIT;
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Position, PositionWithAttacks};

/// The learning rate of the first step, in the evaluation's units. It falls linearly to zero.
const LEARNING_RATE: f32 = 6.0;
/// The strength of the L2 penalty on every weight but those of material. It settles the weights that the data says
/// little about, and it leaves to the material weights what a piece is worth wherever it stands.
const RIDGE: f32 = 2e-6;

/// A number for the opening and one for the ending.
#[derive(Clone, Copy, Default)]
struct Tapered {
    opening: f32,
    ending: f32,
}

/// How much one weight counts towards a position's value.
struct Coefficient {
    index: usize,
    factor: Tapered,
}

/// One weight's gradient in the current batch, and the optimiser's moving averages for it.
#[derive(Clone, Copy, Default)]
struct Slopes {
    gradient: Tapered,
    mean: Tapered,
    mean_square: Tapered,
}

/// The fitted weights. They display as the source of `src/eval/classical/weights.rs`.
pub struct Weights {
    weights: Vec<Tapered>,
}

impl Weights {
    /// Fits the weights in `epochs` passes over `data`. They start from zero, so that nothing but the data decides.
    ///
    /// `on_batch` is called with the size of each batch when it is done.
    pub fn fit(data: &mut Split, epochs: u32, mut on_batch: impl FnMut(usize)) -> Result<Self, DatasetError> {
        let mut weights = Self { weights: vec![Tapered::default(); WEIGHT_COUNT] };
        let mut slopes = vec![Slopes::default(); WEIGHT_COUNT];
        data.for_each_step(epochs, LEARNING_RATE, |batch, step, learning_rate| {
            weights.loss(batch, &mut slopes);
            weights.step(&mut slopes, adam::step_size(step, learning_rate));
            on_batch(batch.len());
        })?;
        Ok(weights)
    }

    /// Takes one step of Adam against the gradient, and resets the gradient to zero.
    fn step(&mut self, slopes: &mut [Slopes], step_size: f32) {
        for (index, weight) in self.weights.iter_mut().enumerate() {
            let is_material = index < WeightTable::Material.len();
            let update = |weight: &mut f32, slope: f32, mean: &mut f32, mean_square: &mut f32| {
                let penalty = if is_material { 0.0 } else { RIDGE * *weight };
                *weight -= step_size * adam::direction(slope + penalty, mean, mean_square);
            };
            let Slopes { gradient, mean, mean_square } = &mut slopes[index];
            update(&mut weight.opening, gradient.opening, &mut mean.opening, &mut mean_square.opening);
            update(&mut weight.ending, gradient.ending, &mut mean.ending, &mut mean_square.ending);
            *gradient = Tapered::default();
        }
    }

    /// The mean loss on `data`.
    pub fn validate(&self, data: &mut Split) -> Result<f64, DatasetError> {
        let mut loss = 0.0;
        let mut unused_slopes = vec![Slopes::default(); WEIGHT_COUNT];
        data.shuffled(0, |samples| loss += self.loss(samples, &mut unused_slopes))?;
        Ok(loss / data.positions() as f64)
    }

    /// The squared error of the expected points, summed over `samples`. Its gradient is added to `slopes`.
    fn loss(&self, samples: &[Sample], slopes: &mut [Slopes]) -> f64 {
        let mut loss = 0.0;
        let mut coefficients = Vec::new();
        dispatch!(|cpu| for sample in samples {
            find_coefficients(cpu, sample, &mut coefficients);
            let mut value = 0.0;
            for &Coefficient { index, factor } in &coefficients {
                let weight = self.weights[index];
                value += weight.opening * factor.opening + weight.ending * factor.ending;
            }

            let expected = expected_points(value);
            let miss = expected - expected_points(sample.score().into());
            loss += f64::from(miss * miss);

            let error = 2.0 * miss * expected * (1.0 - expected) / VALUE_PER_LOGIT as f32;
            for &Coefficient { index, factor } in &coefficients {
                let gradient = &mut slopes[index].gradient;
                gradient.opening += error * factor.opening;
                gradient.ending += error * factor.ending;
            }
        });
        loss
    }
}

/// Replaces `coefficients` with those of the weights that apply to the sample.
#[inline(always)]
fn find_coefficients(cpu: impl Cpu, sample: &Sample, coefficients: &mut Vec<Coefficient>) {
    let mover = sample.side_to_move();
    let position = PositionWithAttacks::new(cpu, Position::from_parts(sample.pieces(), mover, 0, 1));
    let opening_share = phase(&position) as f32 / FULL_PHASE as f32;
    coefficients.clear();
    features::count(cpu, &position, |color, table, index, times| {
        if times != 0 {
            let times = if color == mover { times } else { -times } as f32;
            let factor = Tapered { opening: times * opening_share, ending: times * (1.0 - opening_share) };
            coefficients.push(Coefficient { index: table.offset() + index, factor });
        }
    });
}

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
            for row in self.weights[table.offset()..][..table.len()].chunks(table.columns()) {
                write!(f, "   ")?;
                for weight in row {
                    let opening = weight.opening.round() as i16;
                    let ending = weight.ending.round() as i16;
                    write!(f, " ({opening:3}, {ending:3}),")?;
                }
                writeln!(f)?;
            }
        }
        writeln!(f, "];")
    }
}
