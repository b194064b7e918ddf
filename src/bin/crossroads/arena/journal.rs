//! The PGN file of a run. It only grows, a whole game at a time, except that a torn last game can be moved out of it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossroads::notation::pgn::{Record, Spelling};
use crossroads::notation::text::Lines;
use crossroads::results::{Torn, find_torn};

use crate::files;

/// More than the longest game that the rules allow.
const TAIL_BYTES: u64 = 1 << 20;
/// A killed process loses nothing that it wrote. Only a power cut can, and waiting for the disk is slow.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub struct Journal {
    path: PathBuf,
    file: File,
    /// It is no pipe or device, and so is locked and can be read.
    is_regular: bool,
    synced: Instant,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        let is_regular = path.metadata().map_or(true, |metadata| metadata.is_file());
        let mut file = if is_regular { files::open_locked(path)? } else { File::options().append(true).open(path)? };
        let mut mark = [0; 2];
        if is_regular && file.read_exact(&mut mark).is_ok() && matches!(mark, [0xff, 0xfe] | [0xfe, 0xff]) {
            return Err(io::Error::other("it is in UTF-16, and games are written in UTF-8"));
        }
        Ok(Self { path: path.into(), file, is_regular, synced: Instant::now() })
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
        if self.is_regular { self.file.sync_data() } else { Ok(()) }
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
        files::create(&aside, &bytes)?;
        self.file.set_len(torn.offset)?;
        Ok(aside)
    }

    /// Reads the last bytes of the file, and says where they start. What is written next follows them.
    fn tail(&mut self, length: u64) -> io::Result<(u64, Vec<u8>)> {
        let (mut offset, mut bytes) = (0, Vec::new());
        if self.is_regular {
            offset = self.file.seek(SeekFrom::Start(self.file.metadata()?.len().saturating_sub(length)))?;
            self.file.read_to_end(&mut bytes)?;
        }
        Ok((offset, bytes))
    }
}
