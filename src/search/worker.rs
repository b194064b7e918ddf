//! One thread's share of a search, and the steps that every kind of node has in common.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::cache::Cache;
use super::correction::Corrections;
use super::history::{Arrival, History};
use super::path::Path;
use super::picker::is_quiet;
use super::table::Table;
use super::time::Timer;
use super::value::{DRAW, loss_at, win_at};
use super::{Limits, Settings, Signals};
use crate::board::Position;
use crate::eval::nnue::Accumulators;
use crate::eval::{MAX_EVAL, Value, classical};
use crate::game::{FIFTY_MOVES, Game};
use crate::types::{MAX_PLY, Move};

/// The nodes between looks at the clock and the signals: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The nodes that the first iteration may take whatever the limits say. Only absurd positions need more.
const FIRST_ITERATION_NODES: u64 = 8192;

/// What a thread has learned, kept from one search to the next.
#[derive(Zeroable)]
pub struct Experience {
    pub history: History,
    pub corrections: Corrections,
    evaluations: Cache,
}

/// What the threads of one search have in common.
pub struct Shared<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub signals: &'a Signals,
    pub table: &'a Table,
    pub nodes: AtomicU64,
    /// Set by the leading worker when it is done, which ends the others.
    pub finished: AtomicBool,
}

pub struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    /// The shared one, a pointer nearer.
    pub table: &'a Table,
    pub experience: &'a mut Experience,
    /// Only the leading worker has one.
    pub timer: Option<Timer>,
    pub path: Path,
    accumulators: Option<Accumulators<'a>>,
    /// Mixed into the cache's keys, so that one evaluation is never given another's values.
    salt: u64,
    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// Once set, every value returned is meaningless and nothing more is learned.
    pub aborted: bool,
    pub root_depth: i32,
    pub seldepth: usize,
    /// Null moves are off above this ply while one is being verified.
    pub null_move_floor: usize,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, experience: &'a mut Experience, timer: Option<Timer>) -> Self {
        Self {
            shared,
            table: shared.table,
            experience,
            timer,
            path: Path::new(shared.game),
            accumulators: shared.settings.network.as_deref().map(Accumulators::new),
            salt: shared.settings.network.as_ref().map_or(0, |network| network.checksum().into()),
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            aborted: false,
            root_depth: 0,
            seldepth: 0,
            null_move_floor: 0,
        }
    }

    /// Adds this worker's latest nodes to the shared count, and returns the total.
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
            timer.now_and_then(|| self.table.promote_next_page());
        }
    }

    /// Makes `child`, the position after `mv`, the node below `ply`.
    #[inline]
    pub fn descend(&mut self, position: &Position, ply: usize, mv: Move, child: &Position) {
        self.nodes += 1;
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.descend(ply, position, Some(mv));
        }
        let frame = self.path.descend(ply, child.key(), position.is_irreversible(mv));
        (frame.arrival, frame.arrived_quietly) = (Arrival::new(position, mv), is_quiet(position, mv));
    }

    /// Passes, and returns the position that results as the node below `ply`.
    pub fn descend_by_passing(&mut self, position: &Position, ply: usize) -> Position {
        let mut child = position.clone();
        child.pass();
        self.table.prefetch(child.key());
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.descend(ply, position, None);
        }
        let frame = self.path.descend(ply, child.key(), true);
        (frame.arrival, frame.arrived_quietly) = (Arrival::NONE, false);
        child
    }

    /// Opens a node. Breaks with its value if that needs no search, or else says whether the table may be trusted:
    /// it knows nothing of the path, so not once a repetition or the fifty-move draw is near.
    #[inline]
    pub fn enter(&mut self, position: &Position, ply: usize) -> ControlFlow<Value, bool> {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        if self.aborted {
            return Break(DRAW);
        }
        self.seldepth = self.seldepth.max(ply);

        let occurrences = self.path.earlier_occurrences(ply);
        if occurrences >= 2 {
            return Break(win_at(ply));
        }
        if position.halfmove_clock() >= FIFTY_MOVES {
            return Break(if position.is_lost() { loss_at(ply) } else { DRAW });
        }
        if let Some(step) = position.winning_step(position.side_to_move()) {
            self.path[ply].pv.clear();
            self.path[ply].pv.push(step);
            return Break(win_at(ply + 1));
        }
        if ply >= MAX_PLY - 1 {
            return Break(self.evaluate(position, ply));
        }
        let draw_is_near = position.halfmove_clock() >= FIFTY_MOVES - 16;
        self.path[ply].path_dependent |= draw_is_near;
        Continue(occurrences == 0 && !draw_is_near)
    }

    /// The corrected static evaluation, which fades as the fifty-move draw nears.
    #[inline]
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> Value {
        let correction = self.experience.corrections.get(position);
        let raw =
            self.experience.evaluations.get_or_insert(position.key() ^ self.salt, || match &mut self.accumulators {
                Some(accumulators) => accumulators.evaluate(position, ply),
                None => classical::evaluate(position),
            });
        let faded = raw * (256 - position.halfmove_clock() as Value) / 256;
        (faded + correction).clamp(-MAX_EVAL, MAX_EVAL)
    }
}

/// Whether the opponent's king steps home next unless this move prevents it.
#[inline]
pub fn faces_race(position: &Position) -> bool {
    position.winning_step(!position.side_to_move()).is_some()
}

/// Whether the move that led to `child` left the opponent's king its winning step.
#[inline]
pub fn loses_race(child: &Position) -> bool {
    child.winning_step(child.side_to_move()).is_some() && child.halfmove_clock() < FIFTY_MOVES
}
