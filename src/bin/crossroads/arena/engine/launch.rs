//! How to start another engine, and how to understand it.

use std::env;
use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use crossroads::protocol::option_key;
use crossroads::protocol::uci::Dialect;
use crossroads::replies::BoundPolicy;

use crate::system::shell_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// UCI, or its shogi dialect USI.
    Uci(Dialect),
    /// XBoard's protocol.
    Cecp,
}

impl Default for Protocol {
    fn default() -> Self {
        Self::Uci(Dialect::Uci)
    }
}

/// A value for one of an engine's options.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    /// A button has no value.
    pub value: Option<String>,
    /// It is sent only if the engine lists the option and the value.
    pub is_optional: bool,
}

/// How long an engine may take over answers that need no search.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    pub ping: Duration,
    pub startup: Duration,
    pub new_game: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        const USUAL: Duration = Duration::from_secs(30);
        Self { ping: USUAL, startup: USUAL, new_game: USUAL }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A program, or else a program and its arguments, quoted as for a shell. No shell runs it.
    pub command: String,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    /// A file to which the engine's standard error is appended.
    pub stderr: Option<PathBuf>,
    pub protocol: Protocol,
    /// Lines that are sent before anything else.
    pub greeting: Vec<String>,
    pub settings: Vec<Setting>,
    pub ponder: bool,
    /// The engine is sent `debug on`.
    pub debug: bool,
    /// The engine's scores are White's, whoever is to move.
    pub white_pov: bool,
    pub bound_policy: BoundPolicy,
    pub timeouts: Timeouts,
    /// The engine's name in logs.
    pub label: String,
    /// All traffic is copied to standard error.
    pub trace: bool,
}

impl Launch {
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), label: command.into(), ..Self::default() }
    }

    /// The value that an option is given, in the spelling of either dialect.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.settings.iter().rfind(|setting| option_key(&setting.name) == option_key(name))?.value.as_deref()
    }

    pub fn dir(&self) -> &Path {
        self.dir.as_deref().unwrap_or(Path::new("."))
    }

    /// The program's name, and all its arguments.
    pub fn command_line(&self) -> (String, Vec<String>) {
        let has_arguments = self.command.contains(' ') && find_program(self.dir(), &self.command).is_none();
        let words = shell_words(&self.command).filter(|_| has_arguments).unwrap_or_default();
        match words.split_first() {
            Some((program, args)) => (program.clone(), [args, &self.args].concat()),
            None => (self.command.clone(), self.args.clone()),
        }
    }

    /// The file that is run: the one in the engine's folder, or else the first on the `PATH`.
    pub fn program_file(&self) -> Option<PathBuf> {
        let (program, _) = self.command_line();
        let on_path = || env::split_paths(&env::var_os("PATH")?).find_map(|folder| find_program(&folder, &program));
        find_program(self.dir(), &program).or_else(on_path)
    }

    pub(super) fn to_command(&self) -> io::Result<Command> {
        if !self.dir().is_dir() {
            return Err(io::Error::other(format!("{} is not a directory", self.dir().display())));
        }
        let (program, args) = self.command_line();
        // Systems disagree on which directory a relative program is sought in.
        let mut command = match find_program(self.dir(), &program) {
            Some(file) => Command::new(path::absolute(file)?),
            None => Command::new(program),
        };
        let stderr = match &self.stderr {
            Some(path) => File::options().create(true).append(true).open(path)?.into(),
            None => Stdio::piped(),
        };
        command.args(args).current_dir(self.dir()).stderr(stderr);
        Ok(command)
    }
}

/// On Windows, `name` may be `name.exe`.
fn find_program(folder: &Path, name: &str) -> Option<PathBuf> {
    let files = [env::consts::EXE_SUFFIX, ""].map(|suffix| folder.join(format!("{name}{suffix}")));
    files.into_iter().find(|file| file.is_file())
}
