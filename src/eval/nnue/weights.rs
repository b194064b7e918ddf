//! The network's weights, laid out for the engine.
//!
//! Hidden units do not depend on each other. So a hidden layer of any size is cut into *stripes* of 128 units, each of
//! which is computed in registers, and the stripes' outputs are added up.

use bytemuck::{Pod, Zeroable};

use super::features::OUTPUTS;
use super::layers::{Block, HIDDEN_ONE, OUTPUT_ONE, Row};
use super::tactics::INPUTS;
use crate::eval::{MAX_EVAL, Value};

/// The value that a network output of 1 stands for. Training fits the output as the logit of the expected points.
pub const VALUE_PER_LOGIT: Value = 200;

/// All the weights of 128 hidden units, in the order of the file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stripe {
    /// What each input adds to an accumulator.
    pub inputs: [Row; INPUTS],
    pub biases: Row,
    /// Each output's weights for the accumulator of the side to move, and for its opponent's.
    pub outputs: [[Row; 2]; OUTPUTS],
}

/// Cuts a file's rows, which are `width` blocks long, into stripes. The units that fill up the last one have no weights.
pub fn cut_into_stripes(rows: &[Block], width: usize) -> Vec<Stripe> {
    let mut stripes = bytemuck::zeroed_vec(width.div_ceil(Row::BLOCKS));
    for (index, row) in rows.chunks_exact(width).enumerate() {
        for (stripe, part) in stripes.iter_mut().zip(row.chunks(Row::BLOCKS)) {
            let stripe_rows: &mut [Row] = bytemuck::cast_slice_mut(std::slice::from_mut(stripe));
            stripe_rows[index].0[..part.len()].copy_from_slice(part);
        }
    }
    stripes
}

/// The value that an output stands for, given the weighted `sum` of its activations and its `bias`.
#[inline(always)]
pub fn output_value(sum: i64, bias: i32) -> Value {
    // The activations are squared, so the sum carries the hidden layer's scale twice. The bias carries it once.
    let hidden_one = i64::from(HIDDEN_ONE);
    let output_one = i64::from(OUTPUT_ONE);
    let logit = sum + i64::from(bias) * hidden_one;
    let value = logit * i64::from(VALUE_PER_LOGIT) / (hidden_one * hidden_one * output_one);
    value.clamp((-MAX_EVAL).into(), MAX_EVAL.into()) as Value
}
