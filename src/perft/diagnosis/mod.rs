//! Naming the rules that another move generator gets wrong.
//!
//! A [`Diagnosis`] works in four steps:
//!
//! 1. It follows a wrong count down the tree to a move that is missing or extra, which is called a *symptom*.
//! 2. It *shrinks* the position: it takes pieces away for as long as the symptom stays.
//! 3. It finds the *cause*, a rule and a kind of piece, from what is left. `extra` does so for an illegal move,
//!    `missing` for a legal one, and `making` for a move that leads to a wrong position. The result is a [`Mistake`].
//! 4. It drops the mistakes that repeat a cause or follow from another, so that each cause is reported once.
//!
//! A [`Survey`] does this for whole suites, shallow counts first.

mod cause;
mod examine;
mod extra;
mod generator;
mod line;
mod making;
mod missing;
mod mistake;
mod shrink;
mod survey;
mod symptom;

pub use examine::{Diagnosis, Verdict};
pub use generator::{Generator, NoAnswer};
pub use mistake::Mistake;
pub use survey::{Check, Failure, Survey};
