//! Counting the legal move sequences of a given length, and checking other counts against ours.

mod cache;
mod compare;
mod counter;
mod error;
mod kernel;
mod parts;
mod stats;
pub mod suite;

pub use cache::PerftCache;
pub use compare::{Difference, Divided, Fault, first_difference};
pub use counter::{Counter, divide, divide_until, perft};
pub use error::{Error, add, check_depth};
pub use parts::{Part, split};
pub use stats::{Stats, stats};
