//! What hot code may ask of a processor.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// Keeps other modules from implementing [`Cpu`], because the `unsafe` code here trusts what a token claims.
pub trait Sealed {}

/// A token: a value of no size that exists only if the processor has a certain set of instructions.
///
/// Hot code is generic over it. Every set of instructions gives the same results.
pub trait Cpu: Sealed + Copy + Send + Sync {
    /// The name of the set, as `CROSSROADS_CPU` and `bench` spell it.
    const NAME: &str;
    /// Whether [`Cpu::pext`] is a single fast instruction.
    const FAST_PEXT: bool = false;

    /// The widest register of 16-bit integers, for the network.
    type Shorts: Shorts<Self>;
    /// The widest register of 64-bit words whose bits the processor can count, for perft.
    type Words: Words<Self>;

    /// Calls `code` with this token's instructions enabled. Only what is inlined into it benefits.
    #[inline(never)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    /// As [`Cpu::run`], for code that is mostly scalar. It leaves AVX-512 out, because the compiler would use it for
    /// plain copies, which slows the code around them. Vector operations in `code` need a `run` of their own.
    #[inline(always)]
    fn run_scalar<R>(self, code: impl FnOnce() -> R) -> R {
        self.run(code)
    }

    /// Gathers the bits of `value` that `mask` selects into the low end of the result.
    #[inline(always)]
    fn pext(self, value: u64, mask: u64) -> u64 {
        let mut gathered = 0;
        for bit in (0..u64::BITS).rev() {
            if mask >> bit & 1 != 0 {
                gathered = gathered << 1 | value >> bit & 1;
            }
        }
        gathered
    }

    /// A mask whose bit `i` is set if `sets[i] & probe` is not zero.
    #[inline(always)]
    fn intersecting(self, sets: &[u64; 8], probe: u64) -> u8 {
        (0..8).map(|index| u8::from(sets[index] & probe != 0) << index).sum()
    }

    /// Writes `index * scale + offset` for each set bit, lowest first. At most 32 bits may be set. The rest of
    /// `out` may be overwritten with anything.
    #[inline(always)]
    fn write_set_bits(self, mut bits: u64, scale: u16, offset: u16, out: &mut [u16; 32]) {
        let mut written = 0;
        while bits != 0 {
            out[written % 32] = (bits.trailing_zeros() as u16 * scale).wrapping_add(offset);
            written += 1;
            bits &= bits - 1;
        }
    }
}

/// A register of 16-bit integers. All its arithmetic wraps.
pub trait Shorts<C>: Copy {
    /// The number of integers in the register, which divides 32.
    const LANES: usize;
    /// A register of 32-bit sums.
    type Sums: Copy;

    /// Loads the first [`Shorts::LANES`] of `values`.
    fn load(cpu: C, values: &[i16]) -> Self;
    /// Clamps each lane to `0..=max`.
    fn clip(self, max: i16) -> Self;
    /// Multiplies lane by lane, and keeps the low 16 bits.
    fn times(self, other: Self) -> Self;
    /// A register of sums that are all zero.
    fn zero_sums(cpu: C) -> Self::Sums;
    /// Adds each product of two lanes to one of `sums`.
    fn dot(self, other: Self, sums: Self::Sums) -> Self::Sums;
    /// Adds the sums together.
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
    /// The number of words in the register.
    const LANES: usize;

    /// A register with `word` in every lane.
    fn splat(cpu: C, word: u64) -> Self;
    /// Loads the first [`Words::LANES`] of `values`, each extended with zeros.
    fn widen(cpu: C, values: &[u16]) -> Self;
    /// The entries that the low four bits of each lane choose.
    fn look_up(self, table: &[u64; 16]) -> Self;
    /// In each lane, `then` where this is zero and `otherwise` where it is not.
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// The number of leading zeros in each lane.
    fn leading_zeros(self) -> Self;
    /// The number of set bits in each lane.
    fn count_ones(self) -> Self;
    /// The OR of the lanes.
    fn union(self) -> u64;
    /// Whether every lane is zero.
    fn is_zero(self) -> bool;
    /// The sum of the lanes.
    fn sum(self) -> u64;
}

/// Implements binary operators for a type that wraps one value.
macro_rules! operators {
    ($type:ident, |$a:ident, $b:ident| { $($trait:ident::$method:ident => $result:expr;)* }) => {$(
        impl std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let $a = self.0;
                let $b = other.0;
                Self($result)
            }
        }
    )*};
}
pub(super) use operators;

/// Calls intrinsics that touch no memory. The caller must hold a token, or a register that only a token can make.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the token exists only if its instructions were detected, and no call touches memory.
        unsafe { $call }
    };
}
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
pub(super) use intrinsic;
