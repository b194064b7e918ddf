//! Which lines of a file hold positions.

use std::io;

use super::words::Words;
use crate::notation::shape;
use crate::notation::text::{Line, Lines};

/// The lines of a file that should hold positions: all except a title, blank lines and comments.
pub fn records(mut lines: Lines) -> impl Iterator<Item = io::Result<Line>> {
    let title_lines = skip_preamble(&mut lines, |_| false);
    content(lines.skip(title_lines))
}

/// Skips the blank lines and comments at the start of a file. Returns how many of the lines after them are a title,
/// which may be none. A line that `is_record` accepts is never part of the title.
pub(in crate::notation) fn skip_preamble(lines: &mut Lines, is_record: impl Fn(&str) -> bool) -> usize {
    while lines.peek(0).is_some_and(|line| !has_content(&line.text)) {
        lines.next();
    }
    for ahead in 0..shape::MAX_TITLE_LINES {
        let Some(Line { text, .. }) = lines.peek(ahead) else { break };
        if has_content(text) && (is_record(text) || !shape::is_title(text)) {
            return ahead;
        }
    }
    0
}

/// Leaves out blank lines and comments, and keeps errors.
pub(in crate::notation) fn content(
    lines: impl Iterator<Item = io::Result<Line>>,
) -> impl Iterator<Item = io::Result<Line>> {
    lines.filter(|line| match line {
        Ok(line) => has_content(&line.text),
        Err(_) => true,
    })
}

/// Whether a line is neither blank, nor a comment, nor a rule such as `-----`.
pub(in crate::notation) fn has_content(line: &str) -> bool {
    let is_comment = line.trim_start().starts_with([';', '%']);
    !is_comment && !shape::is_decoration(line) && Words::new(line).next().is_some()
}
