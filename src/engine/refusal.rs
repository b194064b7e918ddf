use std::fmt;

/// Why an input was not accepted: one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

/// A host's text made fit for a message: quoted, short, and without control characters.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 200;
    let shown: String = text.chars().take(MAX_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("'{shown}{}'", if text.chars().nth(MAX_CHARS).is_some() { "..." } else { "" })
}
