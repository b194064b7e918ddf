//! Messages, progress bars and tables.

use std::fmt::Display;
use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crossroads::notation::text::printable;

/// Writes to standard error. Messages quote names and files, in which no control code may reach the terminal.
pub fn complain(message: impl Display) {
    let text: String = message.to_string().lines().map(|line| printable(line) + "\n").collect();
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn warn(message: impl Display) {
    complain(format_args!("warning: {message}"));
}

/// A bar on standard error, drawn only at a terminal and gone when dropped.
pub fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    bar.with_message(unit.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// The same for work of unknown length.
pub fn progress_count(unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{human_pos} {msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_message(unit.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// Rows of figures in columns. Those in `text_columns` are set to the left. There is no final newline.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>, text_columns: &[usize]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if text_columns.contains(&index) {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt()
}
