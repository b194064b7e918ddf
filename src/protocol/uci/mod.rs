//! UCI, and the [`Dialect`]s USI for shogi and UCCI for xiangqi.
//!
//! ```
//! use crossroads::protocol::uci::{Command, Dialect};
//!
//! let Command::Position(Ok(game)) = Command::parse("position startpos moves d2d4", Dialect::Uci) else {
//!     panic!("the move is legal");
//! };
//! assert_eq!(Dialect::Usi.write_move(game.moves()[0]), "3g3e");
//! ```

mod command;
mod dialect;
mod frontend;
pub mod go;
mod position;
mod print;

pub use command::Command;
pub use dialect::Dialect;
pub(super) use frontend::Uci;
