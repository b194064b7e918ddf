//! The lines that pass between us and an engine, in any protocol.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossroads::replies::refusal;

use super::launch::Launch;
use super::process::{Failure, Process};
use crate::arena::log::Level;
use crate::arena::supervisor::Supervisor;
use crate::terminal::complain;

/// How long an engine has to leave by itself.
const QUIT_TIMEOUT: Duration = Duration::from_millis(300);
const MAX_REFUSALS: usize = 8;

/// The engine is asked to quit on drop, and then killed.
pub struct Connection {
    pub launch: Launch,
    pub process: Process,
    /// The first lines in which the engine has said that it refuses something.
    pub refusals: Vec<String>,
    supervisor: Arc<Supervisor>,
}

impl Connection {
    pub fn open(launch: &Launch, supervisor: &Arc<Supervisor>) -> io::Result<Self> {
        let process = Process::spawn(&mut launch.to_command()?, supervisor)?;
        Ok(Self { launch: launch.clone(), process, refusals: Vec::new(), supervisor: Arc::clone(supervisor) })
    }

    pub fn send(&mut self, lines: &str) {
        self.trace('>', lines);
        self.process.send(lines);
    }

    pub fn read_line(&mut self, deadline: Option<Instant>) -> Result<String, Failure> {
        let line = self.process.read_line(deadline)?;
        self.trace('<', &line);
        if self.refusals.len() < MAX_REFUSALS {
            self.refusals.extend(refusal(&line));
        }
        Ok(line)
    }

    /// Sends `command`, and discards all that the engine says until a line starts with the words of `answer`.
    pub fn exchange(&mut self, command: &str, answer: &str, timeout: Duration) -> Result<(), Failure> {
        self.send(command);
        let deadline = Instant::now().checked_add(timeout);
        loop {
            let line = self.read_line(deadline)?;
            if line.trim().strip_prefix(answer).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric)) {
                return Ok(());
            }
        }
    }

    fn trace(&self, arrow: char, lines: &str) {
        let label = &self.launch.label;
        for line in lines.lines() {
            self.supervisor.log(Level::Engine, format_args!("{arrow}{label}: {line}"));
            if self.launch.trace {
                complain(format_args!("{arrow}{label}: {line}"));
            }
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + QUIT_TIMEOUT;
        while self.process.read_line(Some(deadline)).is_ok() {}
    }
}
