//! Opening, locking and replacing the user's files.
//!
//! A file that is written whole goes through a [`Lock`]. One that only grows is opened by [`open_locked`].

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crossroads::notation::text::Lines;
use flate2::CrcReader;
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::system::{is_unsupported, open_exclusive};

/// The lines of a file, or of standard input for `-`. Our own output is refused, as reading it would never end.
pub fn lines(path: &Path) -> io::Result<Lines<'static>> {
    if path.as_os_str() == "-" {
        refuse_own_output(Handle::stdin())?;
        return Ok(Lines::new(io::stdin()));
    }
    let file = File::open(path)?;
    refuse_own_output(file.try_clone().and_then(Handle::from_file))?;
    Ok(Lines::new(file))
}

/// Fails if `input` is the regular file that standard output goes to. If the system cannot tell, the input passes.
fn refuse_own_output(input: io::Result<Handle>) -> io::Result<()> {
    let Ok(input) = input else { return Ok(()) };
    let Ok(output) = Handle::stdout() else { return Ok(()) };
    if input == output && input.as_file().metadata()?.is_file() {
        return Err(io::Error::other("it is also the output: send that to another file"));
    }
    Ok(())
}

/// Opens or creates a regular file, to read and write. No other run can do so until it is closed, or we are killed.
pub fn open_locked(path: &Path) -> io::Result<File> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("not a regular file"));
    }
    let file = open_exclusive(OpenOptions::new().read(true).write(true).create(true), path)?;
    let busy = "another process is writing to it; give each its own file";
    file.ok_or_else(|| io::Error::new(io::ErrorKind::ResourceBusy, busy))
}

/// Whether `path` still leads to `file`. An editor that saves a file may put another in its place.
pub fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        found => Ok(found? == Handle::from_file(file.try_clone()?)?),
    }
}

/// Waits until what was written to `file` is on the disk, if the file system can tell.
pub fn sync(file: &File) -> io::Result<()> {
    if_supported(file.sync_all())
}

fn if_supported(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if is_unsupported(&error) => Ok(()),
        outcome => outcome,
    }
}

/// The sole right to write a file, until this value is dropped. Take it before reading a file that is to be replaced.
///
/// Each write is whole or not at all, so an interruption or a full disk leaves the old file. A lock on the file itself
/// would be lost at the first replacement, so a second file beside it is locked, and is removed at the end.
pub struct Lock {
    target: PathBuf,
    lock_path: PathBuf,
    lock_file: File,
}

impl Lock {
    /// Fails at once if another run is writing the file, or if its folder cannot be written to.
    pub fn new(path: &Path) -> io::Result<Self> {
        // A symbolic link stays in place, and the file that it leads to is locked and replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        if target.exists() && !target.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let lock_path = with_suffix(&target, ".lock");
        loop {
            let lock_file = open_locked(&lock_path)?;
            // The last holder may have removed the file after we opened it, and a lock on that file guards nothing.
            if is_at(&lock_file, &lock_path)? {
                return Ok(Self { target, lock_path, lock_file });
            }
        }
    }

    /// Waits for its turn, for a file that several runs may write and each holds only for a moment.
    pub fn wait(path: &Path) -> io::Result<Self> {
        loop {
            match Self::new(path) {
                Err(error) if error.kind() == io::ErrorKind::ResourceBusy => thread::sleep(Duration::from_millis(20)),
                lock => return lock,
            }
        }
    }

    /// Writes the file, whether or not it exists. It keeps its permissions.
    pub fn replace(&self, contents: &[u8]) -> io::Result<()> {
        let mut draft = self.draft()?;
        // Writing to the file itself keeps its temporary name out of an error.
        draft.as_file_mut().write_all(contents)?;
        self.commit(draft)
    }

    /// Writes a new file. It fails if the name is taken.
    pub fn create(&self, contents: &[u8]) -> io::Result<()> {
        if self.target.symlink_metadata().is_ok() {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, "the file exists"));
        }
        self.replace(contents)
    }

    /// An empty temporary file beside the real one, for contents that come in pieces. Dropping it removes it.
    pub fn draft(&self) -> io::Result<NamedTempFile> {
        if self.target.exists() && !is_writable(&self.target) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let folder = self.target.parent().unwrap_or(&self.target);
        let prefix = with_suffix(self.target.file_name().unwrap_or_default().as_ref(), ".");
        // Made in this way, it has the permissions of an ordinary new file.
        tempfile::Builder::new().prefix(&prefix).suffix(".partial").make_in(folder, |name| File::create_new(name))
    }

    /// Puts a [draft](Self::draft) in the file's place.
    pub fn commit(&self, draft: NamedTempFile) -> io::Result<()> {
        if let Ok(old) = self.target.metadata() {
            // This fails if another run is adding to the old file, whose work would be lost.
            open_locked(&self.target)?;
            if_supported(draft.as_file().set_permissions(old.permissions()))?;
        }
        sync(draft.as_file())?;
        draft.persist(&self.target)?;
        Ok(())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // We write nothing to this file, so one that has contents is someone else's.
        if self.lock_file.metadata().is_ok_and(|metadata| metadata.len() == 0) {
            let _ = fs::remove_file(&self.lock_path);
        }
    }
}

/// The file's CRC-32.
pub fn checksum(path: &Path) -> io::Result<u32> {
    let mut reader = CrcReader::new(File::open(path)?);
    io::copy(&mut reader, &mut io::sink())?;
    Ok(reader.crc().sum())
}

/// `path` with `suffix` added to its name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// `stem.extension`, or the first of `stem-2.extension`, `stem-3.extension` and so on that does not exist.
pub fn free_name(stem: &Path, extension: &str) -> PathBuf {
    let mut name = with_suffix(stem, &format!(".{extension}"));
    let mut number = 1;
    // Unlike `exists`, this also finds a symbolic link that leads nowhere.
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = with_suffix(stem, &format!("-{number}.{extension}"));
    }
    name
}

/// Whether the file exists and may be changed. A file that is marked read-only may not, even by the superuser.
pub fn is_writable(path: &Path) -> bool {
    let Ok(metadata) = fs::metadata(path) else { return false };
    metadata.is_file() && !metadata.permissions().readonly() && File::options().write(true).open(path).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_sync_that_is_not_supported_is_no_failure() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(pipe.sync_all().is_err());
        assert!(sync(&pipe).is_ok());
        for code in [libc::ENOTSUP, libc::EOPNOTSUPP] {
            assert!(if_supported(Err(io::Error::from_raw_os_error(code))).is_ok());
        }
        for code in [libc::ENOSPC, libc::EIO] {
            assert!(if_supported(Err(io::Error::from_raw_os_error(code))).is_err());
        }
    }

    #[test]
    fn a_file_that_another_run_adds_to_is_not_replaced() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("games.pgn");
        let mut growing = open_locked(&path).unwrap();
        growing.write_all(b"old").unwrap();
        assert!(Lock::new(&path).unwrap().replace(b"new").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}
