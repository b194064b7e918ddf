//! Run-time choice of instructions.
//!
//! Hot code is generic over a [`Cpu`] token and inlined into [`Cpu::run`], which compiles it once for each
//! instruction set. The macro `dispatch!` picks the token, so one build is fast on a new processor and
//! still runs on an old one.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod token;

use std::sync::LazyLock;

pub use portable::Portable;
pub use token::{Cpu, Shorts, Words};

/// A set of instructions that this build can use, with the token that proves that the processor has it.
#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    /// AVX-512, as Ice Lake and Zen 4 have it.
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    /// AVX2 with a fast PEXT instruction.
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2<true>),
    /// AVX2 on the AMD processors before Zen 3, whose PEXT is too slow to use.
    #[cfg(target_arch = "x86_64")]
    Avx2NoPext(avx2::Avx2<false>),
    /// The vectors of 64-bit Arm.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(neon::Neon),
    /// The vectors of WebAssembly.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(simd128::Simd128),
    /// Whatever every processor of the compilation target has.
    Portable(Portable),
}

/// Evaluates `$code` with `$cpu` bound to a token, by default the one in use, and that token's instructions enabled.
macro_rules! dispatch {
    (|$cpu:ident| $code:expr) => {
        $crate::platform::cpu::dispatch!($crate::platform::cpu::Instructions::in_use(), |$cpu| $code)
    };
    ($instructions:expr, |$cpu:ident| $code:expr) => {{
        use $crate::platform::cpu::{Cpu, Instructions};
        match $instructions {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512($cpu) => Cpu::run(
                $cpu,
                #[inline(always)]
                || $code,
            ),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2($cpu) => Cpu::run(
                $cpu,
                #[inline(always)]
                || $code,
            ),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2NoPext($cpu) => Cpu::run(
                $cpu,
                #[inline(always)]
                || $code,
            ),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon($cpu) => Cpu::run(
                $cpu,
                #[inline(always)]
                || $code,
            ),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128($cpu) => Cpu::run(
                $cpu,
                #[inline(always)]
                || $code,
            ),
            Instructions::Portable($cpu) => Cpu::run(
                $cpu,
                #[inline(always)]
                || $code,
            ),
        }
    }};
}
pub(crate) use dispatch;

impl Instructions {
    /// The sets that this processor has, best first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detectors: &[fn() -> Option<Self>] = &[
            #[cfg(target_arch = "x86_64")]
            || avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            || avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            || avx2::Avx2::detect().map(Self::Avx2NoPext),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            || neon::Neon::detect().map(Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            || simd128::Simd128::detect().map(Self::Simd128),
            || Some(Self::Portable(Portable)),
        ];
        detectors.iter().filter_map(|detect| detect())
    }

    /// The set that the environment variable `CROSSROADS_CPU` names, if the processor has it, or else the best.
    #[inline]
    pub fn in_use() -> Self {
        static IN_USE: LazyLock<Instructions> = LazyLock::new(|| {
            let wanted = std::env::var("CROSSROADS_CPU").unwrap_or_default();
            let named = Instructions::available().find(|set| wanted.trim().eq_ignore_ascii_case(set.name()));
            named.or_else(|| Instructions::available().next()).unwrap_or(Instructions::Portable(Portable))
        });
        *IN_USE
    }

    /// The name of the set, such as `avx2`.
    pub fn name(self) -> &'static str {
        fn name_of<C: Cpu>(_: C) -> &'static str {
            C::NAME
        }
        dispatch!(self, |cpu| name_of(cpu))
    }
}
