//! The limits that end a search.

use std::time::Duration;

use crate::rules::Move;

/// When a search ends: at the first limit that it meets. With none, it goes on until it is stopped.
///
/// However small a limit is, the search takes a win in one and avoids a loss in one.
///
/// ```
/// use std::time::Duration;
///
/// // Search to depth 20, but for no longer than a second.
/// let mut limits = crossroads::Limits::depth(20);
/// limits.movetime = Some(Duration::from_secs(1));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The depth to complete, in plies.
    pub depth: Option<u32>,
    /// The number of positions to visit.
    pub nodes: Option<u64>,
    /// The number of positions after which no deeper iteration starts. Nor does one start once the result is proven.
    pub soft_nodes: Option<u64>,
    /// The time to spend.
    pub movetime: Option<Duration>,
    /// Ends the search once it proves a win in at most this many moves.
    pub mate: Option<u32>,
    /// The clock of the side to move, from which the search takes what it sees fit.
    pub clock: Option<Clock>,
    /// The moves to choose from, or every legal move if this is empty.
    pub root_moves: Vec<Move>,
}

impl Limits {
    /// A search to a fixed depth.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A search of a fixed number of positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search that ends with the first iteration to pass this many positions, and so wastes none.
    pub fn soft_nodes(nodes: u64) -> Self {
        Self { soft_nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a fixed time.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to play before the clock is filled again, if it ever is.
    pub moves_to_go: Option<u32>,
    /// The time allowed for each move once `remaining` is spent.
    pub byoyomi: Duration,
}
