//! An efficiently updated neural network.
//!
//! Each side's view of the pieces feeds the same hidden layer, whose sums change by a few rows a move. The mover's view
//! also gets the position's tactical features. The two views, mover first, pass through a squared clipped ReLU into one output,
//! chosen by the kings' ranks. All of it is integer arithmetic, so every instruction set gives the same score.

mod accumulator;
pub mod features;
pub mod layers;
pub mod network;
mod pressure;
pub mod tactics;
pub mod weights;

pub use accumulator::Accumulators;
pub use network::{Network, NetworkError};
