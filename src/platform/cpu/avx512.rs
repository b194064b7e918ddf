//! AVX-512 as Ice Lake and Zen 4 have it, with VNNI, VBMI2 and VPOPCNTDQ.

use std::arch::x86_64::*;
use std::ops::Not;

use super::avx2::Avx2;
use super::token::{Cpu, Sealed, Shorts, Words, intrinsic, operators};

#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2<false>);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

impl Sealed for Avx512 {}

impl Cpu for Avx512 {
    const NAME: &str = "avx512";
    const FAST_PEXT: bool = true;
    type Shorts = I16x32;
    type Words = U64x8;

    #[inline(always)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vbmi2,avx512vnni,avx512vpopcntdq")]
        #[inline(never)]
        fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: the token exists only if these features were detected.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn run_scalar<R>(self, code: impl FnOnce() -> R) -> R {
        self.0.run(code)
    }

    #[inline(always)]
    fn pext(self, value: u64, mask: u64) -> u64 {
        intrinsic!(_pext_u64(value, mask))
    }

    #[inline(always)]
    fn intersecting(self, sets: &[u64; 8], probe: u64) -> u8 {
        intrinsic!(_mm512_test_epi64_mask(bytemuck::cast(*sets), _mm512_set1_epi64(probe as i64)))
    }

    #[inline(always)]
    fn write_set_bits(self, bits: u64, scale: u16, offset: u16, out: &mut [u16; 32]) {
        const INDICES: [u8; 64] = {
            let mut indices = [0; 64];
            let mut index = 0;
            while index < 64 {
                indices[index as usize] = index;
                index += 1;
            }
            indices
        };
        *out = bytemuck::cast(intrinsic!({
            let indices = _mm512_castsi512_si256(_mm512_maskz_compress_epi8(bits, bytemuck::cast(INDICES)));
            let scaled = _mm512_mullo_epi16(_mm512_cvtepu8_epi16(indices), _mm512_set1_epi16(scale as i16));
            _mm512_add_epi16(scaled, _mm512_set1_epi16(offset as i16))
        }));
    }
}

#[derive(Clone, Copy)]
pub struct I16x32(__m512i);

impl Shorts<Avx512> for I16x32 {
    const LANES: usize = 32;
    type Sums = __m512i;

    #[inline(always)]
    fn load(_: Avx512, values: &[i16]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..32])))
    }

    #[inline(always)]
    fn clip(self, max: i16) -> Self {
        Self(intrinsic!(_mm512_min_epi16(_mm512_max_epi16(self.0, _mm512_setzero_si512()), _mm512_set1_epi16(max))))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(intrinsic!(_mm512_mullo_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn zero_sums(_: Avx512) -> __m512i {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn dot(self, other: Self, sums: __m512i) -> __m512i {
        intrinsic!(_mm512_dpwssd_epi32(sums, self.0, other.0))
    }

    #[inline(always)]
    fn total(_: Avx512, sums: __m512i) -> i32 {
        intrinsic!(_mm512_reduce_add_epi32(sums))
    }
}

#[derive(Clone, Copy)]
pub struct U64x8(__m512i);

operators!(U64x8, |a, b| {
    BitAnd::bitand => intrinsic!(_mm512_and_si512(a, b));
    BitOr::bitor => intrinsic!(_mm512_or_si512(a, b));
    BitXor::bitxor => intrinsic!(_mm512_xor_si512(a, b));
    Add::add => intrinsic!(_mm512_add_epi64(a, b));
    Sub::sub => intrinsic!(_mm512_sub_epi64(a, b));
    Shl::shl => intrinsic!(_mm512_sllv_epi64(a, b));
    Shr::shr => intrinsic!(_mm512_srlv_epi64(a, b));
});

impl Not for U64x8 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(intrinsic!(_mm512_set1_epi64(-1)))
    }
}

impl Words<Avx512> for U64x8 {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(_: Avx512, word: u64) -> Self {
        Self(intrinsic!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn widen(_: Avx512, values: &[u16]) -> Self {
        let values = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..8]));
        Self(intrinsic!(_mm512_cvtepu16_epi64(values)))
    }

    #[inline(always)]
    fn look_up(self, table: &[u64; 16]) -> Self {
        let [low, high] = bytemuck::cast(*table);
        Self(intrinsic!(_mm512_permutex2var_epi64(low, self.0, high)))
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        Self(intrinsic!(_mm512_mask_blend_epi64(_mm512_test_epi64_mask(self.0, self.0), then.0, otherwise.0)))
    }

    #[inline(always)]
    fn leading_zeros(self) -> Self {
        Self(intrinsic!(_mm512_lzcnt_epi64(self.0)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(intrinsic!(_mm512_popcnt_epi64(self.0)))
    }

    #[inline(always)]
    fn union(self) -> u64 {
        intrinsic!(_mm512_reduce_or_epi64(self.0)) as u64
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        intrinsic!(_mm512_test_epi64_mask(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        intrinsic!(_mm512_reduce_add_epi64(self.0)) as u64
    }
}
