//! The unit of evaluation.

/// A score in the evaluation's own units. It is converted to centipawns before it is shown.
pub type Value = i32;

/// No static evaluation is larger than this, so none can be mistaken for a proven win or loss.
pub(crate) const MAX_EVAL: Value = 10_000;
