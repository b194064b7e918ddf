//! Saved games: plain PGN, with tags that say who played which side and at what level.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::game::pgn::{self, Reader, Record, Tags};
use crate::text::Lines;
use crate::types::Color;

const DEFAULT_NAME: &str = "crossroads-game";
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
            side: side.unwrap_or_else(|| record.game().position().side_to_move()),
            level: level.unwrap_or(Self::DEFAULT_LEVEL),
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
pub struct SaveFile(Option<PathBuf>);

impl SaveFile {
    pub fn load(path: &Path) -> Result<(Self, Record), LoadError> {
        let mut games = Reader::new(Lines::new(File::open(path).map_err(pgn::Error::Io)?).map_err(pgn::Error::Io)?);
        let record = games.next().ok_or(LoadError::Empty)??;
        if games.next().is_some() { Err(LoadError::Several) } else { Ok((Self(Some(path.into())), record)) }
    }

    /// Writes to `path`, or else to the game's own file, or else to a name that is free.
    pub(super) fn save(&mut self, record: &Record, path: Option<&Path>) -> io::Result<&Path> {
        let path = path.or(self.0.as_deref()).map_or_else(|| free_name(DEFAULT_NAME.as_ref()), Path::to_owned);
        let own = self.0.as_ref().and_then(|own| own.canonicalize().ok());
        match path.canonicalize() {
            Ok(target) if own.as_ref() == Some(&target) => {
                // The last save must outlive a failure of this one.
                let draft = free_name(&target);
                create(&draft, record)?;
                fs::rename(draft, target)?;
            }
            _ => create(&path, record)?,
        }
        Ok(self.0.insert(path))
    }
}

/// `stem.pgn`, or the first of `stem-2.pgn`, `stem-3.pgn` and so on that does not exist.
fn free_name(stem: &Path) -> PathBuf {
    let name = |number| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number == 1 { ".pgn".into() } else { format!("-{number}.pgn") });
        PathBuf::from(name)
    };
    (1..).map(name).find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

fn create(path: &Path, record: &Record) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(record.to_string().as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
