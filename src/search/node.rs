//! Principal variation search below the root.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::history::Context;
use super::picker::{Picker, is_quiet};
use super::table::Entry;
use super::value::{DRAW, INFINITY, is_loss, loss_at, win_at};
use super::worker::{Worker, faces_race, loses_race};
use crate::board::Position;
use crate::cpu::Portable;
use crate::eval::Value;
use crate::types::{Move, Piece};

/// The question put to a node.
#[derive(Clone, Copy)]
pub struct Query {
    pub ply: usize,
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    /// Whether the node is expected to fail high.
    pub expects_cutoff: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Query {
    /// Asks only whether the value reaches `beta`.
    pub fn reaches(beta: Value, ply: usize, depth: i32, expects_cutoff: bool) -> Self {
        Self { ply, depth, alpha: beta - 1, beta, expects_cutoff, excluded: None }
    }

    /// Asks for the exact value, if it lies between `alpha` and `beta`.
    pub fn between(alpha: Value, beta: Value, ply: usize, depth: i32) -> Self {
        Self { ply, depth, alpha, beta, expects_cutoff: false, excluded: None }
    }
}

/// A node being searched: the question, and what is known before any move is tried.
pub struct Node<'a> {
    pub position: &'a Position,
    pub query: Query,
    pub entry: Option<Entry>,
    /// The entry's move, if it is legal.
    pub table_move: Option<Move>,
    /// Whether the position is or has been on a principal variation.
    pub was_pv: bool,
    /// Whether the enemy king is about to step home.
    pub racing: bool,
    /// The static evaluation, unless the side to move is in check or `racing`.
    pub eval: Option<Value>,
    /// Whether the evaluation is better than on our last turn.
    pub improving: bool,
    pub context: Context,
}

/// A move being tried.
pub struct Candidate {
    pub mv: Move,
    /// Its place among the moves of the node, from 1.
    pub rank: i32,
    pub quiet: bool,
    pub history: i32,
}

impl Worker<'_> {
    pub fn search<const PV: bool>(&mut self, position: &Position, mut query: Query) -> Value {
        let ply = query.ply;
        if query.depth <= 0 {
            return self.quiesce::<PV>(position, ply, query.alpha, query.beta);
        }
        let trusts_table = match self.enter(position, ply) {
            Break(value) => return value,
            Continue(trusts_table) => trusts_table,
        };

        // Nothing here can beat a result that is already proven to come sooner.
        if query.alpha >= win_at(ply + 1) {
            return query.alpha;
        }
        if query.beta <= loss_at(ply) {
            return query.beta;
        }

        let entry = if query.excluded.is_none() { self.table.probe(position.key(), ply) } else { None };
        if let Some(entry) = entry
            && !PV
            && trusts_table
            && entry.depth >= query.depth
            && entry.settles(query.beta)
        {
            return entry.value;
        }

        // Without a move from the table the ordering is poor, and the node has not mattered before.
        let table_move = entry.and_then(|entry| entry.best_move).filter(|&mv| position.is_legal(mv));
        if table_move.is_none() && query.excluded.is_none() && query.depth >= 4 && (PV || query.expects_cutoff) {
            query.depth -= 1;
        }

        let mut node = self.assess::<PV>(position, query, entry, table_move);
        self.learn_from_evaluation(&node);
        self.revise_reduction(&mut node);
        if !PV
            && query.excluded.is_none()
            && let Some(value) = self.prune_node(&node)
        {
            return value;
        }
        self.search_moves::<PV>(&mut node)
    }

    /// Finds what is known of a node before any move is tried.
    #[inline]
    pub fn assess<'p, const PV: bool>(
        &mut self,
        position: &'p Position,
        query: Query,
        entry: Option<Entry>,
        table_move: Option<Move>,
    ) -> Node<'p> {
        let ply = query.ply;
        let attacked = position.them().attacks(Portable, !position.side_to_move(), position.occupied());
        let racing = faces_race(position);
        let eval = match query.excluded {
            Some(_) => self.path[ply].eval,
            None => (!racing && !attacked.intersects(position.us()[Piece::King])).then(|| self.evaluate(position, ply)),
        };
        let before = self.path.eval_before(ply, 2).or_else(|| self.path.eval_before(ply, 4));
        let improving = eval.is_some_and(|eval| before.is_none_or(|before| eval > before));
        let context = self.path.context(ply, attacked);
        (self.path[ply].eval, self.path[ply].context) = (eval, context);
        self.path[ply + 2].cutoffs = 0;
        let was_pv = PV || entry.is_some_and(|entry| entry.was_pv);
        Node { position, query, entry, table_move, was_pv, racing, eval, improving, context }
    }

    #[inline]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node) -> Value {
        let (position, Query { ply, beta, excluded, .. }) = (node.position, node.query);
        let mut picker = Picker::new(node.table_move);
        let mut failures = ArrayVec::<Move, 32>::new();
        let (mut best, mut best_move, mut rank) = (-INFINITY, None, 0);

        while let Some(mv) = picker.next(position, &self.experience.history, &node.context) {
            if Some(mv) == excluded {
                continue;
            }
            self.table.prefetch(position.key_after(mv));
            let quiet = is_quiet(position, mv);
            let history = &self.experience.history;
            let history = if quiet { history.quiet(position, &node.context, mv) } else { history.noisy(position, mv) };
            let candidate = Candidate { mv, rank: rank + 1, quiet, history };

            // Nothing is pruned until some move avoids a loss, so a proven loss has every move behind it.
            if !node.racing && !is_loss(best) && self.prune_move(node, &candidate, &mut picker) {
                rank += 1;
                continue;
            }
            let child = position.after(mv);
            let hopeless = node.racing && loses_race(&child);
            if hopeless && best >= loss_at(ply + 2) {
                continue;
            }
            rank += i32::from(!hopeless);

            let extension = match self.extension::<PV>(node, mv) {
                Break(value) => return value,
                Continue(extension) => extension,
            };
            self.descend(position, ply, mv, &child);
            let value = self.search_child::<PV>(node, &candidate, &child, node.query.depth - 1 + extension);
            if self.aborted {
                return DRAW;
            }

            best = best.max(value);
            if value > node.query.alpha {
                (node.query.alpha, best_move) = (value, Some(mv));
                if PV {
                    self.path.extend_pv(ply, mv);
                }
                if value >= beta {
                    self.path[ply].cutoffs += 1;
                    break;
                }
            } else if !hopeless {
                let _ = failures.try_push(mv);
            }
        }

        // Checkmate and stalemate both lose.
        if best == -INFINITY {
            return if excluded.is_some() { node.query.alpha } else { loss_at(ply) };
        }
        self.learn_ordering(node, best_move, &failures);
        if excluded.is_none() {
            self.record(node, best, best_move);
        }
        best
    }

    /// Searches a move only as hard as it takes to show that it is no better than the best so far: first reduced,
    /// then to the full `depth`, and only then for its exact value.
    #[inline]
    pub fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        mut depth: i32,
    ) -> Value {
        let Query { ply, alpha, beta, expects_cutoff, .. } = node.query;
        let scout = |depth, expects_cutoff| Query::reaches(-alpha, ply + 1, depth, expects_cutoff);
        let first = candidate.rank == 1;

        let mut value = INFINITY;
        if !first && node.query.depth >= 2 {
            let reduced = (depth - self.reduction(node, candidate, child)).clamp(1, depth.max(1));
            self.path[ply + 1].reduction = depth - reduced;
            value = -self.search::<false>(child, scout(reduced, true));
            self.path[ply + 1].reduction = 0;
            if value > alpha && reduced < depth {
                // A move that refutes its reduction by far deserves a closer look than the rest.
                depth += i32::from(value > alpha + 60 + 4 * depth && (ply as i32) < 2 * self.root_depth);
                value = -self.search::<false>(child, scout(depth, !expects_cutoff));
            }
        } else if !(PV && first) {
            value = -self.search::<false>(child, scout(depth, !expects_cutoff));
        }
        if PV && value > alpha {
            self.path[ply + 1].pv.clear();
            value = -self.search::<true>(child, Query::between(-beta, -alpha, ply + 1, depth));
        }
        value
    }
}
