//! Probes the endgame tables inside the search tree.
//!
//! A table's value is taken only if neither a repetition nor the fifty-move rule can spoil it, as `proof` explains.
//!
//! Even then its distance is only a bound, because the threat of a repetition may win sooner. A game on a clock is
//! content with it. Every other search [searches on](searches_on), and uses the table to narrow its window.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::limits::Limits;
use super::proof::{NO_BARRIER, is_clear};
use super::shared::Shared;
use super::stack::Stack;
use super::value::{loss_at, win_at};
use crate::eval::Value;
use crate::rules::{MAX_PLY, Position};
use crate::tablebase::{TableValue, Tablebase};

/// One thread's view of the endgame tables.
pub struct Endgames<'a> {
    tablebase: &'a Tablebase,
    tbhits: &'a AtomicU64,
    /// The barrier that holds below each ply of the current line.
    barriers: [u32; MAX_PLY],
    searches_on: bool,
}

/// What the endgame tables say of a node.
pub enum Verdict {
    Unknown,
    /// The node is won or lost, and needs no search.
    Proven(Value),
    /// The node is won or lost no later than this value says, and a search may find a quicker end.
    Bound(Value),
    /// The tables have a winner, but a repetition on this path might spoil the win.
    PathDependent,
}

impl<'a> Endgames<'a> {
    /// Returns `None` if the search has no tables.
    pub fn new(shared: &'a Shared) -> Option<Box<Self>> {
        let tablebase = shared.settings.tablebase.as_deref()?;
        Some(Box::new(Self {
            tablebase,
            tbhits: &shared.tbhits,
            barriers: [shared.barrier; MAX_PLY],
            searches_on: searches_on(&shared.limits),
        }))
    }

    /// Looks up the node at `ply`. `repeated` says that its position has occurred before.
    #[inline(never)]
    pub fn probe(&mut self, position: &Position, stack: &Stack, ply: usize, repeated: bool) -> Verdict {
        if !self.tablebase.may_hold(position) {
            return Verdict::Unknown;
        }
        let barrier = if stack.follows_irreversible(ply) { NO_BARRIER } else { self.barriers[ply - 1] };
        self.barriers[ply] = barrier;

        let Ok(Some(value)) = self.tablebase.probe(position) else { return Verdict::Unknown };
        self.tbhits.fetch_add(1, Relaxed);
        let Some(plies) = value.plies() else { return Verdict::Unknown };
        if repeated {
            self.barriers[ply] = barrier.min(plies);
        }

        if is_clear(position, plies, barrier) {
            let value = proven_value(value, ply + plies as usize);
            if self.searches_on { Verdict::Bound(value) } else { Verdict::Proven(value) }
        } else if plies > barrier {
            Verdict::PathDependent
        } else {
            Verdict::Unknown
        }
    }
}

/// Whether a search looks for a quicker win than the tables have. On a clock any sure win will do.
pub fn searches_on(limits: &Limits) -> bool {
    limits.clock.is_none() || limits.mate.is_some()
}

/// The search's value for a table's win or loss that ends the game `ply` plies from the root.
pub fn proven_value(value: TableValue, ply: usize) -> Value {
    if matches!(value, TableValue::Win(_)) { win_at(ply) } else { loss_at(ply) }
}
