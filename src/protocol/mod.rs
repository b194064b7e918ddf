//! The engine's three dialects, UCI, USI and XBoard: parsing and printing only.

pub mod lines;
mod option;
mod output;
mod session;
mod show;
pub mod uci;
pub mod usi;
mod words;
pub mod xboard;

pub use session::run;

/// The engine's name and version, as hosts show it.
pub const NAME: &str = concat!("Crossroads ", env!("CARGO_PKG_VERSION"));
