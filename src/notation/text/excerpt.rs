//! Text made fit for a message: short, on one line and without control codes.

/// The start of `text`.
pub fn excerpt(text: &str) -> String {
    shortened(text, 60)
}

/// The start of `text` in quotes, with room for a path.
pub fn quoted(text: &str) -> String {
    format!("'{}'", shortened(text, 200))
}

fn shortened(text: &str, length: usize) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(length).collect();
    if characters.next().is_some() { start + "..." } else { start }
}
