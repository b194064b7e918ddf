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
