//! The run's warnings, and its `-log` file. Every thread and engine of a run shares them.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crossroads::notation::text::printable;

use super::process;
use crate::terminal;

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
    /// The least that is written, traffic aside.
    pub level: Level,
    pub has_traffic: bool,
}

static LOG: Mutex<Option<Log>> = Mutex::new(None);
static IS_STRICT: AtomicBool = AtomicBool::new(false);
static WARNS_ON_OUTPUT: AtomicBool = AtomicBool::new(false);
static HAS_WARNED: AtomicBool = AtomicBool::new(false);

fn log() -> MutexGuard<'static, Option<Log>> {
    LOG.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Replaces the log, and closes the one before.
pub fn set(new: Option<Log>) {
    *log() = new;
}

/// Makes any warning from now on end the run.
pub fn be_strict() {
    IS_STRICT.store(true, Ordering::Relaxed);
}

/// Sends the warnings of fastchess to standard output, as it does.
pub fn warn_on_output() {
    WARNS_ON_OUTPUT.store(true, Ordering::Relaxed);
}

pub fn has_failed_strictly() -> bool {
    HAS_WARNED.load(Ordering::Relaxed)
}

pub fn write(level: Level, message: impl Display) {
    let is_wanted = |log: &&mut Log| if level == Level::Engine { log.has_traffic } else { level >= log.level };
    let mut log = log();
    let Some(Log { file, .. }) = log.as_mut().filter(is_wanted) else { return };
    let now = humantime::format_rfc3339_millis(SystemTime::now().max(SystemTime::UNIX_EPOCH));
    let lines: String =
        message.to_string().lines().map(|line| format!("{now} [{level:?}] {}\n", printable(line))).collect();
    if let Err(error) = file.write_all(lines.as_bytes()) {
        terminal::warn(format_args!("the log ends here: {error}"));
        *log = None;
    }
}

pub fn warn(message: impl Display) {
    terminal::warn(&message);
    note_warning(message);
}

/// A warning in the form by which fishtest knows that of fastchess.
pub fn warn_as_fastchess(message: impl Display) {
    let text = format!("Warning; {message}");
    if WARNS_ON_OUTPUT.load(Ordering::Relaxed) {
        let _ = io::stdout().write_all(text.lines().map(|line| printable(line) + "\n").collect::<String>().as_bytes());
    } else {
        terminal::complain(text);
    }
    note_warning(message);
}

fn note_warning(message: impl Display) {
    write(Level::Warn, message);
    if IS_STRICT.load(Ordering::Relaxed) {
        HAS_WARNED.store(true, Ordering::Relaxed);
        process::interrupt_all();
    }
}
