//! The clock, and randomness that differs from run to run. The standard library has neither in a browser.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use web_time::Instant;

/// A generator with a fresh seed.
pub fn random_generator() -> fastrand::Rng {
    #[cfg(target_family = "wasm")]
    if let Ok(now) = web_time::UNIX_EPOCH.elapsed() {
        return fastrand::Rng::with_seed(fastrand::u64(..) ^ now.as_millis() as u64);
    }
    fastrand::Rng::new()
}
