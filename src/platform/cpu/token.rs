//! What hot code may ask of a processor.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// Only this folder can make a token, since its `unsafe` code relies on what one claims.
pub trait Sealed {}

/// Proof that a set of instructions is available. Every set gives the same results.
pub trait Cpu: Sealed + Copy + Send + Sync {
    /// As `CROSSROADS_CPU` and `bench` spell it.
    const NAME: &str;
    /// Whether [`Cpu::pext`] is a single fast instruction.
    const FAST_PEXT: bool = false;

    type Shorts: Shorts<Self>;
    type Words: Words<Self>;

    /// Calls `code` with this token's instructions enabled. Only what is inlined into it benefits.
    #[inline(never)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    /// As [`Cpu::run`], for code that is mostly scalar. It leaves out any vectors so wide that the compiler's own uses
    /// of them do harm, so in `code` the vector operations are fast only inside `run`.
    #[inline(always)]
    fn run_scalar<R>(self, code: impl FnOnce() -> R) -> R {
        self.run(code)
    }

    /// Gathers the bits of `value` that `mask` selects into the low end of the result.
    #[inline(always)]
    fn pext(self, value: u64, mask: u64) -> u64 {
        let selected = (0..u64::BITS).rev().filter(|bit| mask >> bit & 1 != 0);
        selected.fold(0, |gathered, bit| gathered << 1 | value >> bit & 1)
    }

    /// Writes `index * scale + offset` for each set bit, lowest first. There are at most 32, and what follows them in
    /// `out` means nothing.
    #[inline(always)]
    fn write_set_bits(self, mut bits: u64, scale: u16, offset: u16, out: &mut [u16; 32]) {
        let mut written = 0;
        while bits != 0 {
            out[written % 32] = (bits.trailing_zeros() as u16 * scale).wrapping_add(offset);
            (bits, written) = (bits & (bits - 1), written + 1);
        }
    }
}

/// A register of 16-bit integers. All its arithmetic wraps.
pub trait Shorts<C>: Copy {
    /// A divisor of 32.
    const LANES: usize;
    /// A register of 32-bit sums.
    type Sums: Copy;

    /// The first [`Shorts::LANES`] of `values`.
    fn load(cpu: C, values: &[i16]) -> Self;
    /// Each lane brought within `0..=max`.
    fn clip(self, max: i16) -> Self;
    fn times(self, other: Self) -> Self;
    fn zero_sums(cpu: C) -> Self::Sums;
    /// Adds each product of two lanes to one of `sums`.
    fn dot(self, other: Self, sums: Self::Sums) -> Self::Sums;
    fn total(cpu: C, sums: Self::Sums) -> i32;
}

/// A register of 64-bit words. Its arithmetic wraps, and a shift by 64 or more gives zero.
pub trait Words<C>:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    const LANES: usize;

    fn splat(cpu: C, word: u64) -> Self;
    /// The first [`Words::LANES`] of `values`.
    fn widen(cpu: C, values: &[u16]) -> Self;
    /// The entries that the low four bits of each lane choose.
    fn look_up(self, table: &[u64; 16]) -> Self;
    /// In each lane, `then` where this is zero and `otherwise` where it is not.
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    fn leading_zeros(self) -> Self;
    fn count_ones(self) -> Self;
    /// The OR of the lanes.
    fn union(self) -> u64;
    /// Whether every lane is zero.
    fn is_zero(self) -> bool;
    fn sum(self) -> u64;
}

/// Implements binary operators for a type that wraps one value.
macro_rules! operators {
    ($type:ident, |$a:ident, $b:ident| { $($trait:ident::$method:ident => $result:expr;)* }) => {$(
        impl std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($result)
            }
        }
    )*};
}
pub(super) use operators;

/// Calls intrinsics that need nothing but their instructions, for a token or for a register that only a token can make.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the token exists only if its instructions were detected, and no call touches memory.
        unsafe { $call }
    };
}
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
pub(super) use intrinsic;
