//! Opening and replacing the user's files.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::notation::text::Lines;

/// The lines of a file, or of standard input for `-`.
pub fn lines(path: &Path) -> io::Result<Lines<'static>> {
    Ok(if path.as_os_str() == "-" { Lines::new(io::stdin()) } else { Lines::new(File::open(path)?) })
}

/// Writes a file whole or not at all, so that an interruption leaves the old one. It keeps its permissions.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let draft = draft(&target, contents)?;
    if let Ok(old) = target.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}

/// Writes a new file whole or not at all. It fails if the name is taken.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    draft(path, contents)?.persist_noclobber(path)?;
    Ok(())
}

/// A temporary file beside `path`, with the permissions of an ordinary new one.
fn draft(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::Builder::new().suffix(".partial").make_in(folder, |name| File::create_new(name))?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
