//! The network's weights in floating point, and their conversion to and from the engine's integers.

use std::ops::Range;

use crate::eval::nnue::features::{OUTPUTS, PLACEMENTS};
use crate::eval::nnue::layers::{Block, HIDDEN_ONE, OUTPUT_ONE};
use crate::eval::nnue::network::{Network, NetworkError};
use crate::eval::nnue::tactics::INPUTS;

/// What the engine multiplies the hidden layer's weights by, and the output weights, to make integers of them.
const HIDDEN_SCALE: f32 = HIDDEN_ONE as f32;
const OUTPUT_SCALE: f32 = OUTPUT_ONE as f32;

/// The largest weight that the engine's integers hold.
pub const MAX_WEIGHT: f32 = 127.0 / OUTPUT_SCALE;

/// The row of the hidden layer's biases, which follows the rows of the inputs.
pub const BIAS_ROW: usize = INPUTS;
/// An extra output whose weights are added to those of every bucket, so that rare buckets learn from every position.
/// It exists only in training.
pub const SHARED_OUTPUT: usize = OUTPUTS;
/// The rows are those of a network file, followed by the two of the shared output.
pub const ROWS: usize = output_row(SHARED_OUTPUT + 1, 0);

/// The row of an output's weights for the units of the side to move (side 0) or of its opponent (side 1).
pub const fn output_row(output: usize, side: usize) -> usize {
    BIAS_ROW + 1 + 2 * output + side
}

/// One number for each of the hidden units that are computed together.
pub type Units = [f32; Block::LEN];
/// Every row's weights for those units. A stripe fits in the processor's cache, while the whole network does not.
pub type Stripe = [Units; ROWS];

/// One number for each parameter: the weights themselves, their gradient, or one of the optimiser's moving averages.
#[derive(Clone, PartialEq)]
pub struct Parameters {
    /// The first cache line holds the output biases, and the rest hold the stripes.
    lines: Vec<CacheLine>,
}

/// The storage is aligned so that no load straddles two cache lines.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine {
    numbers: [f32; OUTPUTS],
}

impl Parameters {
    fn line_count(hidden: usize) -> usize {
        1 + ROWS * hidden / OUTPUTS
    }

    pub fn zeros(hidden: usize) -> Self {
        Self { lines: bytemuck::zeroed_vec(Self::line_count(hidden)) }
    }

    /// The same as [`Self::zeros`], but returns `None` if there is not enough memory.
    pub fn try_zeros(hidden: usize) -> Option<Self> {
        let lines = bytemuck::try_zeroed_vec(Self::line_count(hidden)).ok()?;
        Some(Self { lines })
    }

    /// The weights with which training starts.
    pub fn random(hidden: usize, rng: &mut fastrand::Rng) -> Self {
        let mut weights = Self::zeros(hidden);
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
        fill(output_row(SHARED_OUTPUT, 0)..ROWS, 0.0, 0.2);
        weights
    }

    /// The number of hidden units.
    pub fn hidden(&self) -> usize {
        self.stripes().len() * Block::LEN
    }

    /// Every number, for operations that treat them all alike.
    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.lines)
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }

    pub fn stripes(&self) -> &[Stripe] {
        bytemuck::cast_slice(&self.lines[1..])
    }

    pub fn stripes_mut(&mut self) -> &mut [Stripe] {
        bytemuck::cast_slice_mut(&mut self.lines[1..])
    }

    pub fn output_biases(&self) -> &[f32; OUTPUTS] {
        &self.lines[0].numbers
    }

    pub fn output_biases_mut(&mut self) -> &mut [f32; OUTPUTS] {
        &mut self.lines[0].numbers
    }

    /// One row's numbers, gathered from all the stripes.
    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        self.stripes().iter().flat_map(move |stripe| stripe[row])
    }

    pub fn row_mut(&mut self, row: usize) -> impl Iterator<Item = &mut f32> {
        self.stripes_mut().iter_mut().flat_map(move |stripe| &mut stripe[row])
    }

    /// Copies the weights of a network that is no wider.
    ///
    /// Any further units get output weights of zero, so the scores start as the network's.
    pub fn inherit(&mut self, network: &Network) {
        let rows: Vec<_> = network.rows().collect();
        for (index, stripe) in self.stripes_mut().iter_mut().enumerate() {
            stripe[output_row(0, 0)..].fill([0.0; Block::LEN]);
            if index >= network.hidden_units() / Block::LEN {
                continue;
            }
            let read = |row: usize, scale: f32| {
                let Block(weights) = rows[row][index];
                weights.map(|weight| f32::from(weight) / scale)
            };
            for (row, units) in stripe[..=BIAS_ROW].iter_mut().enumerate() {
                *units = read(row, HIDDEN_SCALE);
            }
            for side in 0..2 {
                let buckets = std::array::from_fn(|output| read(output_row(output, side), OUTPUT_SCALE));
                set_output_weights(stripe, side, &buckets);
            }
        }
        *self.output_biases_mut() = network.output_biases().map(|bias| bias as f32 / (HIDDEN_SCALE * OUTPUT_SCALE));
    }

    /// Rounds the weights to the engine's integers.
    pub fn quantize(&self) -> Result<Network, NetworkError> {
        let mut weights = Vec::new();
        for row in 0..=BIAS_ROW {
            weights.extend(self.row(row).map(|weight| (weight * HIDDEN_SCALE).round() as i16));
        }
        let quantize_output = |weight: f32| (weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * OUTPUT_SCALE).round() as i16;
        for output in 0..OUTPUTS {
            for side in 0..2 {
                for stripe in self.stripes() {
                    weights.extend(output_weights(stripe, output, side).map(quantize_output));
                }
            }
        }
        let biases = self.output_biases().map(|bias| (bias * HIDDEN_SCALE * OUTPUT_SCALE).round() as i32);
        Network::from_weights(self.hidden(), &weights, biases)
    }
}

/// An output's weights for one side's units, with the shared output's added.
#[inline(always)]
pub fn output_weights(stripe: &Stripe, output: usize, side: usize) -> Units {
    let mut weights = stripe[output_row(output, side)];
    add(&mut weights, &stripe[output_row(SHARED_OUTPUT, side)]);
    weights
}

/// The inverse of [`output_weights`]. The shared output gets the mean of the buckets, and each keeps its difference.
fn set_output_weights(stripe: &mut Stripe, side: usize, buckets: &[Units; OUTPUTS]) {
    for unit in 0..Block::LEN {
        let mean = buckets.iter().map(|bucket| bucket[unit]).sum::<f32>() / OUTPUTS as f32;
        stripe[output_row(SHARED_OUTPUT, side)][unit] = mean;
        for (output, bucket) in buckets.iter().enumerate() {
            stripe[output_row(output, side)][unit] = bucket[unit] - mean;
        }
    }
}

#[inline(always)]
pub fn add(sums: &mut Units, amounts: &Units) {
    for unit in 0..Block::LEN {
        sums[unit] += amounts[unit];
    }
}
