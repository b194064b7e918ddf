//! The subcommands for people, run as they run them. Nothing here depends on a score that is not proven.

mod analyse;
mod help;
mod play;
mod puzzles;

use std::fs::{self, File};
use std::process::Command;

use tempfile::TempDir;

/// An empty working directory.
struct Folder(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, args: &[&str], input: &str) -> Run {
        self.run_with(&[], args, input)
    }

    fn run_with(&self, variables: &[&str], args: &[&str], input: &str) -> Run {
        self.write("input", input);
        let output = Command::new(env!("CARGO_BIN_EXE_crossroads"))
            .args(args)
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().map(|name| (name, "1")))
            .envs(["HOME", "USERPROFILE"].map(|name| (name, self.0.path())))
            .current_dir(self.0.path())
            .stdin(File::open(self.0.path().join("input")).unwrap())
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
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing or out of order in:\n{text}")).1;
    }
}
