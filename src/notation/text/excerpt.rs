//! Text made fit for a message: short, on one line and without control codes.

/// `text` with a space for each character that a terminal would obey rather than show.
pub fn printable(text: &str) -> String {
    text.replace(is_command, " ")
}

/// Control codes, and the characters that break a line or reverse its direction.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The start of `text`.
pub fn excerpt(text: &str) -> String {
    shortened(text, 60)
}

/// The start of `text` in quotes, with room for a path.
pub fn quoted(text: &str) -> String {
    format!("'{}'", shortened(text, 200))
}

fn shortened(text: &str, length: usize) -> String {
    let mut characters = text.chars().map(|c| if is_command(c) { ' ' } else { c });
    let start: String = characters.by_ref().take(length).collect();
    if characters.next().is_some() { start + "..." } else { start }
}
