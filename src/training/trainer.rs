//! Trains a network by gradient descent with AdamW.

use rayon::prelude::*;

use super::adam::Update;
use super::batch::Batch;
use super::dataset::{BATCH, DataId, DatasetError, Split};
use super::model::{Loss, Model};
use super::parameters::{MAX_WEIGHT, Parameters, TRAINING_ROWS};
use super::sample::Sample;
use crate::eval::nnue::features::OUTPUTS;
use crate::eval::nnue::{Network, Shape};
use crate::platform::cpu::dispatch;

/// The settings of a training run. Each of the fractions lies from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The size of the hidden layer.
    pub shape: Shape,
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
    /// If the recipe's shape is not [valid](Shape::is_valid).
    pub fn new(recipe: Recipe) -> Self {
        let shape = recipe.shape;
        assert!(shape.is_valid(), "a network cannot have the shape {shape:?}");
        Self {
            recipe,
            epochs_done: 0,
            data: None,
            weights: Parameters::random(shape, &mut fastrand::Rng::with_seed(recipe.seed.into())),
            mean: Parameters::zeros(shape),
            mean_square: Parameters::zeros(shape),
        }
    }

    /// Starts from `network`, instead of from random weights.
    ///
    /// It must have no more hidden units than the recipe, and no more tactical ones.
    pub fn inherit(&mut self, network: &Network) {
        self.weights.inherit(network);
    }

    /// Learns from each sample once, on the threads of the current rayon pool, and returns the mean loss.
    ///
    /// `on_batch` is called with the size of each batch when it is done.
    pub fn epoch(&mut self, data: &mut Split, mut on_batch: impl FnMut(usize)) -> Result<f64, TrainingError> {
        let mut model = Model::new(&self.weights);
        let steps_per_epoch = data.positions().div_ceil(BATCH as u64);
        let total_steps = u64::from(self.recipe.epochs) * steps_per_epoch;
        let mut step = u64::from(self.epochs_done) * steps_per_epoch;
        let mut loss = 0.0;
        let seed = (u64::from(self.recipe.seed) << 32) | u64::from(self.epochs_done);
        data.shuffled(seed, |samples| {
            for batch in samples.chunks(BATCH) {
                let remaining = 1.0 - step as f32 / total_steps as f32;
                loss += self.learn(&mut model, batch, step, self.recipe.learning_rate * remaining);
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

    /// Takes one step of AdamW on a batch of `samples`, and returns their total loss before it.
    ///
    /// The rows that the batch made no use of are left as they are, and so are their moving averages.
    fn learn(&mut self, model: &mut Model, samples: &[Sample], step: u64, learning_rate: f32) -> f64 {
        let batch = Batch::new(samples);
        let (logits, accumulators_by_row) =
            rayon::join(|| model.forward(&self.weights, &batch), || batch.accumulators_by_row());
        let loss = Loss::new(&logits, samples, self.recipe.result_weight);

        let update = Update::new(step, learning_rate, self.recipe.weight_decay, MAX_WEIGHT);
        let slices = (&mut model.passes, &mut self.weights.slices, &mut self.mean.slices, &mut self.mean_square.slices);
        slices.into_par_iter().with_max_len(1).for_each(|(pass, weights, mean, mean_square)| {
            dispatch!(|_cpu| {
                pass.backward(weights, &batch, &loss.logit_gradients);
                for row in 0..TRAINING_ROWS {
                    let Some(gradient) = pass.gradient(row, &accumulators_by_row) else { continue };
                    update.apply(&gradient.0, &mut weights[row].0, &mut mean[row].0, &mut mean_square[row].0);
                    pass.set_row(row, &weights[row]);
                }
            });
        });

        let mut gradient = [0.0; OUTPUTS];
        for (&output, error) in batch.buckets.iter().zip(&loss.logit_gradients) {
            gradient[output] += error;
        }
        let Self { weights, mean, mean_square, .. } = self;
        update.apply(&gradient, &mut weights.output_biases, &mut mean.output_biases, &mut mean_square.output_biases);
        loss.total
    }

    /// Whether the run can continue: its settings are in range, its numbers are finite, and no mean square is negative.
    pub(super) fn is_sound(&self) -> bool {
        let Recipe { epochs, learning_rate, weight_decay, result_weight, td_lambda, .. } = self.recipe;
        let fractions = [learning_rate, weight_decay, result_weight, td_lambda];
        let is_finite = |parameters: &Parameters| parameters.values().all(f32::is_finite);
        fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction))
            && self.epochs_done <= epochs
            && is_finite(&self.weights)
            && is_finite(&self.mean)
            && is_finite(&self.mean_square)
            && self.mean_square.values().all(|square| square >= 0.0)
    }

    /// The mean loss on `data`, without learning from it.
    pub fn validate(&self, data: &mut Split) -> Result<f64, DatasetError> {
        let mut model = Model::new(&self.weights);
        let mut loss = 0.0;
        data.shuffled(0, |samples| {
            for samples in samples.chunks(BATCH) {
                let logits = model.forward(&self.weights, &Batch::new(samples));
                loss += Loss::new(&logits, samples, self.recipe.result_weight).total;
            }
        })?;
        Ok(loss / data.positions() as f64)
    }

    /// The network as it stands, with its weights rounded to the engine's integers.
    pub fn network(&self) -> Network {
        self.weights.quantize()
    }
}
