//! The clock, and randomness that differs from run to run. The standard library has neither in WebAssembly, where the
//! host supplies the import `crossroads.now`: the milliseconds since 1970, by a clock that never goes back.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use hosted::Instant;

#[cfg(target_family = "wasm")]
mod hosted {
    use std::time::Duration;

    #[link(wasm_import_module = "crossroads")]
    unsafe extern "C" {
        pub safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Instant(f64);

    impl Instant {
        pub fn now() -> Self {
            Self(now())
        }

        pub fn elapsed(&self) -> Duration {
            Duration::from_micros(((now() - self.0) * 1000.0) as u64)
        }
    }
}

/// A generator with a fresh seed.
pub fn random_generator() -> fastrand::Rng {
    #[cfg(target_family = "wasm")]
    fastrand::seed(fastrand::u64(..) ^ hosted::now().to_bits());
    fastrand::Rng::new()
}
