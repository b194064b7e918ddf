//! The engine's three dialects, UCI, USI and XBoard: parsing and printing only.

// The fuzz targets reach the parsers through `internals`, which does not make them an interface.
#![cfg_attr(feature = "internals", allow(missing_docs))]

pub mod lines;
mod option;
mod output;
mod session;
mod show;
pub mod uci;
pub mod usi;
mod words;
pub mod xboard;

pub use option::option_key;
pub use session::run;

/// The engine's name and version, as hosts show it.
pub const NAME: &str = concat!("Crossroads ", env!("CARGO_PKG_VERSION"));
