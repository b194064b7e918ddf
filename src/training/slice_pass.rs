//! The forward and backward passes of one batch through one slice of the hidden layer.
//!
//! Nearly all the time goes on fetching rows from the caches, so the rows are kept small. The forward pass adds up the
//! weights as the engine's 16-bit integers. The backward pass stores each accumulator's gradient in 16 bits too, and
//! then finds the gradient one row of weights at a time, from the accumulators that use that row.

use bytemuck::{Pod, Zeroable};

use super::batch::{Batch, Lists};
use super::parameters::{HIDDEN_SCALE, SHARED_OUTPUT, Slice, TRAINING_ROWS, output_weights};
use super::units::{SLICE_UNITS, Units};
use crate::eval::nnue::layers::HIDDEN_ONE;
use crate::eval::nnue::shape::{BIAS_ROW, TACTICAL_INPUTS, output_row};

const FIRST_OUTPUT_ROW: usize = output_row(0, 0);
const HALF: usize = SLICE_UNITS / 2;

/// A row of weights, or an accumulator, in the engine's integers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct QuantizedUnits([i16; SLICE_UNITS]);

impl QuantizedUnits {
    #[inline(always)]
    fn round(weights: &Units) -> Self {
        // Adding this number rounds a small float, and leaves the result in its low bits. A cast would not vectorise.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut rounded = Self::zeroed();
        for unit in 0..SLICE_UNITS {
            rounded.0[unit] = (weights.0[unit] * HIDDEN_SCALE + ROUNDER).to_bits() as i16;
        }
        rounded
    }

    /// A unit's sum, clipped to lie from 0 to 1. Its activation is the square of that.
    #[inline(always)]
    fn clipped(&self, unit: usize) -> f32 {
        f32::from(self.0[unit].clamp(0, HIDDEN_ONE)) * HIDDEN_SCALE.recip()
    }
}

/// A number for each unit in the format `bfloat16`, which is the high half of an `f32`. Each word holds a unit of the
/// first half of the slice in its high bits, and a unit of the second half in its low bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bf16Units([u32; HALF]);

impl Bf16Units {
    #[inline(always)]
    fn round(numbers: &Units) -> Self {
        let high_half = |number: f32| number.to_bits().wrapping_add(1 << 15) >> 16;
        let mut words = Self::zeroed();
        for unit in 0..HALF {
            words.0[unit] = high_half(numbers.0[unit]) << 16 | high_half(numbers.0[HALF + unit]);
        }
        words
    }

    #[inline(always)]
    fn add_to(&self, sums: &mut Units) {
        for unit in 0..HALF {
            sums.0[unit] += f32::from_bits(self.0[unit] >> 16 << 16);
            sums.0[HALF + unit] += f32::from_bits(self.0[unit] << 16);
        }
    }
}

/// The working memory of one slice. The methods must be called with vector instructions enabled.
pub struct SlicePass {
    has_tactics: bool,
    /// The weights of each input, and the biases.
    rounded: Vec<QuantizedUnits>,
    /// The sums of each accumulator of the batch.
    sums: Vec<QuantizedUnits>,
    /// The slice's part of each sample's logit.
    pub logits: Vec<f32>,
    /// The loss's derivatives with respect to the sums of each accumulator.
    sum_gradients: Vec<Bf16Units>,
    /// The loss's derivatives with respect to the weights of each output row.
    output_gradient: Vec<Units>,
}

impl SlicePass {
    /// `has_tactics` says whether the slice's units see the tactical features.
    pub fn new(weights: &Slice, has_tactics: bool) -> Self {
        Self {
            has_tactics,
            rounded: weights[..=BIAS_ROW].iter().map(QuantizedUnits::round).collect(),
            sums: Vec::new(),
            logits: Vec::new(),
            sum_gradients: Vec::new(),
            output_gradient: vec![Units::ZERO; TRAINING_ROWS - FIRST_OUTPUT_ROW],
        }
    }

    /// Takes note that the weights of `row` have changed.
    #[inline(always)]
    pub fn set_row(&mut self, row: usize, weights: &Units) {
        if let Some(rounded) = self.rounded.get_mut(row) {
            *rounded = QuantizedUnits::round(weights);
        }
    }

    /// Computes the [`logits`](Self::logits).
    #[inline(always)]
    pub fn forward(&mut self, weights: &Slice, batch: &Batch) {
        self.sums.resize(2 * batch.len(), QuantizedUnits::zeroed());
        self.logits.clear();
        for (sample, &output) in batch.buckets.iter().enumerate() {
            let mut products = Units::ZERO;
            for (side, rows) in batch.rows(sample, self.has_tactics).into_iter().enumerate() {
                let sums = self.add_up(rows);
                let weights = output_weights(weights, output, side);
                for unit in 0..SLICE_UNITS {
                    let clipped = sums.clipped(unit);
                    products.0[unit] += clipped * clipped * weights.0[unit];
                }
                self.sums[batch.accumulator(sample, side)] = sums;
            }
            self.logits.push(products.total());
        }
    }

    #[inline(always)]
    fn add_up(&self, rows: &[u16]) -> QuantizedUnits {
        let mut sums = QuantizedUnits::zeroed();
        for &row in rows {
            let weights = &self.rounded[usize::from(row)];
            for unit in 0..SLICE_UNITS {
                sums.0[unit] = sums.0[unit].wrapping_add(weights.0[unit]);
            }
        }
        sums
    }

    /// Prepares the [`gradient`](Self::gradient) of the batch of the last `forward` call. `logit_gradients` holds the
    /// loss's derivative with respect to each sample's logit.
    #[inline(always)]
    pub fn backward(&mut self, weights: &Slice, batch: &Batch, logit_gradients: &[f32]) {
        self.sum_gradients.resize(self.sums.len(), Bf16Units::zeroed());
        self.output_gradient.fill(Units::ZERO);
        for side in 0..2 {
            let mut shared_gradient = Units::ZERO;
            for (sample, (&output, &error)) in batch.buckets.iter().zip(logit_gradients).enumerate() {
                let accumulator = batch.accumulator(sample, side);
                let sums = &self.sums[accumulator];
                let weights = output_weights(weights, output, side);
                // The loss's derivatives with respect to each output weight and to each sum.
                let mut weight_gradient = Units::ZERO;
                let mut sum_gradient = Units::ZERO;
                for unit in 0..SLICE_UNITS {
                    let clipped = sums.clipped(unit);
                    let slope = 2.0 * error * clipped * weights.0[unit];
                    weight_gradient.0[unit] = error * clipped * clipped;
                    sum_gradient.0[unit] = if sums.0[unit] < HIDDEN_ONE { slope } else { 0.0 };
                }
                self.sum_gradients[accumulator] = Bf16Units::round(&sum_gradient);
                self.output_gradient[output_row(output, side) - FIRST_OUTPUT_ROW].add(&weight_gradient);
                shared_gradient.add(&weight_gradient);
            }
            self.output_gradient[output_row(SHARED_OUTPUT, side) - FIRST_OUTPUT_ROW] = shared_gradient;
        }
    }

    /// The loss's derivatives with respect to the weights of `row`, or `None` if the batch made no use of them.
    #[inline(always)]
    pub fn gradient(&self, row: usize, accumulators_by_row: &Lists) -> Option<Units> {
        if row >= FIRST_OUTPUT_ROW {
            return Some(self.output_gradient[row - FIRST_OUTPUT_ROW]);
        }
        let accumulators = accumulators_by_row.get(row);
        if accumulators.is_empty() || (TACTICAL_INPUTS.contains(&row) && !self.has_tactics) {
            return None;
        }
        let mut gradient = Units::ZERO;
        for &accumulator in accumulators {
            self.sum_gradients[usize::from(accumulator)].add_to(&mut gradient);
        }
        Some(gradient)
    }
}
