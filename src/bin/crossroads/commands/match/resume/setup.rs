//! An engine's setup: what must not change about it during a run, beyond what the `MatchId` covers.
//!
//! It is words such as `cmd=5f0c11aa option.EvalFile=09be7d21 timemargin=0`, where a file is given by its CRC-32.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use crossroads::notation::text::printable;

use crate::arena::engine::Protocol;
use crate::arena::player::Player;
use crate::files::checksum;

/// Reads the engine's program, and each file that its arguments, options and `initstr` name.
pub fn describe(Player { launch, limits, restart, .. }: &Player) -> String {
    let mut words = Vec::new();
    let mut add_files = |key: &str, files: Vec<PathBuf>| {
        let sums: Vec<_> = files.iter().filter_map(|file| Some(format!("{:08x}", checksum(file).ok()?))).collect();
        if !sums.is_empty() {
            words.push(format!("{}={}", printable(key).replace(' ', "_"), sums.join("+")));
        }
    };
    add_files("cmd", launch.program_file().into_iter().collect());
    let (_, args) = launch.command_line();
    for (number, arg) in (1..).zip(&args) {
        let (flag, value) = arg.split_once('=').filter(|_| arg.starts_with('-')).unwrap_or(("", arg));
        add_files(&format!("arg{number}"), input_files(launch.dir(), flag, value));
    }
    for setting in &launch.settings {
        let files = input_files(launch.dir(), &setting.name, setting.value.as_deref().unwrap_or_default());
        add_files(&format!("option.{}", setting.name), files);
    }
    let commands = launch.greeting.iter().flat_map(|text| text.lines());
    let settings = commands.filter_map(|line| line.split_once(" value ").or(line.split_once('=')));
    add_files("initstr", settings.flat_map(|(name, value)| input_files(launch.dir(), name, value.trim())).collect());
    words.push(format!("timemargin={}", limits.margin.as_millis()));
    match restart {
        Some(true) => words.push("restart=on".into()),
        // Only an XBoard engine can ask for a new process, so for others `off` is the same as `auto`.
        Some(false) if launch.protocol == Protocol::Cecp => words.push("restart=off".into()),
        _ => {}
    }
    words.extend(launch.white_pov.then(|| "whitepov".into()));
    words.join(" ")
}

/// The files in a value, which may be a list of paths. A log is left out, because the engine itself changes it.
fn input_files(dir: &Path, name: &str, value: &str) -> Vec<PathBuf> {
    let is_log = name.to_lowercase().contains("log") || value.ends_with(".log");
    let whole = dir.join(value);
    let paths = if whole.exists() { vec![whole] } else { env::split_paths(value).map(|path| dir.join(path)).collect() };
    paths.into_iter().filter(|path| path.is_file() && !is_log).collect()
}

/// Fails, and names what has changed, if the games of `player` were played with another setup.
pub fn compare(stored: &str, player: &Player) -> Result<()> {
    let [then, now] = [stored, &player.setup].map(|setup| setup.split(' ').collect::<BTreeSet<_>>());
    let changed: BTreeSet<_> = then.symmetric_difference(&now).filter_map(|word| word.split('=').next()).collect();
    let describe = |key: &str| match key {
        "cmd" => format!("the program {}", player.launch.command),
        "timemargin" | "restart" | "whitepov" => key.into(),
        _ => format!("the file of {key}"),
    };
    if !changed.is_empty() {
        let changes: Vec<_> = changed.into_iter().map(describe).collect();
        bail!("{} has changed since its games were played, in {}", player.name, changes.join(" and "));
    }
    Ok(())
}
