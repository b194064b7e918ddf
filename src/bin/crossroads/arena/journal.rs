//! The PGN file of a run. It only grows, a whole game at a time, except that a torn last game can be moved out of it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossroads::notation::pgn::{Record, Spelling};
use crossroads::notation::text::{Lines, require_utf8};
use crossroads::results::{Torn, find_torn};

use crate::files;

/// More than the longest game that the rules allow.
const TAIL_BYTES: u64 = 1 << 20;
/// A killed process loses nothing that it wrote. Only a power cut can, and waiting for the disk is slow.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

/// Opens a file to add to it. It is locked, unless it is a pipe or a device.
pub fn open_at_end(path: &Path) -> io::Result<File> {
    if path.exists() && !path.is_file() {
        return File::options().append(true).open(path);
    }
    let mut file = files::open_locked(path)?;
    file.seek(SeekFrom::End(0))?;
    Ok(file)
}

pub struct Journal {
    path: PathBuf,
    file: File,
    /// It is no pipe or device, and so is locked and can be read.
    is_regular: bool,
    synced: Instant,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = open_at_end(path)?;
        let is_regular = path.is_file();
        let mut journal = Self { path: path.into(), file, is_regular, synced: Instant::now() };
        if is_regular {
            // A torn game may end in the middle of a character, which says nothing about the file's encoding.
            let whole_games = journal.torn()?.map_or(u64::MAX, |torn| torn.offset);
            journal.file.rewind()?;
            require_utf8((&journal.file).take(whole_games))?;
        }
        Ok(journal)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&mut self, record: &Record, spelling: Spelling) -> io::Result<()> {
        if self.is_regular && !files::is_at(&self.file, &self.path)? {
            self.file = Self::open(&self.path)?.file;
        }
        let (_, last) = self.tail(2)?;
        let mut text = String::from(if last.is_empty() || last == b"\n\n" { "" } else { "\n\n" });
        record.write(&mut text, spelling).map_err(io::Error::other)?;
        self.file.write_all(text.as_bytes())?;
        if self.synced.elapsed() > SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.synced = Instant::now();
        if self.is_regular { files::sync(&self.file) } else { Ok(()) }
    }

    /// The lines in the file's first `length` bytes.
    pub fn lines(&mut self, length: u64) -> io::Result<Lines<'static>> {
        if !self.is_regular {
            return Err(io::Error::other("not a regular file, so its games cannot be read"));
        }
        self.file.rewind()?;
        Ok(Lines::new(self.file.try_clone()?.take(length)))
    }

    /// The last game, if it is what a write that broke off would leave.
    pub fn torn(&mut self) -> io::Result<Option<Torn>> {
        let (offset, tail) = self.tail(TAIL_BYTES)?;
        Ok(find_torn(&tail).map(|torn| Torn { offset: offset + torn.offset, ..torn }))
    }

    /// Moves a torn game to a new file beside this one, and returns that file's name.
    pub fn move_aside(&mut self, torn: &Torn) -> io::Result<PathBuf> {
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(torn.offset))?;
        self.file.read_to_end(&mut bytes)?;
        let aside = files::free_name(&self.path, "torn");
        files::Lock::new(&aside)?.create(&bytes)?;
        self.file.set_len(torn.offset)?;
        Ok(aside)
    }

    /// Reads the last bytes of the file, and says where they start. What is written next follows them.
    fn tail(&mut self, length: u64) -> io::Result<(u64, Vec<u8>)> {
        let mut bytes = Vec::new();
        if !self.is_regular {
            return Ok((0, bytes));
        }
        let offset = self.file.seek(SeekFrom::Start(self.file.metadata()?.len().saturating_sub(length)))?;
        self.file.read_to_end(&mut bytes)?;
        Ok((offset, bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "[Event \"é\"]\n\n1. d4 1-0\n\n";

    #[test]
    fn games_are_added_only_to_utf8_whose_last_character_may_be_torn() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("games.pgn");
        std::fs::write(&path, [GAME.as_bytes(), b"[Event \"\xc3"].concat()).unwrap();
        let torn = Journal::open(&path).unwrap().torn().unwrap().unwrap();
        assert_eq!(torn.offset, GAME.len() as u64);

        for other in [&b"[Event \"Ren\xe9\"]\n\n1. d4 1-0\n\n"[..], b"\xff\xfe*\0"] {
            std::fs::write(&path, other).unwrap();
            let error = Journal::open(&path).err().unwrap();
            assert!(error.to_string().starts_with("line 1 is not in the expected encoding, UTF-8"), "{error}");
        }
    }
}
