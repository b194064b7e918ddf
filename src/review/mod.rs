//! Reviewing games: a score for every move, and a better line for every bad one.

mod annotate;
mod evaluation;
mod findings;
mod reviewer;

pub use annotate::{annotate, prose};
pub use findings::{Mark, Review};
pub use reviewer::Reviewer;
