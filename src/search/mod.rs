//! Looking ahead: a parallel alpha-beta search.
//!
//! [`Searcher`] runs iterative deepening (`deepening`) on each thread. That searches the moves of the position itself
//! (`root`) with a `Worker`, which recurses through `alphabeta` down to `quiescence`. The worker owns a `Stack`, an
//! `Evaluator` and a `Monitor`, and borrows its thread's `Histories` and the shared `Table`.

mod alphabeta;
mod bench;
mod book;
mod correction;
mod deepening;
mod endgames;
mod evaluator;
mod finding;
mod helpers;
mod history;
mod lag;
mod limits;
mod monitor;
mod node;
mod picker;
mod proof;
mod pruning;
mod quiescence;
mod report;
mod root;
mod searcher;
mod see;
mod settings;
mod signals;
mod skill;
mod stack;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod time;
mod tunables;
mod update;
mod value;
mod worker;

pub use bench::{BENCH_DEPTH, bench};
pub use limits::{Clock, Limits};
pub use report::{Bound, Line, Report};
pub use searcher::Searcher;
pub use settings::Settings;
pub use signals::Signals;
pub use skill::Skill;
pub use table::AllocationError;
pub use tunables::{Tunable, tunables};
