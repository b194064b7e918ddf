//! Cute Chess's `engines.json`, from which `conf=NAME` takes an engine.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use crossroads::notation::text::decode;
use serde_json::Value;

use crate::commands::r#match::json::{list, text};

const NAME: &str = "engines.json";
/// Each field of an engine, and the setting that it stands for.
const FIELDS: [(&str, &str); 11] = [
    ("name", "name"),
    ("command", "cmd"),
    ("workingDirectory", "dir"),
    ("stderrFile", "stderr"),
    ("protocol", "proto"),
    ("initStrings", "initstr"),
    ("restart", "restart"),
    ("whitepov", "whitepov"),
    ("ponder", "ponder"),
    ("debug", "debug"),
    ("timeoutScaleFactor", "tscale"),
];

/// The list in the current folder, or else in that of Cute Chess's settings.
fn read() -> Result<Vec<Value>> {
    let folders = ["XDG_CONFIG_HOME", "APPDATA"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let folders = folders.chain(env::home_dir().map(|home| home.join(".config")));
    let mut paths = [PathBuf::from(NAME)].into_iter().chain(folders.map(|folder| folder.join("cutechess").join(NAME)));
    let path =
        paths.find(|path| path.is_file()).context("there is no engines.json here, or in Cute Chess's settings")?;
    let read = || Ok::<_, anyhow::Error>(serde_json::from_str(&decode(&fs::read(&path)?)?)?);
    read().with_context(|| path.display().to_string())
}

pub fn names() -> Result<Vec<String>> {
    Ok(read()?.iter().map(|engine| text(&engine["name"])).collect())
}

/// An engine's settings, as they would be written after `-engine`.
pub fn settings(name: &str) -> Result<Vec<(String, String)>> {
    let engine =
        read()?.into_iter().find(|engine| engine["name"] == name).context("engines.json has no such engine")?;
    let fields =
        FIELDS.iter().flat_map(|(field, key)| list(&engine[field]).iter().map(|value| (key.to_string(), text(value))));
    // The list holds every option, and only those that were changed are sent.
    let changed = list(&engine["options"]).iter().filter(|option| option["value"] != option["default"]);
    let options = changed.map(|option| (format!("option.{}", text(&option["name"])), text(&option["value"])));
    Ok(fields.chain(options).filter(|(_, value)| !value.is_empty()).collect())
}
