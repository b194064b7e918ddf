//! Letting other work go first.

/// Makes this thread, and those that it starts, give way to others whenever processors are scarce.
#[cfg(target_os = "linux")]
pub fn lower_thread_priority() {
    const NICENESS_STEP: libc::c_int = 10;
    // SAFETY: the call takes only a number. On Linux it affects the calling thread alone.
    unsafe { libc::nice(NICENESS_STEP) };
}

/// Other systems have no priority that a thread hands down to the ones that it starts.
#[cfg(not(target_os = "linux"))]
pub fn lower_thread_priority() {}
