//! Counting nodes, and deciding when a search must stop.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::table::Table;
use super::time::Timer;
use super::{Limits, Settings, endgames};
use crate::platform::cpu::Portable;
use crate::rules::{FIFTY_MOVES, Game, PositionWithAttacks};

/// The nodes between looks at the clock and the signals: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The nodes that the first iteration may take whatever the limits say. Only absurd positions need more.
const FIRST_ITERATION_NODES: u64 = 8192;

/// What the threads of one search have in common.
pub struct Shared {
    /// The position to search.
    pub position: PositionWithAttacks,
    /// The keys of the game's earlier positions that could occur again, sorted.
    pub game_keys: Vec<u64>,
    /// The least distance that the endgame tables give a position which the game has had twice.
    pub barrier: u32,
    pub limits: Limits,
    pub settings: Settings,
    pub table: Arc<Table>,
    pub nodes: AtomicU64,
    pub tbhits: AtomicU64,
    /// Whether the main thread was pondering when it last looked.
    pondering: AtomicBool,
    /// Set when the main thread is done, which ends the others.
    pub finished: AtomicBool,
}

impl Shared {
    pub fn new(game: &Game, limits: &Limits, settings: &Settings, table: &Arc<Table>) -> Self {
        let mut position = game.position().clone();
        // Past the fifty-move draw the host evidently counts differently, so the count starts again.
        if position.halfmove_clock() >= FIFTY_MOVES {
            position.reset_halfmove_clock();
        }
        let mut game_keys = game.repeatable_keys().to_vec();
        game_keys.sort_unstable();
        let barrier = endgames::barrier(game, &game_keys, settings.tablebase.as_deref());
        let (limits, settings, table) = (limits.clone(), settings.clone(), Arc::clone(table));
        let (nodes, tbhits, pondering, finished) = Default::default();
        Self {
            position: PositionWithAttacks::new(Portable, position),
            game_keys,
            barrier,
            limits,
            settings,
            table,
            nodes,
            tbhits,
            pondering,
            finished,
        }
    }
}

/// One thread's count of nodes, and its watch on the limits.
pub struct Monitor<'a> {
    pub shared: &'a Shared,
    /// Only the main thread has one.
    pub timer: Option<Timer<'a>>,
    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// The depth of the iteration in progress.
    pub root_depth: i32,
    /// Once set, every value returned is meaningless and nothing more is learned.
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
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub fn poll(&mut self) {
        let (total, Shared { limits, pondering, finished, table, .. }) = (self.publish_nodes(), self.shared);
        self.next_poll = self.nodes + POLL_INTERVAL;
        // With both engines searching, the host and our own input would wait milliseconds for a core, on our clock.
        if pondering.load(Relaxed) {
            thread::yield_now();
        }
        let Some(timer) = &mut self.timer else {
            self.aborted |= finished.load(Relaxed);
            return;
        };
        let is_pondering = timer.signals.is_pondering();
        pondering.store(is_pondering, Relaxed);
        let node_limit = limits.nodes.filter(|_| !is_pondering);
        let nodes_left = node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);

        let must_end = timer.is_up() || timer.signals.is_stopped() || nodes_left == 0;
        self.aborted |= must_end && (self.root_depth > 1 || self.nodes >= FIRST_ITERATION_NODES);
        if !self.aborted {
            timer.now_and_then(|| table.promote_next_page());
        }
    }
}
