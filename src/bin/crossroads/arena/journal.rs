//! The PGN file of a run. It only grows, a whole game at a time, except that a torn last game can be moved out of it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::files;
use crossroads::notation::pgn::{Reader, Record, Spelling, Tags};
use crossroads::notation::text::Lines;

/// More than the longest game that the rules allow.
const TAIL_BYTES: u64 = 1 << 20;
/// A killed process loses nothing that it wrote. Only a power cut can, and waiting for the disk is slow.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);
/// How each game that we write begins.
const OPENER: &[u8] = b"[Event ";

pub struct Journal {
    path: PathBuf,
    file: File,
    /// It is no pipe or device, and so is locked and can be read.
    is_regular: bool,
    synced: Instant,
}

/// A last game that stops before its result.
pub struct Torn {
    /// Where it starts in the file.
    pub offset: u64,
    /// Those of its tags that are whole.
    pub tags: Tags,
    pub has_moves: bool,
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

pub fn find_torn(bytes: &[u8]) -> Option<Torn> {
    // After a power cut, a file can end in zeros.
    let text = &bytes[..=bytes.iter().rposition(|&byte| byte != 0)?];
    let start = (0..text.len()).rfind(|&start| {
        (start == 0 || text[..start].ends_with(b"\n\n"))
            && text[start..].iter().zip(OPENER).all(|(found, ours)| found == ours)
    })?;
    let game = &text[start..];
    let gap = game.windows(2).position(|pair| pair == b"\n\n");
    let (header, moves) = match gap {
        Some(gap) => (&game[..gap], &game[gap + 2..]),
        None => (&game[..game.iter().rposition(|&byte| byte == b'\n').unwrap_or(0)], &[][..]),
    };
    // We write neither of these, so a person or another program has saved the game.
    if game.contains(&b'\r') || moves.windows(2).any(|pair| pair == b"\n\n") {
        return None;
    }
    let mut reader = Reader::new(game);
    if reader.next().is_none() || reader.ended_in_result() || reader.next().is_some() {
        return None;
    }
    let Record { tags, main_line, .. } = Reader::new(header).next().transpose().ok()?.unwrap_or_default();
    Some(Torn { offset: start as u64, tags, has_moves: !moves.is_empty() || !main_line.plies.is_empty() })
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "[Event \"é\"]\n[Result \"1-0\"]\n\n1. d4 {+0.10/1 0.1s} 1... c5\n2. e4 {0s, won} 1-0\n\n";

    #[test]
    fn a_game_is_torn_at_any_byte_before_its_end() {
        for (before, zeros) in [("", 0), (GAME, 0), (GAME, 9)] {
            for length in 1..=GAME.len() {
                let bytes = [before.as_bytes(), &GAME.as_bytes()[..length], &vec![0; zeros]].concat();
                let expected = (length < GAME.trim_end().len()).then_some(before.len() as u64);
                assert_eq!(find_torn(&bytes).map(|torn| torn.offset), expected, "{length}");
            }
        }
    }

    #[test]
    fn a_game_that_was_edited_is_not_torn() {
        for (old, new) in
            [("\n", "\r"), ("\n", "\r\n"), ("1-0", "1–0"), ("} 1-0", "} one nil"), ("c5", "c9"), ("\n", " ")]
        {
            assert!(find_torn(GAME.replace(old, new).repeat(2).as_bytes()).is_none(), "{new}");
        }
    }
}
