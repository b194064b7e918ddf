//! Reviewing games: a score for every move, and a better line for every bad one.

mod annotate;
mod evaluation;
mod findings;
mod reviewer;

pub use annotate::{annotate, read_annotation};
pub use evaluation::Evaluation;
pub use findings::Mark;
pub use reviewer::Reviewer;
