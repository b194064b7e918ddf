//! The flags that name files to write: `-pgnout`, `-epdout` and `-log`.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use crossroads::notation::pgn::Spelling;
use flate2::Compression;
use flate2::write::GzEncoder;
use regex_lite::Regex;

use crate::arena::journal::open_at_end;
use crate::arena::log::{self, Level, Log};
use crate::arena::referee::{FIGURES, Notes};
use crate::commands::r#match::words::{Flag, choice, setting, truth, unsupported};
use crate::files;

/// A file to write to, and whether to add to it.
#[derive(Default)]
pub struct Target {
    pub path: PathBuf,
    append: bool,
}

impl Target {
    /// Takes cutechess-cli's `FILE` or fastchess's `file=FILE`. Any other word is offered to `other`, which returns
    /// whether it has taken the word as a setting.
    fn read(flag: &Flag, extension: &str, mut other: impl FnMut(&str, Option<&str>) -> Result<bool>) -> Result<Self> {
        let mut path = None;
        let mut append = true;
        for &word in &flag.words {
            let mut apply = || {
                match setting(word) {
                    ("file", Some(name)) => path = Some(name),
                    ("append", Some(value)) => append = truth(value)?,
                    (key, value) if other(key, value)? => {}
                    // A name may hold an equals sign, but a mistyped setting has no extension.
                    (_, value) if path.is_none() && value.is_none_or(|value| value.contains('.')) => path = Some(word),
                    _ => return Err(unsupported()),
                }
                Ok(())
            };
            apply().with_context(|| word.to_owned())?;
        }
        let path = path.map_or_else(|| format!("fastchess_{}.{extension}", timestamp()), String::from);
        Ok(Self { path: path.into(), append })
    }

    /// With `append=false` the file starts empty, and what it held is kept beside it.
    fn back_up(&self, resumes: bool) -> io::Result<()> {
        if !self.append && !resumes && self.path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
            let _lock = files::open_locked(&self.path)?;
            fs::rename(&self.path, files::free_name(&self.path, "bak"))?;
        }
        Ok(())
    }

    /// `open` is [`open_at_end`] or the like.
    pub fn open<T>(&self, resumes: bool, open: fn(&Path) -> io::Result<T>) -> Result<T> {
        self.back_up(resumes).and_then(|()| open(&self.path)).with_context(|| self.path.display().to_string())
    }
}

/// `20261226_093000`.
fn timestamp() -> String {
    log::timestamp()[..19].replace(['-', ':'], "").replace('T', "_")
}

#[derive(Default)]
pub struct PgnOut {
    pub target: Target,
    pub spelling: Spelling,
    pub is_minimal: bool,
    pub notes: Notes,
}

pub fn pgn_out(flag: &Flag) -> Result<PgnOut> {
    const SPELLINGS: [(&str, Spelling); 3] =
        [("san", Spelling::San), ("lan", Spelling::Long), ("uci", Spelling::Coordinates)];
    let mut out = PgnOut::default();
    out.target = Target::read(flag, "pgn", |key, value| {
        let figure = FIGURES.iter().find(|figure| figure.name == key);
        match (key, value, figure) {
            // Only finished games are ever written.
            ("fi", None, _) => {}
            ("min", value, _) => out.is_minimal = truth(value.unwrap_or_default())?,
            ("notation", Some(value), _) => out.spelling = choice(value, &SPELLINGS)?,
            ("match_line", Some(pattern), _) => out.notes.patterns.push(Regex::new(pattern)?),
            (_, Some(value), Some(figure)) => out.notes.figures.extend(truth(value)?.then_some(figure.name)),
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok(out)
}

pub fn epd_out(flag: &Flag) -> Result<Target> {
    Target::read(flag, "epd", |_, _| Ok(false))
}

pub struct LogOut {
    target: Target,
    level: Level,
    has_traffic: bool,
    compresses: bool,
    is_realtime: bool,
}

pub fn log_out(flag: &Flag) -> Result<LogOut> {
    let mut level = Level::Warn;
    let mut has_traffic = false;
    let mut compresses = false;
    let mut is_realtime = true;
    let levels = [
        ("trace", Level::Info),
        ("info", Level::Info),
        ("warn", Level::Warn),
        ("err", Level::Error),
        ("fatal", Level::Error),
    ];
    let target = Target::read(flag, "log", |key, value| {
        match (key, value) {
            ("level", Some(value)) => level = choice(value, &levels)?,
            ("engine", Some(value)) => has_traffic = truth(value)?,
            ("compress", Some(value)) => compresses = truth(value)?,
            ("realtime", Some(value)) => is_realtime = truth(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok(LogOut { target, level, has_traffic, compresses, is_realtime })
}

impl LogOut {
    pub fn open(&self) -> Result<Log> {
        let file: Box<dyn Write + Send> = if self.compresses {
            let path = files::with_suffix(&self.target.path, &format!("{}.gz", timestamp()));
            Box::new(GzEncoder::new(Target { path, append: true }.open(false, open_at_end)?, Compression::fast()))
        } else if self.is_realtime {
            Box::new(self.target.open(false, open_at_end)?)
        } else {
            Box::new(BufWriter::new(self.target.open(false, open_at_end)?))
        };
        Ok(Log { file, level: self.level, has_traffic: self.has_traffic })
    }
}
