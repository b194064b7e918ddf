//! Gradient descent by AdamW.

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::adam;
use super::dataset::{BATCH, DataId, Part};
use super::model;
use super::parameters::{MAX_WEIGHT, Parameters};
use crate::eval::nnue::network::{Network, NetworkError};
use crate::platform::cpu::dispatch;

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
    /// The share of each score that is replaced by the next position's: see [`Dataset::open`](super::Dataset::open).
    pub td_lambda: f32,
    pub seed: u32,
}

/// A training run: all that a checkpoint must hold.
#[derive(PartialEq)]
pub struct Trainer {
    pub recipe: Recipe,
    pub epochs_done: u32,
    /// The data that the run began with. Older checkpoints do not say.
    pub data: Option<DataId>,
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

    /// Learns from each sample once, and returns their mean loss. `on_batch` gets each batch's size.
    pub fn epoch(&mut self, data: &mut Part, mut on_batch: impl FnMut(usize)) -> Result<f64> {
        let Recipe { epochs, learning_rate, result_weight, seed, .. } = self.recipe;
        let threads = rayon::current_num_threads();
        let gradients: Option<Vec<_>> = (0..threads).map(|_| Parameters::try_zeros(self.weights.hidden())).collect();
        let mut gradients =
            gradients.with_context(|| format!("the gradients of {threads} threads do not fit in memory"))?;
        let batches = data.len().div_ceil(BATCH as u64);
        let (mut loss, mut step) = (0.0, u64::from(self.epochs_done) * batches);
        data.shuffled(u64::from(seed) << 32 | u64::from(self.epochs_done), |samples| {
            for batch in samples.chunks(BATCH) {
                let shares = batch.par_chunks(batch.len().div_ceil(threads)).zip(&mut gradients);
                loss += shares
                    .map(|(share, gradient)| model::loss(&self.weights, share, result_weight, Some(gradient)))
                    .sum::<f64>();
                let remaining = 1.0 - step as f32 / (u64::from(epochs) * batches) as f32;
                self.step(&mut gradients, step, learning_rate * remaining);
                on_batch(batch.len());
                step += 1;
            }
        })?;
        self.epochs_done += 1;
        let epoch = self.epochs_done;
        ensure!(
            loss.is_finite() && self.is_sound(),
            "the run diverged in epoch {epoch}: begin one with a lower --learning-rate"
        );
        Ok(loss / data.len() as f64)
    }

    /// Whether the run can go on: its settings are in range, its numbers finite, and no mean square negative.
    pub(super) fn is_sound(&self) -> bool {
        let Recipe { epochs, learning_rate, weight_decay, result_weight, td_lambda, .. } = self.recipe;
        [learning_rate, weight_decay, result_weight, td_lambda].iter().all(|share| (0.0..=1.0).contains(share))
            && self.epochs_done <= epochs
            && self.mean_square.values().iter().all(|&square| square >= 0.0)
            && [&self.weights, &self.mean, &self.mean_square]
                .iter()
                .flat_map(|part| part.values())
                .all(|x| x.is_finite())
    }

    /// Moves the weights against the sum of `gradients`, and zeroes those.
    fn step(&mut self, gradients: &mut [Parameters], step: u64, rate: f32) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        for other in others {
            total.values_mut().iter_mut().zip(other.values_mut()).for_each(|(sum, part)| *sum += std::mem::take(part));
        }
        let (size, kept) = (adam::step_size(step, rate), 1.0 - rate * self.recipe.weight_decay);
        let memories = self.mean.values_mut().iter_mut().zip(self.mean_square.values_mut());
        dispatch!(|_cpu| for ((weight, slope), (mean, mean_square)) in
            self.weights.values_mut().iter_mut().zip(total.values_mut()).zip(memories)
        {
            let direction = adam::direction(std::mem::take(slope), mean, mean_square);
            *weight = (kept * *weight - size * direction).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        });
    }

    /// The mean loss on `data`, which is not learned from.
    pub fn validate(&self, data: &mut Part) -> Result<f64> {
        let loss_of = |batch: &[_]| model::loss(&self.weights, batch, self.recipe.result_weight, None);
        let mut loss = 0.0;
        data.shuffled(0, |samples| loss += samples.par_chunks(BATCH).map(loss_of).sum::<f64>())?;
        Ok(loss / data.len() as f64)
    }

    /// The network as it stands.
    pub fn network(&self) -> Result<Network, NetworkError> {
        self.weights.quantize()
    }
}
