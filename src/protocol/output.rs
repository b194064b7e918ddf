//! What the engine says, and the debug log of both directions.

use std::fmt::{Display, Write as _};
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use super::refusal::Refusal;
use crate::notation::text::quoted;

/// Collects one reply, so that it leaves in one write and only [`Output::flush`] can fail.
pub struct Output {
    sink: Box<dyn Write>,
    pending: String,
    log: Option<File>,
    log_error: Option<Refusal>,
}

impl Output {
    pub fn new(sink: impl Write + 'static) -> Self {
        Self { sink: Box::new(sink), pending: String::new(), log: None, log_error: None }
    }

    /// Adds a line to the reply.
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.pending, "{text}").expect("writing to memory cannot fail");
    }

    /// Sends the reply to the host and to the log.
    pub fn flush(&mut self) -> io::Result<()> {
        let text = std::mem::take(&mut self.pending);
        if self.log.is_some() {
            for line in text.lines() {
                self.record("<<", line);
            }
        }
        self.sink.write_all(text.as_bytes())?;
        self.sink.flush()
    }

    /// Starts appending to the log at `path`, or ends the log. The old log stays if the new one cannot be opened.
    pub fn set_log(&mut self, path: Option<&Path>) -> Result<(), Refusal> {
        self.log = match path {
            Some(path) => Some(open_log(path)?),
            None => None,
        };
        Ok(())
    }

    pub fn record_input(&mut self, line: &str) {
        self.record(">>", line);
    }

    /// Returns the error that has just closed the log, if any. It is not fatal, as a full disk must not end a game.
    pub fn take_log_error(&mut self) -> Option<Refusal> {
        self.log_error.take()
    }

    fn record(&mut self, direction: &str, line: &str) {
        if let Some(log) = &mut self.log
            && let Err(error) = log.write_all(format!("{direction} {line}\n").as_bytes())
        {
            self.log = None;
            self.log_error = Some(Refusal::new(format_args!("cannot write Debug Log File, so it is closed: {error}")));
        }
    }
}

fn open_log(path: &Path) -> Result<File, Refusal> {
    let file = OpenOptions::new().create(true).append(true).open(path);
    file.map_err(|error| {
        Refusal::new(format_args!("cannot open Debug Log File {}: {error}", quoted(&path.to_string_lossy())))
    })
}
