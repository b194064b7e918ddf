//! What the commands show at the terminal: messages, progress bars and tables.

mod table;

use std::fmt::Display;
use std::io::{self, Write};

use crossroads::notation::text::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use self::table::table;

/// Writes a message to standard error. It may quote names and files, so control codes are kept from the terminal.
pub fn complain(message: impl Display) {
    let text: String = message.to_string().lines().map(|line| printable(line) + "\n").collect();
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes a warning to standard error.
pub fn warn(message: impl Display) {
    complain(format_args!("warning: {message}"));
}

/// A progress bar on standard error. It is drawn only at a terminal, and erased when it is dropped.
pub fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    bar.with_message(unit.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// A running count in the place of a progress bar, for work of unknown length.
pub fn progress_count(unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{human_pos} {msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_message(unit.to_owned()).with_finish(ProgressFinish::AndClear)
}
