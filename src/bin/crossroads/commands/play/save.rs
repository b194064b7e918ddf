//! Saved games: plain PGN, with tags that say who played which side and at what level.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::files;
use crossroads::notation::pgn;
use crossroads::notation::pgn::{Reader, Record, Tags};
use crossroads::notation::text::require_utf8;
use crossroads::rules::Color;

const DEFAULT_NAME: &str = "crossroads-game";
/// Far more than one game takes. A device could go on for ever.
const MAX_BYTES: u64 = 1 << 26;
const LEVEL_TAG: &str = "EngineLevel";

/// The player's side and the engine's level.
#[derive(Clone, Copy)]
pub struct Seat {
    pub side: Color,
    pub level: i32,
}

impl Seat {
    const DEFAULT_LEVEL: i32 = 2;

    /// The seat that a record names, or else the side to move at an easy level.
    pub fn of(record: &Record) -> Self {
        let is = |side, kind: &str| record.tags.get(&type_tag(side)).is_some_and(|tag| tag.eq_ignore_ascii_case(kind));
        let side = Color::ALL.into_iter().find(|&side| is(side, "human") && is(!side, "program"));
        let level = record.tags.get(LEVEL_TAG).and_then(|level| level.trim().parse().ok());
        Self {
            side: side.unwrap_or_else(|| record.replay().position().side_to_move()),
            level: level.unwrap_or(Self::DEFAULT_LEVEL).clamp(-20, 20),
        }
    }

    /// Names that someone else gave the players stay.
    pub(super) fn write(self, tags: &mut Tags) {
        for (side, name, kind) in [(self.side, "Player", "human"), (!self.side, "Crossroads", "program")] {
            if tags.get(name_tag(side)).is_none_or(|old| ["?", "Player", "Crossroads"].contains(&old)) {
                tags.set(name_tag(side), name);
            }
            tags.set(type_tag(side), kind);
        }
        tags.set(LEVEL_TAG, self.level.to_string());
    }
}

fn name_tag(side: Color) -> &'static str {
    if side == Color::White { "White" } else { "Black" }
}

fn type_tag(side: Color) -> String {
    format!("{}Type", name_tag(side))
}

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
    pub fn load(path: &Path) -> Result<(Self, Record), LoadError> {
        let mut contents = Vec::new();
        File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut contents)).map_err(pgn::Error::Io)?;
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
    pub(super) fn save(&mut self, record: &Record, path: Option<&Path>) -> io::Result<&Path> {
        // A file that is read-only, or that someone else has changed, is no longer the game's own.
        let own = self
            .path
            .as_deref()
            .filter(|own| files::is_writable(own) && fs::read(own).is_ok_and(|now| now == self.contents));
        let path = path.or(own).map_or_else(|| files::free_name(DEFAULT_NAME.as_ref(), "pgn"), Path::to_owned);
        let (own, contents) = (own.and_then(|own| own.canonicalize().ok()), record.to_string().into_bytes());
        match path.canonicalize() {
            Ok(target) if own.as_ref() == Some(&target) => files::replace(&target, &contents)?,
            _ => files::create(&path, &contents)?,
        }
        self.contents = contents;
        Ok(self.path.insert(path))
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
