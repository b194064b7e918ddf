//! The policy: a small network that guesses how likely each quiet move is to be the best one.
//!
//! A move's logit is the dot product of two vectors: hidden *units*, which are computed from the [features] of the
//! move, and *gates*, which are computed once from those of the position. So a unit can recognise a kind of move, such
//! as one that fences in the king, and its gate says what that kind of move is worth here.

pub(crate) mod features;

use bytemuck::{Pod, Zeroable};

use self::features::{MOVE_INPUTS, MoveFeatures, POSITION_INPUTS};
use crate::platform::cpu::{Cpu, Shorts};
use crate::rules::{Move, PositionWithAttacks};

/// The number of hidden units. Their weights for one input fill a cache line.
pub const UNITS: usize = 64;
/// The integer that stands for a weight of 1 in a gate.
pub const GATE_ONE: i32 = 128;
/// The integer that stands for a weight of 1 in a hidden unit. A unit's sum saturates at 127.
pub const UNIT_ONE: i32 = 64;
/// The integer that stands for a logit of 1. A move whose logit is higher by this much is `e` times as likely.
pub const LOGIT_ONE: i32 = GATE_ONE * UNIT_ONE;

/// The weights of the policy, in the order of the file that `crossroads fit policy` writes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    /// What each feature of the position adds to the gates.
    pub position_rows: [[i8; UNITS]; POSITION_INPUTS],
    /// What each feature of a move adds to the hidden units.
    pub move_rows: [[i8; UNITS]; MOVE_INPUTS],
}

impl Weights {
    /// The weights that ship in the binary.
    #[inline(always)]
    pub fn embedded() -> &'static Self {
        #[repr(C, align(64))]
        struct Aligned([u8; size_of::<Weights>()]);
        static FILE: Aligned = Aligned(*include_bytes!("default.policy"));
        bytemuck::from_bytes(&FILE.0)
    }
}

/// Judges the quiet moves of one position.
pub struct Policy<'a> {
    weights: &'a Weights,
    features: MoveFeatures<'a>,
    gates: [i16; UNITS],
}

impl<'a> Policy<'a> {
    #[inline(always)]
    pub fn new(cpu: impl Cpu, weights: &'a Weights, position: &'a PositionWithAttacks) -> Self {
        let mut gates = [0_i16; UNITS];
        features::of_position(
            cpu,
            position,
            #[inline(always)]
            |input| {
                for (gate, &weight) in gates.iter_mut().zip(&weights.position_rows[input]) {
                    *gate = gate.wrapping_add(weight.into());
                }
            },
        );
        Self { weights, features: MoveFeatures::new(position), gates }
    }

    /// The logit of the quiet move `mv`. Only the differences between the logits of one position have a meaning.
    #[inline(always)]
    pub fn logit<C: Cpu>(&self, cpu: C, mv: Move) -> i32 {
        let mut sums = [0_i8; UNITS];
        for input in self.features.of_move(cpu, mv) {
            for (sum, &weight) in sums.iter_mut().zip(&self.weights.move_rows[input]) {
                *sum = sum.saturating_add(weight);
            }
        }
        let activations: [i16; UNITS] = std::array::from_fn(|unit| sums[unit].max(0).into());

        let mut total = C::Shorts::zero_sums(cpu);
        for unit in (0..UNITS).step_by(C::Shorts::LANES) {
            let gates = C::Shorts::load(cpu, &self.gates[unit..]);
            total = C::Shorts::load(cpu, &activations[unit..]).dot(gates, total);
        }
        C::Shorts::total(cpu, total)
    }
}
