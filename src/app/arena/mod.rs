//! Other engines: driving them, refereeing their games, and judging the results.

pub mod adjudication;
pub mod clock;
pub mod driver;
mod fingerprint;
pub mod journal;
pub mod openings;
pub mod player;
pub mod process;
mod referee;
pub mod runner;
pub mod schedule;
mod summary;
pub mod tournament;
