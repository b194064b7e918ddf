//! What all the threads and engines of one run share: its log, its warnings and its cancellation.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossroads::notation::text::printable;

use super::log::{Level, Log};
use crate::system::{ProcessGuard, on_interrupt};
use crate::terminal;

/// How often a thread that waits looks whether the run is cancelled.
pub const CANCEL_CHECK: Duration = Duration::from_millis(50);

/// What becomes of a run's warnings.
#[derive(Clone, Copy, Default)]
pub struct Warnings {
    /// The first one cancels the run.
    pub are_fatal: bool,
    /// Those that are meant for scripts go to standard output, not to standard error.
    pub go_to_output: bool,
}

#[derive(Default)]
pub struct Supervisor {
    log: Option<Mutex<Log>>,
    warnings: Warnings,
    has_log_failed: AtomicBool,
    has_warned: AtomicBool,
    is_cancelled: AtomicBool,
    spawning: Mutex<()>,
}

impl Supervisor {
    pub fn new(log: Option<Log>, warnings: Warnings) -> Arc<Self> {
        Arc::new(Self { log: log.map(Mutex::new), warnings, ..Self::default() })
    }

    /// Makes every read from an engine fail from now on, so that all games end without a result.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Waits for so long, or until the run is cancelled.
    pub fn pause(&self, time: Duration) {
        let start = Instant::now();
        while let Some(left) = time.checked_sub(start.elapsed())
            && !self.is_cancelled()
        {
            thread::sleep(left.min(CANCEL_CHECK));
        }
    }

    /// Lets Ctrl-C and `kill` cancel the run.
    pub fn cancel_on_interrupt(self: &Arc<Self>) -> Result<(), ctrlc::Error> {
        // The handler is never dropped, and must not keep the log from being closed.
        let supervisor = Arc::downgrade(self);
        on_interrupt(move || {
            if let Some(supervisor) = supervisor.upgrade() {
                supervisor.cancel();
            }
        })
    }

    /// Starts one process at a time. macOS marks a pipe as private only after creating it, so a process that starts in
    /// between would inherit the pipe and keep it open.
    pub fn spawn(&self, command: &mut Command) -> io::Result<(Child, ProcessGuard)> {
        let _lock = self.spawning.lock().unwrap_or_else(PoisonError::into_inner);
        ProcessGuard::spawn(command)
    }

    pub fn log(&self, level: Level, message: impl Display) {
        let Some(log) = &self.log else { return };
        let written = log.lock().unwrap_or_else(PoisonError::into_inner).write(level, message);
        if let Err(error) = written
            && !self.has_log_failed.swap(true, Ordering::Relaxed)
        {
            terminal::warn(format_args!("the log is incomplete: {error}"));
        }
    }

    pub fn warn(&self, message: impl Display) {
        terminal::warn(&message);
        self.note_warning(message);
    }

    /// Warns in the form that fishtest looks for.
    pub fn warn_for_scripts(&self, message: impl Display) {
        let text = format!("Warning; {message}");
        if self.warnings.go_to_output {
            let lines: String = text.lines().map(|line| printable(line) + "\n").collect();
            let _ = io::stdout().write_all(lines.as_bytes());
        } else {
            terminal::complain(text);
        }
        self.note_warning(message);
    }

    /// Whether a warning has cancelled the run.
    pub fn has_fatal_warning(&self) -> bool {
        self.warnings.are_fatal && self.has_warned.load(Ordering::Relaxed)
    }

    fn note_warning(&self, message: impl Display) {
        self.log(Level::Warn, message);
        self.has_warned.store(true, Ordering::Relaxed);
        if self.warnings.are_fatal {
            self.cancel();
        }
    }
}
