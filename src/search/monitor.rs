//! Counts one thread's nodes, and decides when it must stop in the middle of an iteration.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::shared::Shared;
use super::time::Timer;

/// The nodes between looks at the clock and the signals. They take a fraction of a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The nodes that the first iteration may take whatever the limits say. Only absurd positions need more.
const FIRST_ITERATION_NODES: u64 = 8192;

/// One thread's count of nodes, and its watch on the hard limits.
pub struct Monitor<'a> {
    pub shared: &'a Shared,
    /// Only the main thread has a timer. The helpers stop when it does.
    pub timer: Option<Timer<'a>>,
    pub nodes: u64,
    /// The part of `nodes` that has been added to the shared count.
    published_nodes: u64,
    /// The node count at which the limits are next checked.
    next_poll: u64,
    /// The depth of the iteration in progress.
    pub root_depth: i32,
    /// Once this is set, every value that the search returns is meaningless, and nothing may be learned from it.
    pub aborted: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(shared: &'a Shared, timer: Option<Timer<'a>>) -> Self {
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
        let new_nodes = self.nodes - self.published_nodes;
        self.published_nodes = self.nodes;
        self.shared.nodes.fetch_add(new_nodes, Relaxed) + new_nodes
    }

    /// Checks the clock, the node limit and the signals, and aborts the search if one of them says so.
    #[cold]
    pub fn poll(&mut self) {
        let shared = self.shared;
        let total_nodes = self.publish_nodes();
        self.next_poll = self.nodes + POLL_INTERVAL;

        // While we ponder, both engines are searching. Without this yield the host and our own input thread would wait
        // milliseconds for a core, and that time would come off our clock.
        if shared.pondering.load(Relaxed) {
            thread::yield_now();
        }

        let Some(timer) = &mut self.timer else {
            self.aborted |= shared.finished.load(Relaxed);
            return;
        };
        let is_pondering = timer.signals.is_pondering();
        shared.pondering.store(is_pondering, Relaxed);

        let nodes_left = match shared.limits.nodes {
            Some(limit) if !is_pondering => limit.saturating_sub(total_nodes),
            _ => u64::MAX,
        };
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);

        let limit_reached = timer.is_up() || timer.signals.is_stopped() || nodes_left == 0;
        let may_abort = self.root_depth > 1 || self.nodes >= FIRST_ITERATION_NODES;
        self.aborted |= limit_reached && may_abort;
        if !self.aborted {
            timer.run_chore_if_due(|| shared.tt.promote_next_page());
        }
    }
}
