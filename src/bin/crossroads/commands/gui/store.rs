//! The player's games and puzzle progress, as a file for each in the user's data folder.
//!
//! The page knows them as texts under keys, and what a text means is its business. It can replace a text only by
//! saying what it expects to find there. So when two tabs or two servers change the same game, the second one is given
//! what the first wrote, and `web/page/storage/merge.js` decides what to keep.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use serde::{Deserialize, Serialize};

use crate::files::Lock;

/// The environment variable that names another folder.
const FOLDER_VARIABLE: &str = "CROSSROADS_DATA";
const KEY_PREFIXES: [&str; 2] = ["game.", "puzzles"];
const MAX_KEY_BYTES: usize = 80;
const EXTENSION: &str = ".json";

/// Everything that is stored.
#[derive(Serialize)]
pub struct Contents {
    folder: String,
    items: BTreeMap<String, String>,
}

/// A request to store `text`, provided that the key still has the `expected` text, or has none if none is expected.
#[derive(Deserialize)]
pub struct Change {
    key: String,
    expected: Option<String>,
    text: String,
}

/// What became of a [`Change`].
#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
pub enum Outcome {
    Stored,
    /// Nothing was written, because the key has another text than the expected one.
    Conflict {
        found: Option<String>,
    },
}

/// Reads every item. Other files in the folder are ignored.
pub fn load() -> Result<Contents> {
    let folder = folder()?;
    let items = read_items(&folder).with_context(|| format!("cannot read {}", folder.display()))?;
    Ok(Contents { folder: folder.display().to_string(), items })
}

/// Makes a change, whole or not at all. The folder is created when it is first needed.
pub fn save(change: &Change) -> Result<Outcome> {
    ensure!(is_key(&change.key), "that is not the key of a game or of puzzle progress");
    let folder = folder()?;
    write_item(&folder, change).with_context(|| format!("cannot write to {}", folder.display()))
}

fn folder() -> Result<PathBuf> {
    if let Some(folder) = env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let system = choose_native_strategy().with_context(|| format!("there is no data folder; set {FOLDER_VARIABLE}"))?;
    Ok(system.data_dir().join("crossroads"))
}

/// Whether `key` is one of ours. No such key can lead out of the folder, or to another program's file in it.
fn is_key(key: &str) -> bool {
    let is_plain = |id: &str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
    key.len() <= MAX_KEY_BYTES && KEY_PREFIXES.iter().any(|prefix| key.strip_prefix(prefix).is_some_and(is_plain))
}

fn read_items(folder: &Path) -> io::Result<BTreeMap<String, String>> {
    let mut items = BTreeMap::new();
    if !folder.try_exists()? {
        return Ok(items);
    }
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(key) = name.strip_suffix(EXTENSION).filter(|key| is_key(key) && path.is_file()) {
            // A file that cannot be read is listed as a damaged one, and does not hide the others.
            items.insert(key.to_owned(), read_text(&path).unwrap_or_default());
        }
    }
    Ok(items)
}

fn write_item(folder: &Path, change: &Change) -> io::Result<Outcome> {
    fs::create_dir_all(folder)?;
    let path = folder.join(format!("{}{EXTENSION}", change.key));
    let lock = Lock::wait(&path)?;
    let found = if path.try_exists()? { Some(read_text(&path)?) } else { None };
    if found.as_ref() == Some(&change.text) {
        return Ok(Outcome::Stored);
    }
    if found != change.expected {
        return Ok(Outcome::Conflict { found });
    }
    lock.replace(change.text.as_bytes())?;
    Ok(Outcome::Stored)
}

/// A file's text, without the byte order mark that some editors add.
fn read_text(path: &Path) -> io::Result<String> {
    let bytes = fs::read(path)?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}
