//! The network's weights, laid out for the engine.
//!
//! Hidden units do not depend on each other. So a hidden layer of any size is cut into *stripes* of 128 units, each of
//! which is computed in registers, and the stripes' outputs are added up.
//!
//! Only the first stripes, usually one, see the tactical features. The others are much cheaper, because all
//! their inputs are updated incrementally.

use bytemuck::{Pod, Zeroable};

use super::features::{OUTPUTS, PLACEMENTS};
use super::layers::{HIDDEN_ONE, OUTPUT_ONE, Row};
use super::tactics::INPUTS;
use crate::eval::{MAX_EVAL, Value};

/// The value that a network output of 1 stands for. Training fits the output as the logit of the expected points.
pub const VALUE_PER_LOGIT: Value = 200;

/// The weights that every stripe has, in the order of the file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stripe {
    /// What each piece-square input adds to an accumulator.
    pub placements: [Row; PLACEMENTS],
    pub biases: Row,
    /// Each output's weights for the accumulator of the side to move, and for its opponent's.
    pub outputs: [[Row; 2]; OUTPUTS],
}

/// What each tactical input adds to the units of one stripe.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TacticalWeights {
    rows: [Row; INPUTS - PLACEMENTS],
}

impl TacticalWeights {
    /// The weights of `input`. The numbers of the tactical inputs start at [`PLACEMENTS`].
    #[inline(always)]
    pub fn row(&self, input: usize) -> &Row {
        &self.rows[input - PLACEMENTS]
    }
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
