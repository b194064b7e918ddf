//! All that differs between processors, and between an operating system and the browser.

pub mod cpu;
pub(crate) mod memory;
mod pool;
mod thread;
mod time;

pub use pool::Pool;
#[cfg(feature = "parallel")]
pub use pool::rayon_pool;
pub use thread::STACK_BYTES;
pub(crate) use thread::spawn;
pub(crate) use time::{Instant, random_generator};
