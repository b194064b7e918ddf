//! The engine's insides, for benchmarks, fuzz targets and the WebAssembly crate. Nothing here is stable.

pub use crate::eval::classical::evaluate as evaluate_classically;
pub use crate::eval::nnue::{Accumulators, Network};

/// The line reader and the parsers.
pub mod protocol {
    pub use crate::notation::usi;
    pub use crate::protocol::{Polls, Threadless, lines, uci, xboard};
}
