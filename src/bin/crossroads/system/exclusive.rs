//! Files that one process at a time may write, and any may read.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file and keeps other writers out until it is closed. It is `None` while another process does so.
#[cfg(not(windows))]
pub fn open_exclusive(options: &OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some cluster file systems have no locks, and that alone is no reason to stop.
    let is_busy = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_busy).then_some(file))
}

/// As above. A lock would keep readers out too.
#[cfg(windows)]
pub fn open_exclusive(options: &OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ_AND_DELETE: u32 = 1 | 4;
    const SHARING_VIOLATION: i32 = 32;
    match options.clone().share_mode(SHARE_READ_AND_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}
