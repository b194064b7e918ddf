//! The search: a principal variation search with iterative deepening, on one thread or several (Lazy SMP).
//!
//! [`Searcher`] finds a move within [`Limits`], and returns a [`Report`]. [`Signals`] stop it from another thread.
//!
//! ```
//! use crossroads::search::{Limits, Searcher};
//! use crossroads::Game;
//!
//! let game = Game::default();
//! let report = Searcher::new().search(&game, &Limits::depth(5)).expect("White has a move");
//! assert!(game.position().is_legal(report.best_move()));
//! ```
//!
//! # Reading the source
//!
//! | For | Read |
//! | --- | --- |
//! | One search from the top down | `searcher`, `deepening`, `root`, `alphabeta`, `quiescence` |
//! | The margins of pruning, and late move reductions | `pruning`, `tunables` |
//! | Move ordering | `picker`, `priors`, `threats`, `history`, `update`, `see` |
//! | The static evaluation | `evaluator`, `correction` |
//! | The state of one thread | `worker`, `thread_data`, `stack`, `monitor` |
//! | What threads share | `shared`, `transposition`, `helpers` |
//! | Time management | `time`, `lag` |
//! | Keeping and finding proofs | `recall`, `proof_numbers` |
//! | Making training data | `one_ply`, `leaves` |
//! | Endgame tables | `endgames`, `root_endgames`, `proof` |
//!
//! A few words are particular to this game or to this engine:
//!
//! - A king wins the *race* by reaching the far rank. A side *faces a race* if the enemy king threatens to do so with
//!   its next move, and the search treats that like a check.
//! - A *racing* move takes the mover's own king forward, onto one of the last three ranks.
//! - The *infantry* are the pawns and soldiers. The *officers* are all other pieces but the king.
//! - A *noisy* move captures or promotes. Every other move is *quiet*.
//! - A quiet move's *prior* is what it looks worth before any search, usually by the policy network.
//! - A *proven* value is what a chess engine calls a mate score: a forced win or loss, by any of the game's endings.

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
mod leaves;
mod limits;
mod monitor;
mod node;
#[cfg(feature = "train")]
mod one_ply;
mod picker;
mod priors;
mod proof;
mod proof_numbers;
mod pruning;
mod quiescence;
mod recall;
mod report;
mod root;
mod root_endgames;
mod searcher;
mod see;
mod settings;
mod shared;
mod signals;
mod skill;
mod stack;
#[cfg(test)]
mod tests;
mod thread_data;
mod threats;
mod time;
mod transposition;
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
pub use transposition::AllocationError;
pub use tunables::{Tunable, tunables};
