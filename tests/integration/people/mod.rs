//! Tests of the subcommands that people use by hand, which run the real program. They rely only on proven scores, so
//! a change to the evaluation cannot break them.

mod analyse;
mod help;
mod json;
mod play;
mod puzzles;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// An empty working directory.
struct Folder(TempDir);

/// What one run of the program left behind.
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Runs the program with `input` on its standard input. The folder is also its home directory.
    fn run(&self, args: &[&str], input: &str) -> Run {
        self.run_with(&[], args, input)
    }

    /// The same, with each of these environment variables set to 1.
    fn run_with(&self, variables: &[&str], args: &[&str], input: &str) -> Run {
        self.write("input", input);
        let output = Command::new(env!("CARGO_BIN_EXE_crossroads"))
            .args(args)
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().map(|name| (name, "1")))
            .envs(["HOME", "USERPROFILE"].map(|name| (name, self.path())))
            .current_dir(self.path())
            .stdin(File::open(self.path().join("input")).unwrap())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

/// Asserts that the parts occur in this order, wherever the lines were broken.
#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let joined = text.replace('\n', " ");
    let mut rest = joined.as_str();
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("{part:?} is missing or out of order in:\n{text}");
        };
        rest = after;
    }
}
