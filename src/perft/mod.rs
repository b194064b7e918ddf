//! Counting the legal move sequences of a given length.

mod kernel;
mod tree;

pub use tree::{Error, divide, perft};
