//! The error that a host is told of when its input is not accepted.

use std::fmt;

use crate::notation::text::quoted;
use crate::tablebase::TablebaseError;

/// Why an input was not accepted: one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl From<TablebaseError> for Refusal {
    fn from(error: TablebaseError) -> Self {
        Self(format!("TablebasePath {}: {}", quoted(&error.path().to_string_lossy()), error.cause()))
    }
}
