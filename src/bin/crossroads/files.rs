//! Opening, locking and replacing the user's files.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crossroads::notation::text::Lines;
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::system::open_exclusive;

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

/// Keeps other runs away from a file that this run replaces from time to time. A lock on the file itself would be lost
/// at the first replacement, so a second file beside it is locked, and removed when this value is dropped.
#[cfg(any(feature = "train", feature = "tune"))]
pub struct Lock {
    path: PathBuf,
    _file: File,
}

#[cfg(any(feature = "train", feature = "tune"))]
impl Lock {
    pub fn new(guarded: &Path) -> io::Result<Self> {
        let path = with_suffix(guarded, ".lock");
        loop {
            let file = open_locked(&path)?;
            // The last holder may have removed the file after we opened it, and a lock on that file guards nothing.
            if is_at(&file, &path)? {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

#[cfg(any(feature = "train", feature = "tune"))]
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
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

/// Writes a file whole or not at all, so that an interruption leaves the old one. The file keeps its permissions.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A symbolic link stays in place, and the file that it leads to is replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if target.exists() && !is_writable(&target) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let draft = write_draft(&target, contents)?;
    if let Ok(old) = target.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}

/// Writes a new file whole or not at all. It fails if the name is taken.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    write_draft(path, contents)?.persist_noclobber(path)?;
    Ok(())
}

/// Writes `contents` to the disk in a temporary file beside `path`, with the permissions of an ordinary new file.
fn write_draft(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::Builder::new().suffix(".partial").make_in(folder, |name| File::create_new(name))?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
