//! Speaks UCI or USI to another engine: the handshake, its options, the choice of game, and positions.

use std::fs::File;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::process::{Failure, Process};
use crate::notation::text::{excerpt, printable};
use crate::notation::usi;
use crate::platform::shell_words;
use crate::protocol::option_key;
use crate::protocol::uci::Dialect;
use crate::rules::{Game, Position, VARIANTS};

/// How long an engine has to leave by itself.
const QUIT_TIMEOUT: Duration = Duration::from_millis(300);

/// The `position` command for the end of `game`.
pub fn position_command(game: &Game, dialect: Dialect) -> String {
    let mut command = match dialect {
        _ if *game.start() == Position::default() => "position startpos".into(),
        Dialect::Uci => format!("position fen {}", game.start()),
        Dialect::Usi => format!("position sfen {}", usi::sfen(game.start())),
    };
    if !game.moves().is_empty() {
        command += " moves";
    }
    for &mv in game.moves() {
        command.extend([" ", &dialect.write_move(mv)]);
    }
    command
}

/// How to start an engine.
#[derive(Clone, Debug)]
pub struct Launch {
    /// A program, or else a program and its arguments, quoted as for a shell. No shell runs it.
    pub command: String,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    /// A file to which the engine's standard error is appended.
    pub stderr: Option<PathBuf>,
    pub dialect: Dialect,
    /// Names and values. A button has no value.
    pub options: Vec<(String, Option<String>)>,
    /// How long the engine may take over an answer that needs no search.
    pub timeout: Duration,
    /// Copies all traffic to standard error, under this label.
    pub trace: Option<String>,
}

impl Launch {
    pub fn new(command: impl Into<String>) -> Self {
        Self {
            command: command.into(),
            args: Vec::new(),
            dir: None,
            stderr: None,
            dialect: Dialect::Uci,
            options: Vec::new(),
            timeout: Duration::from_secs(30),
            trace: None,
        }
    }

    fn spawn(&self) -> io::Result<Process> {
        let dir = self.dir.as_deref().unwrap_or(Path::new("."));
        if !dir.is_dir() {
            return Err(io::Error::other(format!("{} is not a directory", dir.display())));
        }
        let is_whole = dir.join(&self.command).is_file() || !self.command.contains(' ');
        let words = if is_whole { None } else { shell_words(&self.command) };
        let (program, args) = words.as_deref().and_then(<[_]>::split_first).unwrap_or((&self.command, &[]));
        // Systems disagree on which directory a relative program is sought in.
        let local = dir.join(program);
        let mut command = Command::new(if local.is_file() { path::absolute(local)? } else { program.into() });
        let stderr = self.stderr.as_ref().map(|path| File::options().create(true).append(true).open(path));
        command.args(args).args(&self.args).current_dir(dir);
        Process::spawn(command.stderr(stderr.transpose()?.map_or_else(Stdio::null, Stdio::from)))
    }
}

/// Why an engine cannot play. Each message follows the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot be started: {0}")]
    Spawn(io::Error),
    #[error("{failure} after `{command}`")]
    Handshake { command: &'static str, failure: Failure },
    #[error(
        "does not list {wanted} among its variants ({listed}); Fairy-Stockfish needs its option VariantPath set to \
         contrib/fairy-stockfish/crossroads.ini"
    )]
    OtherGames { wanted: String, listed: String },
}

/// An option that an engine lists.
pub struct EngineOption {
    name: String,
    is_button: bool,
    choices: Vec<String>,
}

impl EngineOption {
    pub fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let words = words.strip_prefix(&["option", "name"])?;
        let (name, rest) = words.split_at(words.iter().position(|&word| word == "type")?);
        let choices = rest.windows(2).filter(|pair| matches!(pair[0], "var" | "default")).map(|pair| pair[1].into());
        Some(Self { name: name.join(" "), is_button: rest.get(1) == Some(&"button"), choices: choices.collect() })
    }
}

/// An engine that is set up for this game. It is asked to quit on drop, and then killed.
pub struct Driver {
    process: Process,
    launch: Launch,
    name: Option<String>,
    options: Vec<EngineOption>,
}

impl Driver {
    pub fn start(launch: &Launch) -> Result<Self, StartError> {
        let process = launch.spawn().map_err(StartError::Spawn)?;
        let mut driver = Self { process, launch: launch.clone(), name: None, options: Vec::new() };
        let (variant, options): (Vec<_>, Vec<_>) =
            launch.options.iter().partition(|(name, _)| option_key(name) == "variant");
        driver.handshake()?;
        options.iter().for_each(|(name, value)| driver.set_option(name, value.as_deref()));
        // Fairy-Stockfish lists the game only once it has `VariantPath`.
        driver.handshake()?;
        driver.select_variant(variant.last().and_then(|(_, value)| value.as_deref()))?;
        driver.synchronize().map_err(|failure| StartError::Handshake { command: "isready", failure })?;
        Ok(driver)
    }

    /// What the engine calls itself.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// Whether the engine lists this option, in the spelling of either dialect.
    pub fn has_option(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    pub fn set_option(&mut self, name: &str, value: Option<&str>) {
        let (name, is_button) = self.option(name).map_or((name, false), |option| (&option.name, option.is_button));
        let command = match value {
            Some("false") if is_button => return,
            Some(value) if !is_button => format!("setoption name {name} value {value}"),
            _ => format!("setoption name {name}"),
        };
        self.send(&command.replace(char::is_control, " "));
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.send(&format!("{}newgame", self.launch.dialect.name()));
        self.synchronize()
    }

    /// Waits until the engine has dealt with all that it was sent, and discards what it says meanwhile.
    pub fn synchronize(&mut self) -> Result<(), Failure> {
        self.send("isready");
        let deadline = Instant::now().checked_add(self.launch.timeout);
        while self.read_line(deadline)?.trim() != "readyok" {}
        Ok(())
    }

    pub fn send(&mut self, lines: &str) {
        self.trace('>', lines);
        self.process.send(lines);
    }

    pub fn read_line(&mut self, deadline: Option<Instant>) -> Result<String, Failure> {
        self.process.read_line(deadline).inspect(|line| self.trace('<', line))
    }

    /// When the end of the last line came, which may be a while before it was read.
    pub fn arrival(&self) -> Instant {
        self.process.arrival()
    }

    fn handshake(&mut self) -> Result<(), StartError> {
        const MAX_OPTIONS: usize = 10_000;
        let command = self.launch.dialect.name();
        self.send(command);
        self.options.clear();
        let deadline = Instant::now().checked_add(self.launch.timeout);
        loop {
            let line = self.read_line(deadline).map_err(|failure| StartError::Handshake { command, failure })?;
            if line.trim().strip_prefix(command) == Some("ok") {
                return Ok(());
            } else if let Some(name) = line.trim().strip_prefix("id name ") {
                self.name = Some(excerpt(name.trim()));
            } else if self.options.len() < MAX_OPTIONS {
                self.options.extend(EngineOption::read(&line));
            }
        }
    }

    /// An engine that offers no choice is taken to play only this game.
    fn select_variant(&mut self, chosen: Option<&str>) -> Result<(), StartError> {
        let Some(EngineOption { choices, .. }) = self.option("UCI_Variant") else { return Ok(()) };
        let wanted = chosen.as_ref().map_or(&VARIANTS[..], std::slice::from_ref);
        let found = wanted.iter().find_map(|name| choices.iter().find(|choice| choice.eq_ignore_ascii_case(name)));
        let variant = found.cloned().ok_or_else(|| StartError::OtherGames {
            wanted: wanted.join(" or "),
            listed: excerpt(&choices.join(", ")),
        })?;
        self.set_option("UCI_Variant", Some(&variant));
        Ok(())
    }

    fn option(&self, name: &str) -> Option<&EngineOption> {
        let exact = self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        exact.or_else(|| self.options.iter().find(|option| option_key(&option.name) == option_key(name)))
    }

    fn trace(&self, arrow: char, lines: &str) {
        let Some(label) = &self.launch.trace else { return };
        for line in lines.lines() {
            let _ = io::stderr().write_all(format!("{arrow}{}: {}\n", printable(label), printable(line)).as_bytes());
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + QUIT_TIMEOUT;
        while self.process.read_line(Some(deadline)).is_ok() {}
    }
}
