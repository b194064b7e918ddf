//! Each operation in plain Rust. This defines what the other instruction sets must compute, and runs on any processor.

use std::ops::Not;

use super::token::{Cpu, Sealed, Shorts, Words, operators};

/// The baseline instructions of the compilation target.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Sealed for Portable {}

impl Cpu for Portable {
    const NAME: &str = "portable";
    type Shorts = [i16; 32];
    type Words = Word;
}

impl Shorts<Portable> for [i16; 32] {
    const LANES: usize = 32;
    type Sums = i32;

    #[inline(always)]
    fn load(_: Portable, values: &[i16]) -> Self {
        *bytemuck::from_bytes(bytemuck::cast_slice(&values[..32]))
    }

    #[inline(always)]
    fn clip(mut self, max: i16) -> Self {
        for value in &mut self {
            *value = (*value).max(0).min(max);
        }
        self
    }

    #[inline(always)]
    fn times(mut self, other: Self) -> Self {
        for (value, factor) in self.iter_mut().zip(other) {
            *value = value.wrapping_mul(factor);
        }
        self
    }

    #[inline(always)]
    fn zero_sums(_: Portable) -> i32 {
        0
    }

    #[inline(always)]
    fn dot(self, other: Self, sum: i32) -> i32 {
        self.iter().zip(&other).fold(sum, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    }

    #[inline(always)]
    fn total(_: Portable, sum: i32) -> i32 {
        sum
    }
}

/// One lane, for processors whose vectors cannot count bits.
#[derive(Clone, Copy)]
pub struct Word(u64);

operators!(Word, |a, b| {
    BitAnd::bitand => a & b;
    BitOr::bitor => a | b;
    BitXor::bitxor => a ^ b;
    Add::add => a.wrapping_add(b);
    Sub::sub => a.wrapping_sub(b);
    Shl::shl => if b < 64 { a << b } else { 0 };
    Shr::shr => if b < 64 { a >> b } else { 0 };
});

impl Not for Word {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<C> Words<C> for Word {
    const LANES: usize = 1;

    fn splat(_: C, word: u64) -> Self {
        Self(word)
    }

    fn widen(_: C, values: &[u16]) -> Self {
        Self(values[0].into())
    }

    fn look_up(self, table: &[u64; 16]) -> Self {
        Self(table[self.0 as usize % 16])
    }

    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        if self.0 == 0 { then } else { otherwise }
    }

    fn leading_zeros(self) -> Self {
        Self(self.0.leading_zeros().into())
    }

    fn count_ones(self) -> Self {
        Self(self.0.count_ones().into())
    }

    fn union(self) -> u64 {
        self.0
    }

    fn is_zero(self) -> bool {
        self.0 == 0
    }

    fn sum(self) -> u64 {
        self.0
    }
}
