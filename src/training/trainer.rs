//! Trains a network by gradient descent with AdamW.

use rayon::prelude::*;

use super::adam;
use super::dataset::{BATCH, DataId, DatasetError, Split};
use super::model;
use super::parameters::{MAX_WEIGHT, Parameters};
use super::sample::Sample;
use crate::eval::nnue::network::{Network, NetworkError, is_valid_width};
use crate::platform::cpu::dispatch;

/// The settings of a training run. Each of the fractions lies from 0 to 1.
// Checkpoints store this struct as it is laid out, so its fields must not change.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Recipe {
    /// The number of units in the hidden layer.
    pub hidden: u32,
    /// The number of passes over the data.
    pub epochs: u32,
    /// The learning rate of the first step. It falls linearly to zero over the run.
    pub learning_rate: f32,
    /// How strongly each step pulls the weights towards zero.
    pub weight_decay: f32,
    /// The share of the target that is the game's result rather than the search's score.
    pub result_weight: f32,
    /// The share of each score that is replaced by the next position's: see [`Dataset::open`](super::Dataset::open).
    pub td_lambda: f32,
    /// The seed of the first weights and of the shuffling.
    pub seed: u32,
}

/// Why an epoch of training failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainingError {
    /// The data cannot be read.
    #[error(transparent)]
    Data(#[from] DatasetError),
    /// Each thread needs its own gradient, and there is not enough memory for them.
    #[error("the gradients of {threads} threads do not fit in memory")]
    OutOfMemory {
        /// The number of threads in the pool.
        threads: usize,
    },
    /// The loss or a weight is no longer finite. A lower learning rate may help.
    #[error("the run diverged in epoch {epoch}")]
    Diverged {
        /// The epoch, counted from 1.
        epoch: u32,
    },
}

/// The state of a training run, all of which a checkpoint holds. The [module](super) has an example.
#[derive(PartialEq)]
pub struct Trainer {
    /// The settings that the run began with.
    pub recipe: Recipe,
    /// The number of epochs that are finished.
    pub epochs_done: u32,
    /// The data that the run began with. It is unknown in a new run, and in one from an old checkpoint.
    pub data: Option<DataId>,
    pub(super) weights: Parameters,
    /// Adam's moving average of the gradient.
    pub(super) mean: Parameters,
    /// Adam's moving average of the gradient's square.
    pub(super) mean_square: Parameters,
}

impl Trainer {
    /// A run that starts from random weights.
    ///
    /// # Panics
    ///
    /// If the recipe's `hidden` is not a [valid width](is_valid_width).
    pub fn new(recipe: Recipe) -> Self {
        let hidden = recipe.hidden as usize;
        assert!(is_valid_width(hidden), "a hidden layer cannot have {hidden} units");
        let weights = Parameters::random(hidden, &mut fastrand::Rng::with_seed(recipe.seed.into()));
        Self {
            recipe,
            epochs_done: 0,
            data: None,
            weights,
            mean: Parameters::zeros(hidden),
            mean_square: Parameters::zeros(hidden),
        }
    }

    /// Starts from `network`, which must be no wider than the recipe's, instead of from random weights.
    pub fn inherit(&mut self, network: &Network) {
        self.weights.inherit(network);
    }

    /// Learns from each sample once, on the threads of the current rayon pool, and returns the mean loss.
    ///
    /// `on_batch` is called with the size of each batch when it is done.
    pub fn epoch(&mut self, data: &mut Split, mut on_batch: impl FnMut(usize)) -> Result<f64, TrainingError> {
        let threads = rayon::current_num_threads();
        let mut gradients = Vec::new();
        for _ in 0..threads {
            let gradient = Parameters::try_zeros(self.weights.hidden());
            gradients.push(gradient.ok_or(TrainingError::OutOfMemory { threads })?);
        }

        let steps_per_epoch = data.positions().div_ceil(BATCH as u64);
        let total_steps = u64::from(self.recipe.epochs) * steps_per_epoch;
        let mut step = u64::from(self.epochs_done) * steps_per_epoch;
        let mut loss = 0.0;
        let seed = (u64::from(self.recipe.seed) << 32) | u64::from(self.epochs_done);
        data.shuffled(seed, |samples| {
            for batch in samples.chunks(BATCH) {
                loss += self.backpropagate(batch, &mut gradients);
                let remaining = 1.0 - step as f32 / total_steps as f32;
                self.step(&mut gradients, step, self.recipe.learning_rate * remaining);
                on_batch(batch.len());
                step += 1;
            }
        })?;

        self.epochs_done += 1;
        if !loss.is_finite() || !self.is_sound() {
            return Err(TrainingError::Diverged { epoch: self.epochs_done });
        }
        Ok(loss / data.positions() as f64)
    }

    /// Returns the total loss of a batch. Each thread takes a share of it, and adds to its own one of `gradients`.
    fn backpropagate(&self, batch: &[Sample], gradients: &mut [Parameters]) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(gradients.len()));
        shares
            .zip(gradients)
            .map(|(share, gradient)| model::loss(&self.weights, share, self.recipe.result_weight, Some(gradient)))
            .sum()
    }

    /// Takes one step of AdamW against the sum of `gradients`, and resets them to zero.
    fn step(&mut self, gradients: &mut [Parameters], step: u64, learning_rate: f32) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        for other in others {
            for (sum, slope) in total.values_mut().iter_mut().zip(other.values_mut()) {
                *sum += std::mem::take(slope);
            }
        }
        let step_size = adam::step_size(step, learning_rate);
        let decay = 1.0 - learning_rate * self.recipe.weight_decay;
        let weights_and_slopes = self.weights.values_mut().iter_mut().zip(total.values_mut());
        let averages = self.mean.values_mut().iter_mut().zip(self.mean_square.values_mut());
        // Dispatching lets the compiler vectorise the loop with the widest instructions that the processor has.
        dispatch!(|_cpu| for ((weight, slope), (mean, mean_square)) in weights_and_slopes.zip(averages) {
            let direction = adam::direction(std::mem::take(slope), mean, mean_square);
            *weight = (decay * *weight - step_size * direction).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        });
    }

    /// Whether the run can continue: its settings are in range, its numbers are finite, and no mean square is negative.
    pub(super) fn is_sound(&self) -> bool {
        let Recipe { epochs, learning_rate, weight_decay, result_weight, td_lambda, .. } = self.recipe;
        let fractions = [learning_rate, weight_decay, result_weight, td_lambda];
        let is_finite = |parameters: &Parameters| parameters.values().iter().all(|number| number.is_finite());
        fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction))
            && self.epochs_done <= epochs
            && is_finite(&self.weights)
            && is_finite(&self.mean)
            && is_finite(&self.mean_square)
            && self.mean_square.values().iter().all(|&square| square >= 0.0)
    }

    /// The mean loss on `data`, without learning from it.
    pub fn validate(&self, data: &mut Split) -> Result<f64, DatasetError> {
        let loss_of = |batch: &[Sample]| model::loss(&self.weights, batch, self.recipe.result_weight, None);
        let mut loss = 0.0;
        data.shuffled(0, |samples| loss += samples.par_chunks(BATCH).map(loss_of).sum::<f64>())?;
        Ok(loss / data.positions() as f64)
    }

    /// The network as it stands, with its weights rounded to the engine's integers.
    pub fn network(&self) -> Result<Network, NetworkError> {
        self.weights.quantize()
    }
}
