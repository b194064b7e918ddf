//! How to start another engine.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use crossroads::protocol::option_key;
use crossroads::protocol::uci::Dialect;

use super::process::Process;
use crate::system::shell_words;

#[derive(Clone, Debug)]
pub struct Launch {
    /// A program, or else a program and its arguments, quoted as for a shell. No shell runs it.
    pub command: String,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    /// A file to which the engine's standard error is appended.
    pub stderr: Option<PathBuf>,
    pub dialect: Dialect,
    /// The engine speaks XBoard's protocol, and the dialect only spells its moves.
    pub is_xboard: bool,
    /// Lines that are sent before anything else.
    pub greeting: Vec<String>,
    pub ponder: bool,
    /// The engine is sent `debug on`.
    pub debug: bool,
    /// Names and values. A button has no value.
    pub options: Vec<(String, Option<String>)>,
    /// How long the engine may take over an answer that needs no search.
    pub timeout: Duration,
    /// These replace it for the handshake and for a new game.
    pub startup_timeout: Option<Duration>,
    pub new_game_timeout: Option<Duration>,
    /// The engine's name in logs.
    pub label: String,
    /// Copies all traffic to standard error.
    pub trace: bool,
}

impl Launch {
    pub fn new(command: impl Into<String>) -> Self {
        let command = command.into();
        Self {
            label: command.clone(),
            command,
            args: Vec::new(),
            dir: None,
            stderr: None,
            dialect: Dialect::Uci,
            is_xboard: false,
            greeting: Vec::new(),
            ponder: false,
            debug: false,
            options: Vec::new(),
            timeout: Duration::from_secs(30),
            startup_timeout: None,
            new_game_timeout: None,
            trace: false,
        }
    }

    pub fn start_timeout(&self) -> Duration {
        self.startup_timeout.unwrap_or(self.timeout)
    }

    /// The value that an option is given, in the spelling of either dialect.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| option_key(given) == option_key(name))?.1.as_deref()
    }

    pub(super) fn spawn(&self) -> io::Result<Process> {
        let dir = self.dir.as_deref().unwrap_or(Path::new("."));
        if !dir.is_dir() {
            return Err(io::Error::other(format!("{} is not a directory", dir.display())));
        }
        // Systems disagree on which directory a relative program is sought in. On Windows, `name` is `name.exe`.
        let local = |name: &str| {
            [EXE_SUFFIX, ""].into_iter().map(|end| dir.join([name, end].concat())).find(|path| path.is_file())
        };
        let is_whole = local(&self.command).is_some() || !self.command.contains(' ');
        let words = if is_whole { None } else { shell_words(&self.command) };
        let (program, args) = words.as_deref().and_then(<[_]>::split_first).unwrap_or((&self.command, &[]));
        let mut command = Command::new(local(program).map_or_else(|| Ok(program.into()), path::absolute)?);
        let stderr = self.stderr.as_ref().map(|path| File::options().create(true).append(true).open(path));
        command.args(args).args(&self.args).current_dir(dir);
        Process::spawn(command.stderr(stderr.transpose()?.map_or_else(Stdio::piped, Stdio::from)))
    }
}
