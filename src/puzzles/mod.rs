//! Puzzles, which are positions where one move wins by force and every other move loses.
//!
//! [`suite()`] lists those that ship with the engine, a [`Prover`] proves what a move leads to, and [`finder`] finds new
//! puzzles in games.
//!
//! ```
//! use crossroads::Game;
//! use crossroads::puzzles::{MOVE_NODES, Prover, suite};
//!
//! let puzzle = suite().next().expect("the suite has puzzles");
//! let game = Game::new(puzzle.position.clone());
//! let (winner, line) = Prover::new(MOVE_NODES).prove_move(&game, puzzle.solution[0]).expect("it is proven");
//! assert_eq!(winner, puzzle.position.side_to_move());
//! assert_eq!(line, puzzle.solution);
//! ```

pub mod finder;
mod prover;
mod puzzle;
mod selection;
mod suite;
#[cfg(test)]
mod tests;
mod theme;

pub use prover::{MOVE_NODES, Prover};
pub use puzzle::Puzzle;
pub use selection::select;
pub use suite::{SUITE, suite};
pub use theme::Theme;
