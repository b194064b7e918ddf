//! All that differs between processors, systems and the browser.

#[cfg(feature = "cli")]
mod affinity;
pub mod cpu;
#[cfg(feature = "cli")]
mod exclusive;
pub mod memory;
mod pool;
#[cfg(feature = "cli")]
mod process_guard;
#[cfg(feature = "cli")]
mod shell;
#[cfg(feature = "cli")]
mod signals;
mod thread;
mod time;

#[cfg(feature = "cli")]
pub use affinity::bind_thread;
#[cfg(feature = "cli")]
pub use exclusive::open_exclusive;
pub use pool::Pool;
#[cfg(feature = "cli")]
pub use pool::rayon_pool;
#[cfg(feature = "cli")]
pub use process_guard::ProcessGuard;
#[cfg(feature = "cli")]
pub use shell::shell_words;
#[cfg(feature = "cli")]
pub use signals::on_interrupt;
pub use thread::{STACK_BYTES, spawn};
pub use time::{Instant, random_generator};
