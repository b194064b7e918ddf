//! The network's weights in floating point, and their conversion to and from the engine's integers.

use std::array::from_fn;
use std::ops::Range;

use crate::eval::nnue::features::{OUTPUTS, PLACEMENTS};
use crate::eval::nnue::layers::{Block, HIDDEN_ONE, OUTPUT_ONE};
use crate::eval::nnue::network::{Network, NetworkError};
use crate::eval::nnue::tactics::INPUTS;

/// The largest weight that the engine's integers hold.
pub const MAX_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;

/// The rows are those of a network file, and two more.
pub const BIAS_ROW: usize = INPUTS;
/// An extra output that is added to all the others, so that the rare ones learn from every position.
pub const SHARED: usize = OUTPUTS;
pub const ROWS: usize = output_row(SHARED + 1, 0);

/// The row of an output's weights for the mover's units (side 0) or the opponent's.
pub const fn output_row(output: usize, side: usize) -> usize {
    BIAS_ROW + 1 + 2 * output + side
}

/// One number for each of the hidden units that are computed together.
pub type Units = [f32; Block::LEN];
/// Every row's weights for those units. A stripe fits in the processor's cache, where the whole network does not.
pub type Stripe = [Units; ROWS];

/// One number for each parameter: the weights themselves, their gradient, or the optimiser's memory of it.
#[derive(Clone, PartialEq)]
pub struct Parameters(Vec<Line>);

/// Aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([f32; OUTPUTS]);

impl Parameters {
    pub fn zeros(hidden: usize) -> Self {
        Self(bytemuck::zeroed_vec(ROWS * hidden / OUTPUTS + 1))
    }

    pub fn try_zeros(hidden: usize) -> Option<Self> {
        bytemuck::try_zeroed_vec(ROWS * hidden / OUTPUTS + 1).ok().map(Self)
    }

    pub fn random(hidden: usize, rng: &mut fastrand::Rng) -> Self {
        let mut weights = Self::zeros(hidden);
        let mut fill = |rows: Range<usize>, middle: f32, spread: f32| {
            for row in rows {
                weights.row_mut(row).for_each(|weight| *weight = middle + spread * (2.0 * rng.f32() - 1.0));
            }
        };
        fill(0..PLACEMENTS, 0.0, 0.05);
        // A unit that starts below zero has no gradient.
        fill(BIAS_ROW..BIAS_ROW + 1, 0.2, 0.1);
        fill(output_row(SHARED, 0)..ROWS, 0.0, 0.2);
        weights
    }

    pub fn hidden(&self) -> usize {
        self.stripes().len() * Block::LEN
    }

    /// Every number, in no order that matters.
    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    pub fn stripes(&self) -> &[Stripe] {
        bytemuck::cast_slice(&self.0[1..])
    }

    pub fn stripes_mut(&mut self) -> &mut [Stripe] {
        bytemuck::cast_slice_mut(&mut self.0[1..])
    }

    pub fn output_biases(&self) -> &[f32; OUTPUTS] {
        &self.0[0].0
    }

    pub fn output_biases_mut(&mut self) -> &mut [f32; OUTPUTS] {
        &mut self.0[0].0
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        self.stripes().iter().flat_map(move |stripe| stripe[row])
    }

    pub fn row_mut(&mut self, row: usize) -> impl Iterator<Item = &mut f32> {
        self.stripes_mut().iter_mut().flat_map(move |stripe| &mut stripe[row])
    }

    /// Takes over a network that is no wider. Any other units start with no say, so the scores are the network's.
    pub fn inherit(&mut self, network: &Network) {
        let network = network.weights();
        let (hidden_one, output_one) = (f32::from(HIDDEN_ONE), f32::from(OUTPUT_ONE));
        for (index, stripe) in self.stripes_mut().iter_mut().enumerate() {
            stripe[output_row(0, 0)..].fill([0.0; Block::LEN]);
            if index >= network.width {
                continue;
            }
            let read = |row: usize, one: f32| network.row(row)[index].0.map(|weight| f32::from(weight) / one);
            (0..=BIAS_ROW).for_each(|row| stripe[row] = read(row, hidden_one));
            for side in 0..2 {
                let rows: [Units; OUTPUTS] = from_fn(|output| read(output_row(output, side), output_one));
                let mean: Units = from_fn(|unit| rows.iter().map(|row| row[unit]).sum::<f32>() / OUTPUTS as f32);
                stripe[output_row(SHARED, side)] = mean;
                for (output, row) in rows.iter().enumerate() {
                    stripe[output_row(output, side)] = from_fn(|unit| row[unit] - mean[unit]);
                }
            }
        }
        *self.output_biases_mut() = network.output_biases().map(|bias| bias as f32 / (hidden_one * output_one));
    }

    /// Rounds the weights to the engine's integers.
    pub fn quantize(&self) -> Result<Network, NetworkError> {
        let (hidden_one, output_one) = (f32::from(HIDDEN_ONE), f32::from(OUTPUT_ONE));
        let hidden_layer = (0..=BIAS_ROW).flat_map(|row| self.row(row));
        let mut weights: Vec<i16> = hidden_layer.map(|weight| (weight * hidden_one).round() as i16).collect();
        for (output, side) in (0..OUTPUTS).flat_map(|output| [(output, 0), (output, 1)]) {
            let row = self.stripes().iter().flat_map(|stripe| output_weights(stripe, output, side));
            weights.extend(row.map(|weight| (weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * output_one).round() as i16));
        }
        let biases = self.output_biases().map(|bias| (bias * hidden_one * output_one).round() as i32);
        Network::from_weights(self.hidden(), &weights, biases)
    }
}

/// An output's weights for one side's units, with the shared ones added.
#[inline(always)]
pub fn output_weights(stripe: &Stripe, output: usize, side: usize) -> Units {
    let mut weights = stripe[output_row(output, side)];
    add(&mut weights, &stripe[output_row(SHARED, side)]);
    weights
}

#[inline(always)]
pub fn add(sums: &mut Units, amounts: &Units) {
    for unit in 0..Block::LEN {
        sums[unit] += amounts[unit];
    }
}
