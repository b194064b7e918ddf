//! The system's limit on the files and pipes that a process may have open.

/// Raises the limit to `wanted`, as far as the system allows, and returns the limit that then holds.
#[cfg(unix)]
pub fn raise_file_limit(wanted: usize) -> usize {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call only fills the structure that it is given.
    if unsafe { libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) } != 0 {
        return wanted;
    }
    let raised = libc::rlimit { rlim_cur: limit.rlim_max.min(wanted as libc::rlim_t), ..limit };
    // SAFETY: the call only reads the structure that it is given.
    if raised.rlim_cur > limit.rlim_cur && unsafe { libc::setrlimit(libc::RLIMIT_NOFILE, &raised) } == 0 {
        limit = raised;
    }
    limit.rlim_cur.try_into().unwrap_or(usize::MAX)
}

/// Windows has no limit that a match could reach.
#[cfg(not(unix))]
pub fn raise_file_limit(wanted: usize) -> usize {
    wanted
}
