//! Threads that search.

use std::{io, thread};

/// Room for the search's deepest recursion, also in a debug build. Untouched pages cost nothing.
pub const STACK_BYTES: usize = 16 << 20;

/// Starts a thread with that much stack. It fails in a browser.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work).map(drop)
}
