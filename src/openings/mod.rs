//! Openings: the tree of the best lines that the engine plays from, and balanced openings for matches.
//!
//! An [`OpeningTree`] holds positions with their best moves by deep search, and backs the scores up from the ends of
//! its lines. [`growth`] chooses where to extend it, and [`balanced`] makes random openings. The search plays from the
//! tree and so depends on this module, which therefore leaves all searching to its caller.

pub mod balanced;
pub mod growth;
mod text;
mod tree;

pub use text::ParseTreeError;
pub use tree::{OpeningMove, OpeningTree, ScoredMove, SearchedPosition};
