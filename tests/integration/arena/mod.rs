//! `crossroads match` and `crossroads report`, run as a user runs them.

#[cfg(unix)]
mod faults;
mod files;
mod flags;
mod likeness;
#[cfg(unix)]
mod manual;
mod matches;
#[cfg(unix)]
mod refusals;
mod repeats;
mod reports;
mod resuming;
mod scripts;
mod solve;

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

const BINARY: &str = env!("CARGO_BIN_EXE_crossroads");

/// The moves that are marked as the book's, for each game of a PGN text.
fn book_moves(pgn: &str) -> Vec<String> {
    let moves_of = |game: &str| {
        let words: Vec<_> = game.split_whitespace().collect();
        words.windows(2).filter(|pair| pair[1].starts_with("{book")).map(|pair| pair[0]).collect::<Vec<_>>().join(" ")
    };
    pgn.split("[Event ").skip(1).map(moves_of).collect()
}

/// A scratch directory in which commands run.
struct Desk(tempfile::TempDir);

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into()
    }

    /// `line` is split as by a shell, and `US` in it stands for our own engine, which is also on the `PATH`.
    fn command(&self, line: &str) -> Command {
        let words =
            shlex::split(line).unwrap().into_iter().map(|word| word.replace("cmd=US", &format!("cmd={BINARY}")));
        let mut command = Command::new(BINARY);
        let folders = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let path = env::join_paths([vec![Path::new(BINARY).parent().unwrap().to_owned()], folders].concat()).unwrap();
        command.args(words).current_dir(self.0.path()).env("PATH", path).stdin(Stdio::null());
        command
    }

    fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    /// Runs a command that must succeed, and returns its report without the lines about single games.
    fn report(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, Some(0), "{line}\n{}", run.err);
        run.out.lines().filter(|line| !line.starts_with("Finished game")).collect::<Vec<_>>().join("\n").trim().into()
    }

    /// The values of one tag in a PGN file.
    fn tags(&self, file: &str, name: &str) -> Vec<String> {
        let prefix = format!("[{name} \"");
        self.read(file)
            .lines()
            .filter_map(|line| Some(line.strip_prefix(&prefix)?.strip_suffix("\"]")?.into()))
            .collect()
    }

    fn game_numbers(&self, file: &str) -> Vec<u32> {
        let mut numbers: Vec<u32> = self.tags(file, "GameNumber").iter().map(|text| text.parse().unwrap()).collect();
        numbers.sort_unstable();
        numbers
    }
}
