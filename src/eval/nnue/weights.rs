//! The network's layers, as rows of blocks.

use super::features::OUTPUTS;
use super::layers::{Block, HIDDEN_ONE, OUTPUT_ONE, activate, for_each_block};
use super::tactics::INPUTS;
use crate::eval::{MAX_EVAL, Value};
use crate::platform::cpu::Cpu;

/// The scale of training: the value of an output of 1.
pub const VALUE_PER_LOGIT: Value = 200;

/// A row for each input, one of hidden biases and two for each output, and then a block of output biases.
#[derive(Clone, Copy)]
pub struct Weights<'a> {
    pub(super) blocks: &'a [Block],
    /// The blocks in a row, and so in one side's hidden layer.
    pub width: usize,
}

impl<'a> Weights<'a> {
    /// The same weights. Where `width` is a constant, the compiler then drops the loops and most bounds checks.
    #[inline(always)]
    pub(super) fn with_width(self, width: usize) -> Self {
        Self { blocks: &self.blocks[..(INPUTS + 1 + 2 * OUTPUTS) * width + 1], width }
    }

    /// For an input, what it adds to the hidden layer.
    #[inline(always)]
    pub fn row(self, index: usize) -> &'a [Block] {
        // The narrowing shows that nothing overflows, which leaves one comparison.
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
        self.row(INPUTS)
    }

    #[inline(always)]
    pub fn output_biases(self) -> &'a [i32; OUTPUTS] {
        bytemuck::cast_ref(&self.blocks[self.blocks.len() - 1])
    }

    /// The value for the mover, from both sides' hidden sums.
    #[inline(always)]
    pub(super) fn output(self, cpu: impl Cpu, output: usize, ours: &[Block], theirs: &[Block]) -> Value {
        let weights = INPUTS + 1 + 2 * output;
        let sum =
            i64::from(activate(cpu, ours, self.row(weights))) + i64::from(activate(cpu, theirs, self.row(weights + 1)));
        let (hidden_one, output_one) = (i64::from(HIDDEN_ONE), i64::from(OUTPUT_ONE));
        let logit = sum + i64::from(self.output_biases()[output]) * hidden_one;
        let value = logit * i64::from(VALUE_PER_LOGIT) / (hidden_one * hidden_one * output_one);
        value.clamp((-MAX_EVAL).into(), MAX_EVAL.into()) as Value
    }
}
