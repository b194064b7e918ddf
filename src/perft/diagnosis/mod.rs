//! Naming the rules that another move generator gets wrong.
//!
//! A [`Diagnosis`] follows a wrong count down to the wrong moves, shrinks the position around each of them, and reads
//! the broken rule from what is left. It then groups the mistakes, so that each cause is told once. A [`Survey`] does
//! this for whole suites, shallow counts first.

mod cause;
mod examine;
mod extra;
mod generator;
mod line;
mod making;
mod missing;
mod shrink;
mod survey;
mod symptom;

pub use examine::{Diagnosis, Mistake, Verdict};
pub use generator::{Generator, NoAnswer};
pub use survey::{Check, Failure, Survey};
