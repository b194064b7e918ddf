//! The move generator under test.

use crate::perft::{Divided, Error};
use crate::rules::{Move, Position};

/// Another move generator, which is asked for counts.
pub trait Generator {
    /// Its answer to `go perft depth` in the position after `moves` from `root`. The depth is at least 1.
    fn divide(&mut self, root: &Position, moves: &[Move], depth: u32) -> Result<Divided, NoAnswer>;
}

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
pub enum NoAnswer {
    /// The generator crashed or refused, as this message says. It can be asked again.
    #[error("{0}")]
    Failed(String),
    /// The generator hangs or cannot be restarted, as this message says. It cannot be asked again.
    #[error("{0}")]
    Lost(String),
    /// The time for the whole check is over.
    #[error("the time is up")]
    OutOfTime,
    /// Our own count failed.
    #[error(transparent)]
    Count(#[from] Error),
}
