//! The opening tree: positions with their best moves by deep search, and the scores backed up from the lines below.

mod text;
mod tree;

pub use text::ParseTreeError;
pub use tree::{OpeningMove, OpeningTree, Searched, merit};
