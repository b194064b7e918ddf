//! Principal variation search below the root.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::history::PieceTo;
use super::node::{Candidate, Node, Query, loses_race};
use super::picker::{Picker, is_quiet};
use super::table::{Bounds, Entry};
use super::tunables::depth::{deeper_margin, double_extension_margin, singular_margin, triple_extension_margin};
use super::value::{DRAW, INFINITY, is_loss, is_proven, is_win, loss_at, win_at};
use super::worker::Worker;
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Move, PositionWithAttacks};

/// From this depth a null-move cut-off is always verified.
const VERIFICATION_DEPTH: i32 = 12;
const SINGULAR_DEPTH: i32 = 3;

impl<C: Cpu> Worker<'_, C> {
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, position: &PositionWithAttacks, mut query: Query) -> Value {
        let ply = query.ply;
        if query.depth <= 0 {
            // A principal variation follows a proof past the horizon, so that it reaches the end of the game.
            if !PV || !self.probe(position, ply).is_some_and(|entry| entry.is_proof()) {
                return self.quiesce::<PV>(position, ply, query.alpha, query.beta);
            }
            query.depth = 1;
        }
        self.cpu.run_scalar(
            #[inline(always)]
            || self.search_node::<PV>(position, query),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &PositionWithAttacks, mut query: Query) -> Value {
        let (cpu, ply) = (self.cpu, query.ply);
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

        if !trusts_table
            && query.excluded.is_none()
            && let Some(value) = self.cycle_cutoff(position, ply, query.depth, query.beta)
        {
            return value;
        }

        let entry = if query.excluded.is_none() { self.probe(position, ply) } else { None };
        if let Some(entry) = entry
            && !PV
            && trusts_table
            && (entry.depth >= query.depth || entry.is_proof() && (entry.value >= query.beta) == (entry.value > DRAW))
            && entry.cuts_off(query.beta)
        {
            self.histories.update_from_table(&self.stack, position, query, entry);
            return entry.value;
        }

        // Without a move from the table the ordering is poor, and the node has not mattered before.
        let table_move = entry.and_then(|entry| entry.best_move).filter(
            #[inline(always)]
            |&mv| position.is_legal_on(cpu, mv),
        );
        if table_move.is_none() && query.excluded.is_none() && query.depth >= 4 && (PV || query.cut_node) {
            query.depth -= 1;
        }

        let mut node = self.assess::<PV>(position, query, entry, table_move);
        self.histories.update_from_eval(&self.stack, &node);
        node.revise_reduction(&self.stack);
        if !PV
            && query.excluded.is_none()
            && let Some(estimate) = node.estimate()
        {
            if let Some(value) = node.reverse_futility(estimate) {
                return value;
            }
            if node.invites_razoring(estimate) {
                return self.quiesce::<false>(position, ply, query.alpha, query.beta);
            }
            if let Some(value) = self.null_move(&node, estimate) {
                return value;
            }
        }
        self.search_moves::<PV>(&mut node)
    }

    /// Finds what is known of a node before any move is tried.
    #[inline(always)]
    pub fn assess<'p, const PV: bool>(
        &mut self,
        position: &'p PositionWithAttacks,
        query: Query,
        entry: Option<Entry>,
        table_move: Option<Move>,
    ) -> Node<'p> {
        let ply = query.ply;
        let racing = position.faces_race();
        let eval = match query.excluded {
            Some(_) => self.stack[ply].eval,
            None => (!racing && !position.in_check()).then(
                #[inline(always)]
                || self.evaluate(position, ply),
            ),
        };
        let before = self.stack.eval_before(ply, 2).or_else(|| self.stack.eval_before(ply, 4));
        let improving = eval.is_some_and(|eval| before.is_none_or(|before| eval > before));
        let context = self.stack.context(ply, position.theirs().all);
        (self.stack[ply].eval, self.stack[ply].context) = (eval, context);
        self.stack[ply + 2].cutoffs = 0;
        let was_pv = PV || entry.is_some_and(|entry| entry.was_pv);
        Node { position, query, entry, table_move, was_pv, racing, eval, improving, context }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node) -> Value {
        let (position, Query { ply, beta, excluded, .. }) = (node.position, node.query);
        let mut picker = Picker::new(node.table_move);
        let mut failures = ArrayVec::<Move, 32>::new();
        let (mut best, mut best_move, mut move_count) = (-INFINITY, None, 0);

        while let Some(mv) = picker.next(self.cpu, position, &self.histories.moves, &node.context) {
            if Some(mv) == excluded {
                continue;
            }
            let candidate = Candidate::new(node, &self.histories.moves, &picker, mv, move_count + 1);

            // Nothing is pruned until some move avoids a loss, so a proven loss has every move behind it.
            if !node.racing && !is_loss(best) && node.prune_move(self.cpu, &candidate, &mut picker) {
                move_count += 1;
                continue;
            }
            let mut child = position.fork();
            self.play(&mut child, mv);
            let hopeless = node.racing && loses_race(&child);
            if hopeless && best >= loss_at(ply + 2) {
                continue;
            }
            move_count += i32::from(!hopeless);

            let extension = match self.singular_extension::<PV>(node, mv) {
                Break(value) => return value,
                Continue(extension) => extension,
            };
            self.descend(position, ply, mv, &child);
            let value = self.search_child::<PV>(node, &candidate, &child, node.query.depth - 1 + extension);
            if self.monitor.aborted {
                return DRAW;
            }

            best = best.max(value);
            if value > node.query.alpha {
                (node.query.alpha, best_move) = (value, Some(mv));
                if PV {
                    self.stack.extend_pv(ply, mv);
                }
                if value >= beta {
                    self.stack[ply].cutoffs += 1;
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
        self.histories.update_ordering(&self.stack, node, best_move, &failures);
        if excluded.is_none() {
            self.store(node, best, best_move);
        }
        best
    }

    /// Searches a move only as hard as it takes to show that it is no better than the best so far: first reduced,
    /// then to the full `depth`, and only then for its exact value.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &PositionWithAttacks,
        mut depth: i32,
    ) -> Value {
        let Query { ply, alpha, beta, cut_node, .. } = node.query;
        let scout = |depth, cut_node| Query::reaches(-alpha, ply + 1, depth, cut_node);
        let first = candidate.move_count == 1;

        let mut value = INFINITY;
        if !first && node.query.depth >= 2 {
            let reduced = (depth - node.reduction(&self.stack, candidate, child)).clamp(1, depth.max(1));
            self.stack[ply + 1].reduction = depth - reduced;
            value = -self.search::<false>(child, scout(reduced, true));
            self.stack[ply + 1].reduction = 0;
            if value > alpha && reduced < depth {
                // A move that refutes its reduction by far deserves a closer look than the rest.
                depth += i32::from(
                    value > alpha + deeper_margin() + 4 * depth && (ply as i32) < 2 * self.monitor.root_depth,
                );
                value = -self.search::<false>(child, scout(depth, !cut_node));
                if !self.monitor.aborted {
                    self.histories.update_from_second_search(node, candidate, value > alpha);
                }
            }
        } else if !(PV && first) {
            value = -self.search::<false>(child, scout(depth, !cut_node));
        }
        if PV && value > alpha {
            self.stack[ply + 1].pv.clear();
            value = -self.search::<true>(child, Query::between(-beta, -alpha, ply + 1, depth));
        }
        value
    }

    /// If passing still fails high, so will a real move, except in zugzwang. That is common here, where stalemate
    /// loses, so a side with few pieces must confirm the result with a real search, and one with none never passes.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, estimate: Value) -> Option<Value> {
        let (position, Query { ply, depth, beta, cut_node, .. }) = (node.position, node.query);
        let officers = position.us().officers();
        let just_passed = self.stack[ply].piece_to == PieceTo::NONE;
        if depth < 3
            || !cut_node
            || !node.invites_null_move(estimate)
            || just_passed
            || officers.is_empty()
            || ply < self.null_move_floor
        {
            return None;
        }

        let depth_left = depth - node.null_move_reduction(estimate);
        let child = self.descend_by_passing(position, ply);
        let value = -self.search::<false>(&child, Query::reaches(1 - beta, ply + 1, depth_left, false));
        if value < beta || self.monitor.aborted {
            return None;
        }
        // A win that rests on a pass is not proven.
        let value = if is_win(value) { beta } else { value };
        if depth_left <= 0 || (depth < VERIFICATION_DEPTH && officers.has_several()) {
            return Some(value);
        }

        let floor = std::mem::replace(&mut self.null_move_floor, ply + 1 + depth_left as usize * 3 / 4);
        let verified = self.search::<false>(position, Query::reaches(beta, ply, depth_left, false));
        self.null_move_floor = floor;
        (verified >= beta).then_some(value)
    }

    /// Extends the table's move if every other move falls well short of it. If instead another move also beats beta,
    /// the node is as good as settled, and this breaks with its value.
    #[inline(always)]
    fn singular_extension<const PV: bool>(&mut self, node: &Node, mv: Move) -> ControlFlow<Value, i32> {
        let Query { ply, depth, beta, cut_node, .. } = node.query;
        let Some(entry) = node.entry.filter(|entry| {
            depth >= SINGULAR_DEPTH
                && Some(mv) == node.table_move
                && entry.bound.contains(Bounds::LOWER)
                && entry.depth >= depth - 3
                && !is_proven(entry.value)
                && (ply as i32) < 2 * self.monitor.root_depth
        }) else {
            return Continue(0);
        };

        let bar = entry.value - singular_margin() * depth / 16;
        let others = Query { excluded: Some(mv), ..Query::reaches(bar, ply, (depth - 1) / 2, cut_node) };
        let value = self.search::<false>(node.position, others);
        match value {
            _ if value < bar => {
                let doubly = !PV && value < bar - double_extension_margin();
                let triply = doubly && value < bar - triple_extension_margin() && is_quiet(node.position, mv);
                Continue(1 + i32::from(doubly) + i32::from(triply))
            }
            _ if !PV && value >= beta && !is_proven(value) => Break(value),
            _ if entry.value >= beta || cut_node => Continue(-2),
            _ => Continue(0),
        }
    }

    /// Stores the node's result in the table, and learns from the evaluation's error.
    #[inline(always)]
    fn store(&mut self, node: &Node, value: Value, best_move: Option<Move>) {
        let Query { ply, depth, beta, .. } = node.query;
        let bound = match best_move {
            _ if self.stack[ply].path_dependent => Bounds::empty(),
            _ if value >= beta => Bounds::LOWER,
            Some(_) => Bounds::EXACT,
            None => Bounds::UPPER,
        };
        let entry = Entry { best_move, value, bound, depth, was_pv: node.was_pv };
        self.table.store(node.position.key(), ply, entry);
        self.histories.update_corrections(&self.stack, node, entry);
    }
}
