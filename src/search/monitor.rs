//! Counting nodes, and deciding when a search must stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::table::Table;
use super::time::Timer;
use super::{Limits, Settings, Signals};
use crate::rules::Game;

/// The nodes between looks at the clock and the signals: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The nodes that the first iteration may take whatever the limits say. Only absurd positions need more.
const FIRST_ITERATION_NODES: u64 = 8192;

/// What the threads of one search have in common.
pub struct Shared<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub signals: &'a Signals,
    pub table: &'a Table,
    pub nodes: AtomicU64,
    /// Set by the main thread when it is done, which ends the others.
    pub finished: AtomicBool,
}

/// One thread's count of nodes, and its watch on the limits.
pub struct Monitor<'a> {
    pub shared: &'a Shared<'a>,
    /// Only the main thread has one.
    pub timer: Option<Timer>,
    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// The depth of the iteration in progress.
    pub root_depth: i32,
    /// Once set, every value returned is meaningless and nothing more is learned.
    pub aborted: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(shared: &'a Shared<'a>, timer: Option<Timer>) -> Self {
        Self { shared, timer, nodes: 0, published_nodes: 0, next_poll: 0, root_depth: 0, aborted: false }
    }

    /// Whether the search is aborted, after a look at the limits if one is due.
    #[inline]
    pub fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.aborted
    }

    /// Adds this thread's latest nodes to the shared count, and returns the total.
    pub fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub fn poll(&mut self) {
        let Shared { limits, signals, finished, .. } = self.shared;
        let total = self.publish_nodes();
        let nodes_left = limits.nodes.filter(|_| !signals.is_pondering()).map_or(u64::MAX, |n| n.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);

        let told_to_end = signals.is_stopped() || nodes_left == 0;
        self.aborted |= match &mut self.timer {
            Some(timer) => {
                (timer.is_up(signals) || told_to_end) && (self.root_depth > 1 || self.nodes >= FIRST_ITERATION_NODES)
            }
            None => told_to_end || finished.load(Relaxed),
        };
        if let Some(timer) = self.timer.as_mut().filter(|_| !self.aborted) {
            timer.now_and_then(|| self.shared.table.promote_next_page());
        }
    }
}
