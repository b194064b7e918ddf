//! `-config` and `-autosaveinterval`: loading a run's state, and saving it as the games end.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::state::State;
use crate::arena::observer::Observer;
use crate::arena::progress::{Played, Progress};
use crate::arena::referee::FinishedGame;
use crate::arena::supervisor::Supervisor;
use crate::commands::r#match::words::{Flag, truth, unsupported};
use crate::files::{self, Lock};

/// What `-config` asks for.
#[derive(Default)]
pub struct Config {
    pub is_given: bool,
    /// The arguments that were read. They come before those of the command line.
    pub arguments: Vec<String>,
    /// The run to go on with.
    pub state: Option<State>,
    /// Where to save, if the flag says.
    pub path: Option<PathBuf>,
}

impl Config {
    pub fn read(flag: &Flag) -> Result<Self> {
        let mut file = None;
        let mut out_name = None;
        let mut discards = false;
        let mut has_stats = true;
        flag.settings(|key, value| {
            match key {
                "file" => file = Some(PathBuf::from(value)),
                "outname" => out_name = Some(PathBuf::from(value)),
                "discard" => discards = truth(value)?,
                "stats" => has_stats = truth(value)?,
                _ => return Err(unsupported()),
            }
            Ok(())
        })?;
        let load = |path: &PathBuf| State::load(path).with_context(|| path.display().to_string());
        let state = file.as_ref().filter(|_| !discards).map(load).transpose()?;
        let arguments = state.as_ref().map(|state| state.arguments.clone()).unwrap_or_default();
        Ok(Self { is_given: true, arguments, state: state.filter(|_| has_stats), path: out_name.or(file) })
    }
}

/// Saves the state after every so many games. No other run can write its file meanwhile.
pub struct Autosave<'a> {
    pub path: PathBuf,
    lock: Lock,
    state: State,
    interval: u64,
    supervisor: &'a Supervisor,
}

impl<'a> Autosave<'a> {
    /// Takes over the file. A state in it that this one does not include is kept beside it.
    pub fn open(
        chosen: Option<&Path>,
        state: State,
        interval: u64,
        supervisor: &'a Supervisor,
    ) -> Result<Option<Self>> {
        let (path, lock) = match chosen {
            Some(path) => (path.into(), Lock::new(path)),
            None => lock_default_name(),
        };
        let name = || path.display().to_string();
        let lock = match lock.with_context(name) {
            // A script that has asked for no such file may well run in a folder that cannot be written to.
            Err(error) if chosen.is_none() => {
                supervisor.warn(format_args!("{error:#}"));
                return Ok(None);
            }
            lock => lock?,
        };
        let refusal = || format!("{} is kept; choose another with -config outname=FILE", name());
        if path.exists() && !state.includes(&State::load(&path).with_context(refusal)?) {
            Lock::new(&files::free_name(&path, "bak"))?.create(&fs::read(&path)?).with_context(name)?;
        }
        Ok(Some(Self { path, lock, state, interval, supervisor }))
    }

    pub fn save(&self) {
        let json = serde_json::to_vec(&self.state).map_err(io::Error::from);
        if let Err(error) = json.and_then(|json| self.lock.replace(&json)) {
            self.supervisor.warn(format_args!("{}: {error}", self.path.display()));
        }
    }
}

/// `config.json` or, while other runs in this folder are using that, `config-2.json` and so on.
fn lock_default_name() -> (PathBuf, io::Result<Lock>) {
    let mut path = PathBuf::from("config.json");
    let mut number = 1;
    loop {
        match Lock::new(&path) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => number += 1,
            lock => return (path, lock),
        }
        path = format!("config-{number}.json").into();
    }
}

impl Observer for Autosave<'_> {
    fn game_finished(&mut self, played: Played, game: &FinishedGame, progress: &Progress) -> io::Result<()> {
        self.state.add(played, Some(&game.opening));
        if progress.standings.finished().is_multiple_of(self.interval) {
            self.save();
        }
        Ok(())
    }
}
