//! Other engines: driving them, refereeing their games, and judging the results.

pub mod driver;
mod leash;
pub mod process;
