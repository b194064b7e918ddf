//! Text made fit for a message: short, on one line and without control codes.

const EXCERPT_CHARS: usize = 60;
/// Enough for a file's path.
const QUOTED_CHARS: usize = 200;

/// `text` with a space for each character that a terminal would obey rather than show.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ")
}

/// The start of `text`, made [`printable`]. Three dots show that there was more.
pub fn excerpt(text: &str) -> String {
    shortened(text, EXCERPT_CHARS)
}

/// A longer [`excerpt`], in single quotes.
pub fn quoted(text: &str) -> String {
    format!("'{}'", shortened(text, QUOTED_CHARS))
}

/// Control codes, and the characters that break a line or reverse its direction.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}
