//! Where the search spends less than a full-width one, and where more.

use std::ops::ControlFlow::{self, Break, Continue};

use super::exchange;
use super::history::Arrival;
use super::node::{Candidate, Node, Query};
use super::picker::{Picker, is_racing};
use super::table::Bound;
use super::value::{is_proven, is_win};
use super::worker::{Worker, faces_race};
use crate::attacks;
use crate::board::Position;
use crate::cpu::Portable;
use crate::eval::Value;
use crate::types::{Move, Piece};

/// Reductions are summed in fractions of a ply.
const PLY: i32 = 256;

/// Past this the game is decided and evaluations say little. Nothing is pruned, so that the shortest win is found.
const DECIDED: Value = 1600;
/// How much the evaluation might fall for each ply of search.
const REVERSE_FUTILITY_MARGIN: Value = 60;
/// How much a quiet move might gain: at once, and for each ply of search.
const FUTILITY_MARGIN: (Value, Value) = (70, 125);
/// From this depth a null-move cut-off is always verified.
const VERIFICATION_DEPTH: i32 = 12;
const SINGULAR_DEPTH: i32 = 4;

impl Worker<'_> {
    /// Gives back a ply if the parent's heavily reduced move turned out well for it.
    #[inline]
    pub fn revise_reduction(&self, node: &mut Node) {
        let ply = node.query.ply;
        if let (Some(ours), Some(theirs), None) = (node.eval, self.path.eval_before(ply, 1), node.query.excluded) {
            node.query.depth += i32::from(self.path[ply].reduction >= 3 && ours + theirs < 0);
        }
    }

    /// Settles a null-window node without trying its moves, if its evaluation is far enough above the window.
    #[inline]
    pub fn prune_node(&mut self, node: &Node) -> Option<Value> {
        let Query { depth, beta, .. } = node.query;
        let eval = node.eval.filter(|_| beta.abs() < DECIDED)?;
        let searched = node.entry.filter(|entry| !is_proven(entry.value) && entry.settles(eval));
        let estimate = searched.map_or(eval, |entry| entry.value);

        // So far ahead that the opponent is unlikely to recover in the depth that is left.
        let margin = REVERSE_FUTILITY_MARGIN * (depth - i32::from(node.improving));
        if !node.was_pv && depth <= 9 && estimate - margin >= beta {
            return Some((estimate + beta) / 2);
        }

        if estimate >= beta && eval >= beta - 20 * depth + 100 { self.null_move(node, estimate) } else { None }
    }

    /// If passing still fails high, so will a real move, except in zugzwang. That is common here, where stalemate
    /// loses, so a side with few pieces must confirm the result with a real search, and one with none never passes.
    fn null_move(&mut self, node: &Node, estimate: Value) -> Option<Value> {
        let (position, Query { ply, depth, beta, expects_cutoff, .. }) = (node.position, node.query);
        let us = position.us();
        let officers = us.all() ^ us[Piece::Pawn] ^ us[Piece::Soldier] ^ us[Piece::King];
        let just_passed = self.path[ply].arrival == Arrival::NONE;
        if depth < 3 || !expects_cutoff || just_passed || officers.is_empty() || ply < self.null_move_floor {
            return None;
        }

        let depth_left = depth - 4 - depth / 4 - ((estimate - beta) / 250).min(2);
        let child = self.descend_by_passing(position, ply);
        let value = -self.search::<false>(&child, Query::reaches(1 - beta, ply + 1, depth_left, false));
        if value < beta || self.aborted {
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

    /// Whether a move is too unpromising to search at all. It may also drop the quiet moves after it.
    #[inline]
    pub fn prune_move(&self, node: &Node, candidate: &Candidate, picker: &mut Picker) -> bool {
        let (position, Query { depth, alpha, .. }) = (node.position, node.query);
        let &Candidate { mv, rank, quiet, history } = candidate;
        if alpha >= DECIDED {
            return false;
        }
        if rank >= (14 + depth * depth) / if node.improving { 1 } else { 2 } {
            picker.skip_quiets();
        }
        if !quiet {
            return depth <= 8 && !exchange::gains_at_least(position, mv, -110 * depth - history / 64);
        }
        if is_racing(position, mv) {
            return false;
        }

        let likely_depth = (depth - 1 - (base_reduction(depth, rank) - history / 32) / PLY).max(0);
        let hope = node.eval.map(|eval| eval + FUTILITY_MARGIN.0 + FUTILITY_MARGIN.1 * likely_depth);
        if likely_depth <= 7 && hope.is_some_and(|hope| hope <= alpha) && !checks_directly(position, mv) {
            picker.skip_quiets();
            return true;
        }
        if depth <= 5 && history < -7000 * depth {
            return true;
        }
        !exchange::gains_at_least(position, mv, -55 * likely_depth * likely_depth - 60)
    }

    /// Extends the table's move if every other move falls well short of it. If instead another move also beats beta,
    /// the node is as good as settled, and this breaks with its value.
    #[inline]
    pub fn extension<const PV: bool>(&mut self, node: &Node, mv: Move) -> ControlFlow<Value, i32> {
        let Query { ply, depth, beta, expects_cutoff, .. } = node.query;
        let Some(entry) = node.entry.filter(|entry| {
            depth >= SINGULAR_DEPTH
                && Some(mv) == node.table_move
                && entry.bound.contains(Bound::LOWER)
                && entry.depth >= depth - 3
                && !is_proven(entry.value)
                && (ply as i32) < 2 * self.root_depth
        }) else {
            return Continue(0);
        };

        let bar = entry.value - 2 * depth;
        let others = Query { excluded: Some(mv), ..Query::reaches(bar, ply, (depth - 1) / 2, expects_cutoff) };
        let value = self.search::<false>(node.position, others);
        match value {
            _ if value < bar => Continue(1 + i32::from(!PV && value < bar - 25)),
            _ if !PV && value >= beta && !is_proven(value) => Break(value),
            _ if entry.value >= beta || expects_cutoff => Continue(-2),
            _ => Continue(0),
        }
    }

    /// How many plies less a late move gets on its first search.
    #[inline]
    pub fn reduction(&self, node: &Node, candidate: &Candidate, child: &Position) -> i32 {
        let Query { ply, depth, expects_cutoff, .. } = node.query;
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let reduction = base_reduction(depth, candidate.rank) - candidate.history / 64
            + when(expects_cutoff, PLY * 3 / 2)
            + when(!node.improving, PLY / 2)
            // The replies at the next ply have been finding cut-offs with ease.
            + when(self.path[ply + 1].cutoffs > 2, PLY * 3 / 4)
            - when(!candidate.quiet, PLY)
            - when(node.was_pv, PLY * 3 / 4)
            - when(faces_race(child), PLY * 3 / 2)
            - when(child.in_check(), PLY)
            - when(is_racing(node.position, candidate.mv), PLY / 2);
        reduction / PLY
    }
}

/// Whether the piece that moves attacks the king. Uncovered checks are too rare to be worth finding here.
#[inline]
fn checks_directly(position: &Position, mv: Move) -> bool {
    let (color, occupied) = (position.side_to_move(), position.occupied() ^ mv.from().bitboard());
    attacks::of(Portable, color, position.mover(mv), mv.to(), occupied).contains(position.king(!color))
}

/// Grows with the logarithms of the depth and of the move's rank.
#[inline]
fn base_reduction(depth: i32, rank: i32) -> i32 {
    /// Sixteen times the base-two logarithm, linear between powers of two: the same on every platform.
    fn log(number: i32) -> i32 {
        let whole = number.max(1).ilog2() as i32;
        16 * whole + (number << 4 >> whole) - 16
    }
    PLY / 2 + log(depth) * log(rank) * 9 / 32
}
