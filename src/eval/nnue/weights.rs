//! The network's weights as rows of blocks, and the output layer that uses them.

use super::features::OUTPUTS;
use super::layers::{Block, HIDDEN_ONE, OUTPUT_ONE, activate, for_each_block};
use super::tactics::INPUTS;
use crate::eval::{MAX_EVAL, Value};
use crate::platform::cpu::Cpu;

/// The value that a network output of 1 stands for. Training fits the output as the logit of the expected points.
pub const VALUE_PER_LOGIT: Value = 200;

const HIDDEN_BIAS_ROW: usize = INPUTS;
const FIRST_OUTPUT_ROW: usize = HIDDEN_BIAS_ROW + 1;
const ROWS: usize = FIRST_OUTPUT_ROW + 2 * OUTPUTS;

/// The weights in the order of the file: a row for each input, a row of hidden biases, two rows for each output (for
/// the side to move and for its opponent), and then one block of output biases.
#[derive(Clone, Copy)]
pub struct Weights<'a> {
    pub(super) blocks: &'a [Block],
    /// The number of blocks in a row, and so in one side's hidden layer.
    pub width: usize,
}

impl<'a> Weights<'a> {
    /// The same weights, with their width restated. If `width` is a constant, the compiler can then unroll the loops
    /// and drop most bounds checks.
    #[inline(always)]
    pub(super) fn with_width(self, width: usize) -> Self {
        Self { blocks: &self.blocks[..ROWS * width + 1], width }
    }

    /// One row. The row of an input is what that input adds to the accumulator.
    #[inline(always)]
    pub fn row(self, index: usize) -> &'a [Block] {
        // Narrowing the index tells the compiler that nothing overflows, so the bounds check is one comparison.
        let start = usize::from(index as u16) * self.width;
        &self.blocks[start..start + self.width]
    }

    #[inline(always)]
    pub(super) fn add_row(self, input: usize, sums: &mut [Block]) {
        let row = self.row(input);
        for_each_block!(at in 0..self.width => sums[at] = sums[at].plus(row[at]));
    }

    #[inline(always)]
    pub(super) fn hidden_biases(self) -> &'a [Block] {
        self.row(HIDDEN_BIAS_ROW)
    }

    #[inline(always)]
    pub fn output_biases(self) -> &'a [i32; OUTPUTS] {
        bytemuck::cast_ref(&self.blocks[self.blocks.len() - 1])
    }

    /// Computes the output layer from both accumulators, and returns the value for the side to move.
    #[inline(always)]
    pub(super) fn output(self, cpu: impl Cpu, bucket: usize, ours: &[Block], theirs: &[Block]) -> Value {
        let our_row = FIRST_OUTPUT_ROW + 2 * bucket;
        let our_sum = i64::from(activate(cpu, ours, self.row(our_row)));
        let their_sum = i64::from(activate(cpu, theirs, self.row(our_row + 1)));

        // The activations are squared, so the sums carry the hidden layer's scale twice. The bias carries it once.
        let hidden_one = i64::from(HIDDEN_ONE);
        let output_one = i64::from(OUTPUT_ONE);
        let logit = our_sum + their_sum + i64::from(self.output_biases()[bucket]) * hidden_one;
        let value = logit * i64::from(VALUE_PER_LOGIT) / (hidden_one * hidden_one * output_one);
        value.clamp((-MAX_EVAL).into(), MAX_EVAL.into()) as Value
    }
}
