//! The file of games that was named on the command line.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::{Error, ensure};
use crossroads::api::{GrowingList, MAX_FILE_BYTES, Source};

pub struct FollowedFile {
    path: PathBuf,
    list: Mutex<GrowingList>,
    /// The file's stamp when it was last read.
    stamp: Mutex<Option<Stamp>>,
}

/// What changes whenever a file's contents do.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl FollowedFile {
    /// Fails if the page could not list the file, so that the user learns of it before the server starts.
    pub fn open(path: PathBuf) -> Result<Self, Error> {
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "it is not a file");
        ensure!(metadata.len() <= MAX_FILE_BYTES as u64, "it is over {} MiB", MAX_FILE_BYTES >> 20);
        File::open(&path)?;
        Ok(Self { path, list: Mutex::default(), stamp: Mutex::default() })
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        // One byte over the limit is enough for the file to be refused.
        File::open(&self.path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Source for FollowedFile {
    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn list(&self) -> io::Result<MutexGuard<'_, GrowingList>> {
        let mut list = self.list.lock().unwrap_or_else(PoisonError::into_inner);
        let mut last_stamp = self.stamp.lock().unwrap_or_else(PoisonError::into_inner);
        let metadata = self.path.metadata()?;
        let stamp = Some(Stamp { length: metadata.len(), modified: metadata.modified().ok() });
        if stamp != *last_stamp {
            list.set_contents(&self.read()?);
            *last_stamp = stamp;
        }
        Ok(list)
    }
}
