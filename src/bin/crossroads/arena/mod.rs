//! Other engines: driving them, refereeing their games, and judging the results.

pub mod adjudication;
pub mod cecp;
pub mod checks;
pub mod clock;
pub mod driver;
mod fingerprint;
pub mod journal;
pub mod knockout;
mod launch;
pub mod like;
pub mod log;
pub mod openings;
pub mod player;
pub mod process;
pub mod referee;
pub mod reply;
pub mod runner;
pub mod schedule;
mod shuffle;
pub mod sinks;
pub mod tournament;
