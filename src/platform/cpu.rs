//! Run-time choice of instructions.
//!
//! Hot code is generic over a [`Cpu`] token and inlined into [`Cpu::run`], which compiles it once for each
//! instruction set. [`dispatch!`] picks the token, so a plain build is fast here and still runs anywhere.

use std::sync::LazyLock;

/// Proof that a set of instructions is available.
pub trait Cpu: sealed::Token + Copy + Send + Sync {
    /// Whether [`Cpu::pext`] is a single fast instruction.
    const FAST_PEXT: bool = false;
    /// Whether the AVX2 instructions exist.
    #[cfg(target_arch = "x86_64")]
    const AVX2: bool = false;

    /// Calls `code` with this token's instructions enabled. Only what is inlined into it benefits.
    fn run<R>(self, code: impl FnOnce() -> R) -> R;

    /// Gathers the bits of `value` that `mask` selects into the low end of the result.
    #[inline(always)]
    fn pext(self, value: u64, mask: u64) -> u64 {
        let selected = (0..u64::BITS).rev().filter(|bit| mask >> bit & 1 != 0);
        selected.fold(0, |gathered, bit| gathered << 1 | value >> bit & 1)
    }
}

/// No other module can make a token, since `unsafe` code relies on what one claims.
mod sealed {
    pub trait Token {}
    impl Token for super::Portable {}
    #[cfg(target_arch = "x86_64")]
    impl<const FAST_PEXT: bool> Token for super::x86::Avx2<FAST_PEXT> {}
}

/// The baseline instructions of the compilation target.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }
}

/// The best token that this machine supports.
#[derive(Clone, Copy, Debug)]
pub enum Detected {
    /// No extensions.
    Portable,
    /// AVX2 and BMI2, on a processor that emulates PEXT in microcode.
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2<false>),
    /// AVX2 and BMI2 with a fast PEXT.
    #[cfg(target_arch = "x86_64")]
    Pext(x86::Avx2<true>),
}

/// The instructions in use. `CROSSROADS_CPU=portable` forces the fallback.
#[inline]
pub fn detected() -> Detected {
    static DETECTED: LazyLock<Detected> = LazyLock::new(|| {
        let forced = std::env::var("CROSSROADS_CPU").is_ok_and(|name| name.trim().eq_ignore_ascii_case("portable"));
        if forced { Detected::Portable } else { best_supported() }
    });
    *DETECTED
}

#[cfg(not(target_arch = "x86_64"))]
fn best_supported() -> Detected {
    Detected::Portable
}

#[cfg(target_arch = "x86_64")]
use x86::best_supported;

/// Evaluates `$code` with `$cpu` bound to the detected token and that token's instructions enabled.
macro_rules! dispatch {
    (|$cpu:ident| $code:expr) => {
        match $crate::platform::cpu::detected() {
            $crate::platform::cpu::Detected::Portable => $crate::platform::cpu::dispatch!(@run $crate::platform::cpu::Portable, $cpu, $code),
            #[cfg(target_arch = "x86_64")]
            $crate::platform::cpu::Detected::Avx2(token) => $crate::platform::cpu::dispatch!(@run token, $cpu, $code),
            #[cfg(target_arch = "x86_64")]
            $crate::platform::cpu::Detected::Pext(token) => $crate::platform::cpu::dispatch!(@run token, $cpu, $code),
        }
    };
    (@run $token:expr, $cpu:ident, $code:expr) => {{
        let $cpu = $token;
        $crate::platform::cpu::Cpu::run($cpu, #[inline(always)] || $code)
    }};
}
pub(crate) use dispatch;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::_pext_u64;

    use super::{Cpu, Detected};

    /// The x86-64-v3 instructions. Only [`best_supported`] makes one, after finding them.
    #[derive(Clone, Copy, Debug)]
    pub struct Avx2<const FAST_PEXT: bool>(());

    impl<const FAST_PEXT: bool> Cpu for Avx2<FAST_PEXT> {
        const FAST_PEXT: bool = FAST_PEXT;
        const AVX2: bool = true;

        #[inline(always)]
        fn run<R>(self, code: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
            fn enabled<R>(code: impl FnOnce() -> R) -> R {
                code()
            }
            // SAFETY: the token exists only if these features were detected.
            unsafe { enabled(code) }
        }

        #[inline(always)]
        fn pext(self, value: u64, mask: u64) -> u64 {
            // SAFETY: the token exists only if BMI2 was detected.
            unsafe { _pext_u64(value, mask) }
        }
    }

    pub fn best_supported() -> Detected {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        match supported {
            false => Detected::Portable,
            true if pext_is_microcoded() => Detected::Avx2(Avx2(())),
            true => Detected::Pext(Avx2(())),
        }
    }

    /// AMD's designs before Zen 3 (family 0x19) take up to hundreds of cycles for a PEXT.
    fn pext_is_microcoded() -> bool {
        let cpuid = raw_cpuid::CpuId::new();
        let amd = cpuid.get_vendor_info().is_some_and(|id| matches!(id.as_str(), "AuthenticAMD" | "HygonGenuine"));
        amd && cpuid.get_feature_info().is_some_and(|info| info.family_id() < 0x19)
    }
}
