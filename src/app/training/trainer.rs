//! Gradient descent by AdamW.

use rayon::prelude::*;

use super::model;
use super::parameters::{MAX_WEIGHT, Parameters};
use super::sample::Sample;
use crate::eval::nnue::network::{Network, NetworkError};
use crate::platform::cpu::dispatch;

const BATCH: usize = 4096;
/// How much of the gradient, and of its square, is remembered from one step to the next.
const MEMORY: (f32, f32) = (0.9, 0.999);

/// How to train.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Recipe {
    pub hidden: u32,
    pub epochs: u32,
    /// The first step's size, from which it falls in a straight line to zero.
    pub learning_rate: f32,
    pub weight_decay: f32,
    /// The share of the target that is the game's result rather than the search's score.
    pub result_weight: f32,
    /// The share of each score that is replaced by the next position's: see [`Dataset::add`](super::Dataset::add).
    pub td_lambda: f32,
    pub seed: u32,
}

/// A training run: all that a checkpoint must hold.
#[derive(PartialEq)]
pub struct Trainer {
    pub recipe: Recipe,
    pub epochs_done: u32,
    pub(super) weights: Parameters,
    pub(super) mean: Parameters,
    pub(super) mean_square: Parameters,
}

impl Trainer {
    pub fn new(recipe: Recipe) -> Self {
        let hidden = recipe.hidden as usize;
        let weights = Parameters::random(hidden, &mut fastrand::Rng::with_seed(recipe.seed.into()));
        Self {
            recipe,
            epochs_done: 0,
            weights,
            mean: Parameters::zeros(hidden),
            mean_square: Parameters::zeros(hidden),
        }
    }

    /// Starts from `network`, which must be no wider than the recipe's, instead of from random weights.
    pub fn inherit(&mut self, network: &Network) {
        self.weights.inherit(network);
    }

    /// Shuffles `samples`, learns from each once, and returns their mean loss. `on_batch` gets each batch's size.
    pub fn epoch(&mut self, samples: &mut [Sample], mut on_batch: impl FnMut(usize)) -> f64 {
        let Recipe { epochs, learning_rate, result_weight, seed, .. } = self.recipe;
        fastrand::Rng::with_seed(u64::from(seed) << 32 | u64::from(self.epochs_done)).shuffle(samples);
        let mut gradients = vec![Parameters::zeros(self.weights.hidden()); rayon::current_num_threads()];
        let batches = samples.len().div_ceil(BATCH);
        let mut loss = 0.0;
        for (step, batch) in (self.epochs_done as usize * batches..).zip(samples.chunks(BATCH)) {
            let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut gradients);
            loss += shares
                .map(|(share, gradient)| model::loss(&self.weights, share, result_weight, Some(gradient)))
                .sum::<f64>();
            let remaining = 1.0 - step as f32 / (epochs as usize * batches) as f32;
            self.step(&mut gradients, step, learning_rate * remaining);
            on_batch(batch.len());
        }
        self.epochs_done += 1;
        loss / samples.len() as f64
    }

    /// Moves the weights against the sum of `gradients`, and zeroes those.
    fn step(&mut self, gradients: &mut [Parameters], step: usize, rate: f32) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        for other in others {
            total.values_mut().iter_mut().zip(other.values_mut()).for_each(|(sum, part)| *sum += std::mem::take(part));
        }
        // The memories start at zero, which makes their early values too small.
        let bias_correction = |memory: f32| 1.0 - memory.powf(step as f32 + 1.0);
        let (size, kept) = (
            rate * bias_correction(MEMORY.1).sqrt() / bias_correction(MEMORY.0),
            1.0 - rate * self.recipe.weight_decay,
        );
        let memories = self.mean.values_mut().iter_mut().zip(self.mean_square.values_mut());
        dispatch!(|_cpu| for ((weight, slope), (mean, mean_square)) in
            self.weights.values_mut().iter_mut().zip(total.values_mut()).zip(memories)
        {
            // The tiny offset keeps the memories of unused weights from becoming subnormal, which is slow.
            let slope = std::mem::take(slope) + 1e-15;
            *mean = MEMORY.0 * *mean + (1.0 - MEMORY.0) * slope;
            *mean_square = MEMORY.1 * *mean_square + (1.0 - MEMORY.1) * slope * slope;
            *weight = (kept * *weight - size * *mean / (mean_square.sqrt() + 1e-5)).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        });
    }

    /// The mean loss on `samples`, which are not learned from.
    pub fn validate(&self, samples: &[Sample]) -> f64 {
        let losses =
            samples.par_chunks(BATCH).map(|batch| model::loss(&self.weights, batch, self.recipe.result_weight, None));
        losses.sum::<f64>() / samples.len() as f64
    }

    /// The network as it stands.
    pub fn network(&self) -> Result<Network, NetworkError> {
        self.weights.quantize()
    }
}
