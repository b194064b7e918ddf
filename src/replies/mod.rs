//! Readers of what another engine says, in UCI, USI or XBoard.
//!
//! They only take text apart. Starting the engine and talking to it is left to the caller.

mod features;
mod info;
mod option;
mod perft_line;
mod pv;
mod refusal;
mod reply;

pub use features::{Feature, features};
pub use info::{Figures, Info};
pub use option::EngineOption;
pub use perft_line::{PerftLine, PerftLineError};
pub use pv::fault_of_pv;
pub use refusal::refusal;
pub use reply::{BoundPolicy, Reply};
