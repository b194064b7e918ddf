//! AVX2 and BMI2: x86-64-v3.

use std::arch::x86_64::*;

use super::portable::Word;
use super::token::{Cpu, Sealed, Shorts, intrinsic};

#[derive(Clone, Copy, Debug)]
pub struct Avx2<const FAST_PEXT: bool>(());

impl<const FAST_PEXT: bool> Avx2<FAST_PEXT> {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        (supported && !(FAST_PEXT && pext_is_microcoded())).then_some(Self(()))
    }
}

/// AMD's designs before Zen 3 (family 0x19) take up to hundreds of cycles for a PEXT.
fn pext_is_microcoded() -> bool {
    let vendor = __cpuid(0);
    let name = [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes);
    let is_amd = matches!(name.as_flattened(), b"AuthenticAMD" | b"HygonGenuine");

    let signature = __cpuid(1).eax;
    let base_family = (signature >> 8) & 0xf;
    let extended_family = (signature >> 20) & 0xff;
    is_amd && base_family + extended_family < 0x19
}

impl<const FAST_PEXT: bool> Sealed for Avx2<FAST_PEXT> {}

impl<const FAST_PEXT: bool> Cpu for Avx2<FAST_PEXT> {
    const NAME: &str = if FAST_PEXT { "avx2" } else { "avx2-nopext" };
    const FAST_PEXT: bool = FAST_PEXT;
    type Shorts = I16x16;
    type Words = Word;

    #[inline(always)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        #[inline(never)]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: the token exists only if these features were detected.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn pext(self, value: u64, mask: u64) -> u64 {
        intrinsic!(_pext_u64(value, mask))
    }

    #[inline(always)]
    fn intersecting(self, sets: &[u64; 8], probe: u64) -> u8 {
        let halves: [__m256i; 2] = bytemuck::cast(*sets);
        let mut disjoint = 0;
        for (index, half) in halves.into_iter().enumerate() {
            let common = intrinsic!(_mm256_and_si256(half, _mm256_set1_epi64x(probe as i64)));
            let is_zero = intrinsic!(_mm256_cmpeq_epi64(common, _mm256_setzero_si256()));
            disjoint |= intrinsic!(_mm256_movemask_pd(_mm256_castsi256_pd(is_zero))) << (4 * index);
        }
        !disjoint as u8
    }
}

#[derive(Clone, Copy)]
pub struct I16x16(__m256i);

impl<const FAST_PEXT: bool> Shorts<Avx2<FAST_PEXT>> for I16x16 {
    const LANES: usize = 16;
    type Sums = __m256i;

    #[inline(always)]
    fn load(_: Avx2<FAST_PEXT>, values: &[i16]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..16])))
    }

    #[inline(always)]
    fn clip(self, max: i16) -> Self {
        Self(intrinsic!(_mm256_min_epi16(_mm256_max_epi16(self.0, _mm256_setzero_si256()), _mm256_set1_epi16(max))))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_mullo_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn zero_sums(_: Avx2<FAST_PEXT>) -> __m256i {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn dot(self, other: Self, sums: __m256i) -> __m256i {
        intrinsic!(_mm256_add_epi32(sums, _mm256_madd_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn total(_: Avx2<FAST_PEXT>, sums: __m256i) -> i32 {
        bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
