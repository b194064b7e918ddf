//! Counting the legal move sequences of a given length.

mod count;

pub use count::perft;
