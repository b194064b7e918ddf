//! Which errors of a file system only say that it lacks a feature.

use std::io;

/// Whether a request failed only because the file system does not offer it. A Mac's network share, for one, can be
/// written to, but cannot be asked to put a file on its disk.
pub fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::EINVAL, libc::ENOTTY];
    // These are ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(windows)]
    let codes = [1, 50];
    error.kind() == io::ErrorKind::Unsupported || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}
