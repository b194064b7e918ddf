//! All that the program does differently on Unix and on Windows.

mod affinity;
mod disk;
mod exclusive;
mod file_limit;
mod priority;
mod process_guard;
mod shell;
mod signals;

pub use affinity::bind_thread;
pub use disk::is_unsupported;
pub use exclusive::open_exclusive;
pub use file_limit::raise_file_limit;
pub use priority::lower_thread_priority;
pub use process_guard::ProcessGuard;
pub use shell::shell_words;
pub use signals::on_interrupt;
