//! Binding threads, and the processes that they start, to processors.

use std::io;

/// Binds this thread to those of the processors that it may use for which `keep`, given its rank and number, holds.
#[cfg(target_os = "linux")]
pub fn bind_thread(keep: impl Fn(usize, usize) -> bool) -> io::Result<()> {
    let check = |status| if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    // SAFETY: a set of processors is plain bits, each call is given its size, and every number is within it.
    unsafe {
        let (mut allowed, mut chosen) = std::mem::zeroed::<(libc::cpu_set_t, libc::cpu_set_t)>();
        check(libc::sched_getaffinity(0, size_of_val(&allowed), &mut allowed))?;
        let numbers = (0..libc::CPU_SETSIZE as usize).filter(|&number| libc::CPU_ISSET(number, &allowed));
        for (_, number) in numbers.enumerate().filter(|&(rank, number)| keep(rank, number)) {
            libc::CPU_SET(number, &mut chosen);
        }
        check(libc::sched_setaffinity(0, size_of_val(&chosen), &chosen))
    }
}

#[cfg(not(target_os = "linux"))]
pub fn bind_thread(_: impl Fn(usize, usize) -> bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
