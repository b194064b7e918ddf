//! Perft: counting the legal move sequences of a given length, and checking other counts against ours.
//!
//! [`perft`] and [`divide`] count on the calling thread. A [`Counter`] adds threads and a [`PerftCache`], and [`split`]
//! cuts a deep count into parts. [`first_difference`] finds where another move generator goes wrong,
//! [`diagnosis`] names the rule that it breaks, and [`suite`] reads files of known counts.

mod cache;
mod checkpoint;
mod compare;
mod counter;
pub mod diagnosis;
mod error;
mod kernel;
mod parts;
mod stats;
pub mod suite;

pub use cache::PerftCache;
pub use checkpoint::{Checkpoint, CheckpointError};
pub use compare::{Comparison, Difference, Divided, Fault, first_difference};
pub(crate) use counter::divide_until;
pub use counter::{Counter, divide, perft};
pub use error::{Error, add, check_depth};
pub use parts::{Part, SplitError, split};
pub use stats::{Stats, stats};
