//! NEON, the vectors of 64-bit Arm. This file is compiled only for targets that have it, so detection always succeeds.

use std::arch::aarch64::*;

use super::portable::Word;
use super::token::{Cpu, Sealed, Shorts, intrinsic};

#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        Some(Self)
    }
}

impl Sealed for Neon {}

impl Cpu for Neon {
    const NAME: &str = "neon";
    type Shorts = I16x8;
    type Words = Word;
}

#[derive(Clone, Copy)]
pub struct I16x8(int16x8_t);

impl Shorts<Neon> for I16x8 {
    const LANES: usize = 8;
    type Sums = int32x4_t;

    #[inline(always)]
    fn load(_: Neon, values: &[i16]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..8])))
    }

    #[inline(always)]
    fn clip(self, max: i16) -> Self {
        Self(intrinsic!(vminq_s16(vmaxq_s16(self.0, vdupq_n_s16(0)), vdupq_n_s16(max))))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(intrinsic!(vmulq_s16(self.0, other.0)))
    }

    #[inline(always)]
    fn zero_sums(_: Neon) -> int32x4_t {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn dot(self, other: Self, sums: int32x4_t) -> int32x4_t {
        intrinsic!(vaddq_s32(
            sums,
            vmlal_high_s16(vmull_s16(vget_low_s16(self.0), vget_low_s16(other.0)), self.0, other.0)
        ))
    }

    #[inline(always)]
    fn total(_: Neon, sums: int32x4_t) -> i32 {
        intrinsic!(vaddvq_s32(sums))
    }
}
