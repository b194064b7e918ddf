//! `crossroads perft` and `crossroads perftree`, through the real binary.

mod against;
mod counts;
mod deep;
mod suites;

use std::process::Command;

/// A finished run of the program: its exit status, standard output and standard error.
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The standard output of a run that ended with `status` and no complaint.
    #[track_caller]
    fn ended(self, status: i32) -> String {
        assert_eq!(self.err, "", "{}", self.out);
        assert_eq!(self.status, status, "{}", self.out);
        self.out
    }

    #[track_caller]
    fn count(self) -> u64 {
        self.ended(0).trim().parse().unwrap()
    }

    #[track_caller]
    fn json(self, status: i32) -> serde_json::Value {
        serde_json::from_str(&self.ended(status)).unwrap()
    }

    /// Asserts that the run was refused as bad input, with a message that holds `cause`.
    #[track_caller]
    fn assert_refused(self, cause: &str) {
        assert_eq!(self.status, 2, "{}", self.err);
        assert_eq!(self.out, "", "{}", self.err);
        assert!(self.err.contains(cause), "{cause:?} is not in {:?}", self.err);
    }
}

/// The binary with these arguments, quoted as for a shell.
fn crossroads(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    command.args(shlex::split(arguments).unwrap());
    command
}

fn perft(arguments: &str) -> Run {
    Run::of(&mut crossroads(&format!("perft {arguments}")))
}
