//! The engine as hosts drive it: its options and its work, under three dialects that only parse and print.

// The fuzz targets reach the parsers through `internals`, which does not make them an interface.
#![cfg_attr(feature = "internals", allow(missing_docs))]

mod engine;
mod frontend;
pub mod lines;
mod option;
mod output;
mod session;
mod show;
#[cfg(feature = "internals")]
mod threadless;
pub mod uci;
mod words;
pub mod xboard;

pub use option::option_key;
pub use session::run;
pub use show::NAME;
#[cfg(feature = "internals")]
pub use threadless::{Polls, Threadless};
