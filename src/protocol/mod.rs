//! The engine as a *host* drives it: a GUI, a match runner or a script that speaks UCI, USI, UCCI or XBoard's protocol.
//!
//! [`run`] holds a whole conversation on a pair of streams, and [`Threadless`] does so where there are no threads.
//! [`uci`] and [`xboard`] offer the parsers alone.
//!
//! ```
//! use std::io;
//!
//! let commands = "position startpos moves d2d4\ngo depth 3\n";
//! crossroads::protocol::run("uci", commands.as_bytes(), io::stdout())?;
//! # Ok::<(), io::Error>(())
//! ```

mod engine;
mod frontend;
pub mod lines;
mod options;
mod output;
mod refusal;
mod session;
mod show;
mod threadless;
pub mod uci;
mod words;
pub mod xboard;

pub use engine::Request;
pub use options::{Setting, option_key};
pub use refusal::Refusal;
pub use session::run;
pub use show::NAME;
pub use threadless::{Polls, Threadless};
pub use words::Words;
