//! The network's weights in floating point, and their conversion to and from the engine's integers.

use std::ops::Range;

use super::units::{SLICE_UNITS, Units};
use crate::eval::nnue::Network;
use crate::eval::nnue::features::{OUTPUTS, PLACEMENTS};
use crate::eval::nnue::layers::{HIDDEN_ONE, OUTPUT_ONE};
use crate::eval::nnue::shape::{BIAS_ROW, Shape, output_row};

/// What the engine multiplies the hidden layer's weights by, and the output weights, to make integers of them.
pub const HIDDEN_SCALE: f32 = HIDDEN_ONE as f32;
const OUTPUT_SCALE: f32 = OUTPUT_ONE as f32;

/// The largest weight that the engine's integers hold.
pub const MAX_WEIGHT: f32 = 127.0 / OUTPUT_SCALE;

/// An extra output whose weights are added to those of every bucket, so that rare buckets learn from every position.
/// It exists only in training.
pub const SHARED_OUTPUT: usize = OUTPUTS;
/// The rows are those of a network, followed by the two of the shared output.
pub const TRAINING_ROWS: usize = output_row(SHARED_OUTPUT + 1, 0);

/// Every row's numbers for the units of one slice.
pub type Slice = [Units; TRAINING_ROWS];

/// One number for each parameter: the weights themselves, or one of the optimiser's moving averages.
///
/// It also has room for weights that the network lacks, such as those of the units that fill up the last slice. They
/// start at zero, and never affect a score.
#[derive(Clone, PartialEq)]
pub struct Parameters {
    pub shape: Shape,
    pub slices: Vec<Slice>,
    pub output_biases: [f32; OUTPUTS],
}

impl Parameters {
    pub fn zeros(shape: Shape) -> Self {
        Self { shape, slices: bytemuck::zeroed_vec(shape.hidden.div_ceil(SLICE_UNITS)), output_biases: [0.0; OUTPUTS] }
    }

    /// The weights with which training starts.
    pub fn random(shape: Shape, rng: &mut fastrand::Rng) -> Self {
        let mut weights = Self::zeros(shape);
        let mut fill = |rows: Range<usize>, middle: f32, spread: f32| {
            for row in rows {
                for weight in weights.row_mut(row) {
                    *weight = middle + spread * (2.0 * rng.f32() - 1.0);
                }
            }
        };
        fill(0..PLACEMENTS, 0.0, 0.05);
        // The biases are positive, because a unit that starts below zero has no gradient.
        fill(BIAS_ROW..BIAS_ROW + 1, 0.2, 0.1);
        fill(output_row(SHARED_OUTPUT, 0)..TRAINING_ROWS, 0.0, 0.2);
        weights
    }

    /// Every number, in no particular order.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        bytemuck::cast_slice(&self.slices).iter().chain(&self.output_biases).copied()
    }

    /// One row's number for each hidden unit, gathered from all the slices.
    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        self.slices.iter().flat_map(move |slice| slice[row].0).take(self.shape.hidden)
    }

    pub fn row_mut(&mut self, row: usize) -> impl Iterator<Item = &mut f32> {
        self.slices.iter_mut().flat_map(move |slice| &mut slice[row].0).take(self.shape.hidden)
    }

    /// Copies the weights of a network that has no more hidden units, and no more tactical ones.
    ///
    /// Any further units get output weights of zero, so the scores start as the network's.
    pub fn inherit(&mut self, network: &Network) {
        for row in 0..=BIAS_ROW {
            for (unit, weight) in self.row_mut(row).enumerate().take(network.hidden_units()) {
                *weight = f32::from(network.weight(row, unit)) / HIDDEN_SCALE;
            }
        }

        // The shared output gets the mean of the buckets, and each bucket keeps its difference from that.
        for unit in 0..self.shape.hidden {
            let slice = &mut self.slices[unit / SLICE_UNITS];
            for side in 0..2 {
                let bucket = |output| f32::from(network.weight(output_row(output, side), unit)) / OUTPUT_SCALE;
                let mean = (0..OUTPUTS).map(bucket).sum::<f32>() / OUTPUTS as f32;
                slice[output_row(SHARED_OUTPUT, side)].0[unit % SLICE_UNITS] = mean;
                for output in 0..OUTPUTS {
                    slice[output_row(output, side)].0[unit % SLICE_UNITS] = bucket(output) - mean;
                }
            }
        }
        self.output_biases = network.output_biases().map(|bias| bias as f32 / (HIDDEN_SCALE * OUTPUT_SCALE));
    }

    /// Rounds the weights to the engine's integers.
    pub fn quantize(&self) -> Network {
        let weight = |row: usize, unit: usize| {
            let slice = &self.slices[unit / SLICE_UNITS];
            if row <= BIAS_ROW {
                return (slice[row].0[unit % SLICE_UNITS] * HIDDEN_SCALE).round() as i16;
            }
            let among_outputs = row - output_row(0, 0);
            let weights = output_weights(slice, among_outputs / 2, among_outputs % 2);
            (weights.0[unit % SLICE_UNITS].clamp(-MAX_WEIGHT, MAX_WEIGHT) * OUTPUT_SCALE).round() as i16
        };
        let biases = self.output_biases.map(|bias| (bias * HIDDEN_SCALE * OUTPUT_SCALE).round() as i32);
        Network::from_weights(self.shape, weight, biases)
    }
}

/// An output's weights for one side's units, with the shared output's added.
#[inline(always)]
pub fn output_weights(slice: &Slice, output: usize, side: usize) -> Units {
    let mut weights = slice[output_row(output, side)];
    weights.add(&slice[output_row(SHARED_OUTPUT, side)]);
    weights
}
