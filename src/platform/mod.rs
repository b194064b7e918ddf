//! All that differs between processors, systems and the browser.

pub mod cpu;
pub mod memory;
mod pool;
#[cfg(feature = "cli")]
mod process_guard;
#[cfg(feature = "cli")]
mod shell;
pub mod simd;
mod thread;
mod time;

pub use pool::Pool;
#[cfg(feature = "cli")]
pub use process_guard::ProcessGuard;
#[cfg(feature = "cli")]
pub use shell::shell_words;
pub use thread::{STACK_BYTES, spawn};
pub use time::{Instant, random_generator};
