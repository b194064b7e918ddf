//! A run's `-log` file.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::SystemTime;

use crossroads::notation::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// What is said to an engine and by it.
    Engine,
    Info,
    Warn,
    Error,
}

pub struct Log {
    pub file: Box<dyn Write + Send>,
    /// The lowest level that is written, apart from the engines' traffic.
    pub level: Level,
    pub has_traffic: bool,
}

impl Log {
    pub fn write(&mut self, level: Level, message: impl Display) -> io::Result<()> {
        let is_wanted = if level == Level::Engine { self.has_traffic } else { level >= self.level };
        if !is_wanted {
            return Ok(());
        }
        let now = timestamp();
        let text = message.to_string();
        let lines: String = text.lines().map(|line| format!("{now} [{level:?}] {}\n", printable(line))).collect();
        self.file.write_all(lines.as_bytes())
    }
}

/// The time in UTC, as in `2026-12-26T09:30:00.000Z`.
pub fn timestamp() -> String {
    humantime::format_rfc3339_millis(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string()
}
