//! NNUE, an efficiently updated neural network.
//!
//! Each side has an accumulator: the sums of the hidden layer for the pieces as that side sees them. A move changes it
//! by a few rows of weights. Some units of the side to move also get the position's tactical features, which are added
//! afresh for each evaluation. Both accumulators then pass through a squared clipped ReLU into one of several outputs,
//! which the kings' ranks choose. All of it is integer arithmetic, so every instruction set gives the same score.

mod accumulator;
pub(crate) mod features;
pub(crate) mod layers;
pub(crate) mod network;
pub(crate) mod pressure;
pub(crate) mod shape;
pub(crate) mod tactics;
pub(crate) mod weights;

pub(crate) use accumulator::AccumulatorBuffer;
pub use accumulator::Accumulators;
pub use network::{Network, NetworkError};
pub use shape::{MAX_HIDDEN, Shape, is_valid_width};
