//! The integer arithmetic of the layers.
//!
//! Additions wrap, so their order does not matter, and no file's weights can cause a panic by overflow.

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable};

use crate::platform::cpu::{Cpu, Shorts};

/// The integer that stands for an activation of 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integer that stands for an output weight of 1. Weights stay under 2, so that a weight times an
/// activation fits in 16 bits.
pub const OUTPUT_ONE: i16 = 64;

/// A cache line of weights or sums. A hidden layer's size is a multiple of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; Block::LEN]);

impl Block {
    pub const LEN: usize = 32;

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..Self::LEN {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// The weights or the sums of 128 hidden units, which is as many as the processor can keep in its registers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Row(pub [Block; Row::BLOCKS]);

impl Row {
    pub const BLOCKS: usize = 4;
    pub const LEN: usize = Self::BLOCKS * Block::LEN;

    /// The blocks are written out, because the compiler would leave a loop over them as it is, and keep them in memory.
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(i16, i16) -> i16 + Copy) -> Self {
        Self([
            self.0[0].zip(other.0[0], combine),
            self.0[1].zip(other.0[1], combine),
            self.0[2].zip(other.0[2], combine),
            self.0[3].zip(other.0[3], combine),
        ])
    }
}

impl Add for Row {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }
}

impl Sub for Row {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_sub)
    }
}

/// Applies the squared clipped ReLU to two rows of `sums`, and returns the dot product of the result with `weights`.
///
/// It computes (clipped × weight) × clipped. The first product fits in 16 bits, and one instruction then does both the
/// second product and the addition. The total of two rows cannot overflow.
#[inline(always)]
pub fn activate<C: Cpu>(cpu: C, sums: [&Row; 2], weights: &[Row; 2]) -> i32 {
    let mut total = C::Shorts::zero_sums(cpu);
    for side in 0..2 {
        for at in 0..Row::BLOCKS {
            for lane in (0..Block::LEN).step_by(C::Shorts::LANES) {
                let clipped = C::Shorts::load(cpu, &sums[side].0[at].0[lane..]).clip(HIDDEN_ONE);
                let weight = C::Shorts::load(cpu, &weights[side].0[at].0[lane..]);
                total = clipped.times(weight).dot(clipped, total);
            }
        }
    }
    C::Shorts::total(cpu, total)
}
