//! The unit of evaluation.

/// A score in the evaluation's own units. [`centipawns`](super::wdl::centipawns) converts it for showing.
pub type Value = i32;

/// No static evaluation goes past this, which keeps it apart from proven results.
pub const MAX_EVAL: Value = 10_000;
