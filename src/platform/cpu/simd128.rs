//! WebAssembly's vectors. A module cannot ask for them when it runs, so they are chosen when it is built.

use std::arch::wasm32::*;

use super::portable::Word;
use super::token::{Cpu, Sealed, Shorts};

#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Simd128 {
    pub(super) fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl Sealed for Simd128 {}

impl Cpu for Simd128 {
    const NAME: &str = "simd128";
    type Shorts = I16x8;
    type Words = Word;
}

#[derive(Clone, Copy)]
pub struct I16x8(v128);

impl Shorts<Simd128> for I16x8 {
    const LANES: usize = 8;
    type Sums = v128;

    #[inline(always)]
    fn load(_: Simd128, values: &[i16]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..8])))
    }

    #[inline(always)]
    fn clip(self, max: i16) -> Self {
        Self(i16x8_min(i16x8_max(self.0, i16x8_splat(0)), i16x8_splat(max)))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(i16x8_mul(self.0, other.0))
    }

    #[inline(always)]
    fn zero_sums(_: Simd128) -> v128 {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn dot(self, other: Self, sums: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(self.0, other.0))
    }

    #[inline(always)]
    fn total(_: Simd128, sums: v128) -> i32 {
        bytemuck::cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
