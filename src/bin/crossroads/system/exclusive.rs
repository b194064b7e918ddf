//! Files that one process at a time may write, and any may read.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file and keeps other writers out until it is closed. It returns `None` if another process has the file.
#[cfg(not(windows))]
pub fn open_exclusive(options: &OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some cluster file systems have no locks, and that alone is no reason to stop.
    let is_busy = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_busy).then_some(file))
}

/// The same on Windows, where a lock would keep readers out too. The file is opened without sharing writes instead.
#[cfg(windows)]
pub fn open_exclusive(options: &OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    match options.clone().share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}
