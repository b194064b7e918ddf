//! The engine's insides, for benchmarks, fuzz targets and the WebAssembly crate. Nothing here is stable.

#[cfg(feature = "api")]
pub use crate::api::Api;
pub use crate::eval::classical::evaluate as evaluate_classically;
pub use crate::eval::nnue::{Accumulators, Network};
use crate::platform::cpu::dispatch;
use crate::rules::{Position, State};
use crate::search::Signals;

/// Works out what a search knows of both sides' attacks.
pub fn attack_maps(position: &Position) -> impl Sized {
    dispatch!(|cpu| State::new(cpu, position.clone()))
}

/// Signals that call `poll` whenever a search looks at them.
pub fn polled_signals(poll: fn(&Signals)) -> Signals {
    let signals = Signals::new();
    signals.poll.get_or_init(|| poll);
    signals
}

/// The line reader and the parsers.
pub mod protocol {
    pub use crate::notation::usi;
    pub use crate::protocol::{Polls, Threadless, lines, uci, xboard};
}

/// The readers of books and suites.
pub mod text {
    pub use crate::notation::book::read as read_book;
    pub use crate::notation::text::Lines;
    pub use crate::perft::suite::parse as read_suite;
}

/// The readers of what another engine says.
#[cfg(feature = "cli")]
pub mod replies {
    pub use crate::app::arena::cecp::features;
    pub use crate::app::arena::checks::fault_of_pv;
    pub use crate::app::arena::option::EngineOption;
    pub use crate::app::arena::reply::Reply;
    pub use crate::app::perft::other_engine::read_line as read_perft_line;
}

/// The readers of the files that the program stores.
#[cfg(feature = "train")]
pub mod stored {
    pub use crate::app::arena::journal::find_torn;
    pub use crate::app::perft::checkpoint::Checkpoint as PerftCheckpoint;
    pub use crate::app::training::{Trainer, data_file};
    pub use crate::results::{Games, Standings};
}
