//! Binding threads, and the processes that they start, to processors.

use std::io;

/// Binds this thread to some of the processors that it may use now.
///
/// `keep(rank, number)` chooses them. `number` is the system's number for a processor, and `rank` is its place among
/// those that the thread may use, counted from zero.
#[cfg(target_os = "linux")]
pub fn bind_thread(keep: impl Fn(usize, usize) -> bool) -> io::Result<()> {
    const THIS_THREAD: libc::pid_t = 0;

    let check = |status| if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    // SAFETY: a set of processors is plain bits, and all zeros is the empty set.
    let empty: libc::cpu_set_t = unsafe { std::mem::zeroed() };

    let mut allowed = empty;
    // SAFETY: the call is given the size of the set that it fills.
    check(unsafe { libc::sched_getaffinity(THIS_THREAD, size_of_val(&allowed), &mut allowed) })?;

    let mut chosen = empty;
    // SAFETY: a set has a bit for every number below `CPU_SETSIZE`.
    let numbers = (0..libc::CPU_SETSIZE as usize).filter(|&number| unsafe { libc::CPU_ISSET(number, &allowed) });
    for (rank, number) in numbers.enumerate() {
        if keep(rank, number) {
            // SAFETY: the number is below `CPU_SETSIZE`.
            unsafe { libc::CPU_SET(number, &mut chosen) };
        }
    }
    // SAFETY: the call is given the size of the set that it reads.
    check(unsafe { libc::sched_setaffinity(THIS_THREAD, size_of_val(&chosen), &chosen) })
}

/// Binding is supported only on Linux.
#[cfg(not(target_os = "linux"))]
pub fn bind_thread(_: impl Fn(usize, usize) -> bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
