//! Other engines: driving them, refereeing their games, and running tournaments of them.
//!
//! Everything here goes by plain settings. What a flag means, and to which match runner, is for `commands` to say.

pub mod clock;
pub mod engine;
pub mod journal;
pub mod log;
pub mod observer;
pub mod openings;
pub mod pairings;
pub mod player;
pub mod progress;
pub mod referee;
pub mod run;
pub mod shuffle;
pub mod sinks;
pub mod supervisor;
pub mod tournament;
mod worker;
