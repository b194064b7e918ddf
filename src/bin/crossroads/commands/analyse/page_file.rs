//! The file of an HTML report, which is written a game at a time.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::files::{self, Lock};

/// An earlier page stays as it is until the new one is finished. If there is none, the page is in its place from the
/// first write on, so that an interrupted run leaves the games that it did.
pub struct PageFile {
    /// The temporary file, until it takes the page's place.
    draft: Option<NamedTempFile>,
    /// The same file, under whichever name it has.
    file: File,
    has_earlier_page: bool,
    lock: Lock,
}

impl PageFile {
    /// Refuses an existing file unless it is empty or begins with `signature`.
    pub fn open(path: &Path, signature: &str) -> io::Result<Self> {
        let lock = Lock::new(path)?;
        let has_earlier_page = path.exists();
        if has_earlier_page {
            let mut start = Vec::new();
            File::open(path)?.take(signature.len() as u64).read_to_end(&mut start)?;
            if !signature.as_bytes().starts_with(&start) {
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it exists, and is not an earlier analysis"));
            }
        }
        let draft = lock.draft()?;
        let file = draft.as_file().try_clone()?;
        Ok(Self { draft: Some(draft), file, has_earlier_page, lock })
    }

    /// Adds text, whole or not at all.
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            let _ = self.file.set_len(length);
            return Err(error);
        }
        match self.draft.take_if(|_| !self.has_earlier_page) {
            Some(draft) => self.lock.commit(draft),
            None => Ok(()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.draft {
            Some(draft) => self.lock.commit(draft),
            None => files::sync(&self.file),
        }
    }
}
