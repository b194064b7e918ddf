//! Asking another engine for its perft counts, with `go perft`.

use std::time::{Duration, Instant};

use anyhow::{Error, anyhow};
use crossroads::perft::Divided;
use crossroads::replies::PerftLine;
use crossroads::rules::{Move, Position};

use super::args::Args;
use crate::arena::engine::{Engine, Launch, Setting};
use crate::terminal::warn;

/// A running engine that is known to answer `go perft`.
pub struct OtherEngine {
    engine: Engine,
    /// How long to wait for each answer.
    pub timeout: Duration,
}

impl OtherEngine {
    /// Starts the engine, sets its options and tries it on a small count.
    pub fn start(command: &str, args: &Args) -> Result<Self, Error> {
        let launch = launch_with_options(command, &args.option);
        let engine = start_engine(&launch)?;
        // An engine that lacks the command may start an endless search, so the trial does not get the full wait.
        let timeout = args.timeout();
        let mut other = Self { engine, timeout: timeout.min(launch.timeouts.ping) };
        other.ask(&Position::default(), &[], 1)?;
        other.timeout = timeout;
        Ok(other)
    }

    /// The engine's counts after `moves` from `root`.
    pub fn ask(&mut self, root: &Position, moves: &[Move], depth: u32) -> Result<Divided, Error> {
        // Most engines take `go perft 0` for a search.
        if depth == 0 {
            return Ok(Divided { lines: Vec::new(), total: 1 });
        }
        let position = position_command(root, moves);
        self.engine.connection.send(&format!("{position}\ngo perft {depth}"));
        let answer = self.read_answer();
        let command = &self.engine.connection.launch.command;
        answer.map_err(|error| {
            let last_words = error.downcast_ref().map(|&failure| self.engine.last_words(failure)).unwrap_or_default();
            anyhow!("{command} {error} after `{position}` and `go perft {depth}`{last_words}")
        })
    }

    fn read_answer(&mut self) -> Result<Divided, Error> {
        let deadline = Instant::now().checked_add(self.timeout);
        let mut lines = Vec::new();
        loop {
            let line = self.engine.connection.read_line(deadline)?;
            match PerftLine::read(&line)? {
                PerftLine::Move { name, nodes } => lines.push((name, nodes)),
                PerftLine::Total(total) => return Ok(Divided { lines, total }),
                PerftLine::Other => {}
            }
        }
    }
}

fn position_command(root: &Position, moves: &[Move]) -> String {
    let mut command = format!("position fen {root}");
    if !moves.is_empty() {
        command += " moves";
    }
    for mv in moves {
        command += &format!(" {mv}");
    }
    command
}

/// How to start `command` with the values of `--option`. Each is `NAME=VALUE`, or just the name of a button.
pub fn launch_with_options(command: &str, options: &[String]) -> Launch {
    let mut launch = Launch::new(command);
    for option in options {
        let (name, value) = option.split_once('=').map_or((option.as_str(), None), |(name, value)| (name, Some(value)));
        let value = value.map(|value| value.trim().into());
        launch.settings.push(Setting { name: name.trim().into(), value, is_optional: false });
    }
    launch
}

/// Starts an engine outside a tournament. It fails if the engine refuses a setting.
pub fn start_engine(launch: &Launch) -> Result<Engine, Error> {
    let command = &launch.command;
    let engine = Engine::start_and_verify(launch, &Default::default()).map_err(|error| anyhow!("{command} {error}"))?;
    for Setting { name, .. } in &launch.settings {
        if engine.description.option(name).is_none() {
            warn(format_args!("{command} does not list the option {name}"));
        }
    }
    Ok(engine)
}
