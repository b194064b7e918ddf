//! The engine as hosts drive it: its options and its work, under three dialects that only parse and print.

mod engine;
mod frontend;
pub mod lines;
mod option;
mod output;
mod session;
mod show;
mod threadless;
pub mod uci;
mod words;
pub mod xboard;

pub use option::option_key;
pub use session::run;
pub use show::NAME;
pub use threadless::{Polls, Threadless};
