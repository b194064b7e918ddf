//! Vector arithmetic that the compiler does not find by itself.

use super::cpu::Cpu;

/// The weighted sum of the squares of `values` clipped to `0..=max`. Multiplying by the weight first keeps the product
/// in 16 bits, where one instruction does the second product and the addition. The slices are whole cache lines.
#[inline(always)]
pub fn squared_clipped_dot<C: Cpu>(_: C, values: &[i16], weights: &[i16], max: i16) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        // SAFETY: a token with `AVX2` set exists only if those instructions were detected.
        return unsafe { with_avx2(values, weights, max) };
    }
    values.iter().zip(weights).fold(0, |total: i32, (&value, &weight)| {
        let clipped = value.clamp(0, max);
        total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
    })
}

/// Left to itself, the compiler uses only half of each register for this.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn with_avx2(values: &[i16], weights: &[i16], max: i16) -> i32 {
    use std::arch::x86_64::*;

    let (zero, max) = (_mm256_setzero_si256(), _mm256_set1_epi16(max));
    let mut totals = zero;
    for (&values, &weights) in bytemuck::cast_slice(values).iter().zip(bytemuck::cast_slice(weights)) {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(values, zero), max);
        totals = _mm256_add_epi32(totals, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped));
    }
    bytemuck::cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
}
