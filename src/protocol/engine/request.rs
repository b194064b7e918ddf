//! A host's request for a search.

use std::time::Duration;

use crate::rules::MAX_PLY;
use crate::search::Limits;

// Hosts write "no limit" as an enormous one. A limit of this size or more is taken that way.
const UNREACHABLE_TIME: Duration = Duration::from_secs(20 * 24 * 60 * 60);
const UNREACHABLE_NODES: u64 = 1 << 42;

/// A search that a host asks for.
#[derive(Clone, Default)]
pub struct Request {
    /// When the search ends, and which moves it may choose from.
    pub limits: Limits,
    /// Whether the answer is held back until `stop`.
    pub infinite: bool,
    /// Whether the answer is held back until `stop` or `ponderhit`.
    pub ponder: bool,
}

impl Request {
    /// A search that runs until it is stopped.
    pub(crate) fn until_stopped() -> Self {
        Self { infinite: true, ..Self::default() }
    }

    /// Whether a limit will end the search soon enough to be worth waiting for.
    pub(super) fn has_reachable_limit(&self) -> bool {
        let limits = &self.limits;
        limits.depth.is_some_and(|depth| (depth as usize) < MAX_PLY)
            || limits.nodes.is_some_and(|nodes| nodes < UNREACHABLE_NODES)
            || limits.movetime.is_some_and(|time| time < UNREACHABLE_TIME)
            || limits.clock.is_some_and(|clock| clock.remaining.max(clock.byoyomi) < UNREACHABLE_TIME)
    }
}
