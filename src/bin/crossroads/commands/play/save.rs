//! Loading and saving a game as PGN, without ever losing what a file holds.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crossroads::notation::pgn::{self, Reader, Record};
use crossroads::notation::text::require_utf8;

use crate::files;

const DEFAULT_NAME: &str = "crossroads-game";
/// The most that is read, which is far more than one game takes. The path could name a device that never ends.
const MAX_BYTES: u64 = 1 << 26;

/// Why a file cannot be resumed.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Unreadable(#[from] pgn::Error),
    #[error("the file holds no game")]
    Empty,
    #[error("the file holds more than one game")]
    Several,
}

/// The file that holds the game in play, if there is one yet. No other file is ever replaced.
#[derive(Default)]
pub struct SaveFile {
    path: Option<PathBuf>,
    /// What the file held when it was last read or written.
    contents: Vec<u8>,
}

impl SaveFile {
    /// Reads a file that holds exactly one game.
    pub fn load(path: &Path) -> Result<(Self, Record), LoadError> {
        let mut contents = Vec::new();
        let file = File::open(path).map_err(pgn::Error::Io)?;
        file.take(MAX_BYTES).read_to_end(&mut contents).map_err(pgn::Error::Io)?;
        let mut games = Reader::new(contents.as_slice());
        let record = games.next().ok_or(LoadError::Empty)??;
        match games.next() {
            None => {}
            Some(Err(error @ pgn::Error::Io(_))) => return Err(error.into()),
            Some(_) => return Err(LoadError::Several),
        }
        // A file is left as it is if the record lacks some of its text, or if its encoding was a guess. Zero bytes are
        // the sign of UTF-16 without a byte-order mark.
        let is_utf8 = require_utf8(contents.as_slice()).is_ok() && !contents.contains(&0);
        let may_replace = is_utf8 && games.has_kept_all();
        drop(games);
        Ok((Self { path: may_replace.then(|| path.into()), contents }, record))
    }

    /// Writes to `path`, or else to the game's own file, or else to a name that is free.
    pub fn save(&mut self, record: &Record, path: Option<&Path>) -> io::Result<&Path> {
        let path = match path.or(self.replaceable_path()) {
            Some(path) => path.to_owned(),
            None => files::free_name(DEFAULT_NAME.as_ref(), "pgn"),
        };
        // The file is compared under the lock, so that no other game can be saved to it between then and our write.
        let lock = files::Lock::new(&path)?;
        let own_target = self.replaceable_path().and_then(|own| own.canonicalize().ok());
        let contents = record.to_string().into_bytes();
        match path.canonicalize() {
            Ok(target) if own_target.as_ref() == Some(&target) => lock.replace(&contents)?,
            _ => lock.create(&contents)?,
        }
        self.contents = contents;
        Ok(self.path.insert(path))
    }

    /// The game's own file, unless it is read-only or someone else has changed it.
    fn replaceable_path(&self) -> Option<&Path> {
        let path = self.path.as_deref()?;
        let is_unchanged = || fs::read(path).is_ok_and(|now| now == self.contents);
        (files::is_writable(path) && is_unchanged()).then_some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_read_only_or_holds_more_than_the_record_is_not_replaced() {
        let folder = tempfile::TempDir::new().unwrap();
        for (name, text) in [("read-only", "1. d4 *"), ("twice", "[A \"1\"] [B \"2\"] [B \"3\"] 1. d4 *")] {
            let path = folder.path().join(name);
            fs::write(&path, text).unwrap();
            let mut permissions = fs::metadata(&path).unwrap().permissions();
            permissions.set_readonly(name == "read-only");
            fs::set_permissions(&path, permissions).unwrap();
            let (mut file, record) = SaveFile::load(&path).unwrap();
            assert!(file.save(&record, Some(&path)).is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn a_file_that_changed_after_it_was_read_is_not_replaced() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("game.pgn");
        fs::write(&path, "1. d4 *").unwrap();
        let (mut file, record) = SaveFile::load(&path).unwrap();
        file.save(&record, Some(&path)).unwrap();
        fs::write(&path, "1. d4 *\n1. e4 *").unwrap();
        assert_eq!(file.save(&record, Some(&path)).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&path).unwrap(), "1. d4 *\n1. e4 *");
    }
}
