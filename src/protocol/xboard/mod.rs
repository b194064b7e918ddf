//! XBoard's protocol (CECP), version 2. Unlike in UCI, the engine keeps the game and decides when to think.
//!
//! ```
//! use crossroads::protocol::xboard::Command;
//!
//! assert!(matches!(Command::parse("usermove d2d4"), Command::Move("d2d4")));
//! ```

mod clock;
mod command;
mod frontend;
mod print;

pub use clock::TimeControl;
pub use command::Command;
pub(super) use frontend::XBoard;
