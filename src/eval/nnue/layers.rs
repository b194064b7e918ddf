//! The integer arithmetic of the layers.
//!
//! Additions wrap, so their order does not matter, and no file's weights can cause a panic by overflow.

use bytemuck::{Pod, Zeroable};

use crate::platform::cpu::{Cpu, Shorts};

/// The integer that stands for an activation of 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integer that stands for an output weight of 1. Weights stay under 2, so that a weight times an
/// activation fits in 16 bits.
pub const OUTPUT_ONE: i16 = 64;

/// The number of blocks in the embedded network's hidden layer. This width gets its own unrolled copy of the code.
pub const USUAL_WIDTH: usize = 4;

/// A cache line of weights or sums: the unit in which layers are sized and computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; Block::LEN]);

impl Block {
    pub const LEN: usize = 32;

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_sub)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..Self::LEN {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// Runs `$body` for each block of a layer. The usual width is unrolled here, because the compiler will not unroll a
/// loop with so large a body, and would then keep the sums in memory instead of in registers.
macro_rules! for_each_block {
    ($index:ident in 0..$width:expr => $body:expr) => {
        if $width == $crate::eval::nnue::layers::USUAL_WIDTH {
            for_each_block!($index in [0, 1, 2, 3] => $body);
        } else {
            for $index in 0..$width {
                $body;
            }
        }
    };
    ($index:ident in [$($each:literal),*] => $body:expr) => {
        const { assert!([$($each),*].len() == $crate::eval::nnue::layers::USUAL_WIDTH) };
        $({
            let $index = $each;
            $body;
        })*
    };
}
pub(super) use for_each_block;

/// Applies the squared clipped ReLU to `sums`, and returns the dot product of the result with `weights`.
///
/// It computes (clipped × weight) × clipped. The first product fits in 16 bits, and one instruction then does both the
/// second product and the addition.
#[inline(always)]
pub fn activate<C: Cpu>(cpu: C, sums: &[Block], weights: &[Block]) -> i32 {
    let mut total = C::Shorts::zero_sums(cpu);
    for_each_block!(at in 0..sums.len() => for lane in (0..Block::LEN).step_by(C::Shorts::LANES) {
        let clipped = C::Shorts::load(cpu, &sums[at].0[lane..]).clip(HIDDEN_ONE);
        let weight = C::Shorts::load(cpu, &weights[at].0[lane..]);
        total = clipped.times(weight).dot(clipped, total);
    });
    C::Shorts::total(cpu, total)
}
