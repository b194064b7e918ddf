//! Looking ahead: a parallel alpha-beta search.
//!
//! [`Searcher`] runs one `Worker` on each thread. A worker deepens step by step (`deepening`), searches the moves of
//! the position itself (`root`), then recurses through `node` down to `quiescence`.

mod bench;
mod cache;
mod correction;
mod deepening;
mod exchange;
#[cfg(feature = "train")]
mod glance;
mod history;
mod learning;
mod limits;
mod node;
mod path;
mod picker;
mod pruning;
mod quiescence;
mod report;
mod root;
mod searcher;
mod settings;
mod signals;
mod skill;
mod table;
#[cfg(test)]
mod tests;
mod time;
mod value;
mod worker;

pub use bench::{BENCH_DEPTH, bench};
pub use limits::{Clock, Limits};
pub use report::{Line, Report};
pub use searcher::Searcher;
pub use settings::Settings;
pub use signals::Signals;
pub use skill::Skill;
pub use table::AllocationError;
