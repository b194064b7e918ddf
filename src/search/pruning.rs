//! Where the search spends less than a full-width one.

use super::node::{Candidate, Node, Query};
use super::picker::Picker;
use super::see;
use super::stack::Stack;
use super::value::is_proven;
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Move, Position, State, attacks};

/// Reductions are summed in fractions of a ply.
const PLY: i32 = 256;

/// Past this the game is decided and evaluations say little. Nothing is pruned, so that the shortest win is found.
const DECIDED: Value = 1600;
/// How much the evaluation might fall for each ply of search.
const REVERSE_FUTILITY_MARGIN: Value = 60;
/// How much a quiet move might gain: at once, and for each ply of search.
const FUTILITY_MARGIN: (Value, Value) = (70, 125);
impl Node<'_> {
    /// Gives back a ply if the parent's heavily reduced move turned out well for it.
    #[inline(always)]
    pub fn revise_reduction(&mut self, stack: &Stack) {
        let ply = self.query.ply;
        if let (Some(ours), Some(theirs), None) = (self.eval, stack.eval_before(ply, 1), self.query.excluded) {
            self.query.depth += i32::from(stack[ply].reduction >= 3 && ours + theirs < 0);
        }
    }

    /// The best guess at the node's value, if it may be pruned at all: the table's, or else the evaluation.
    #[inline(always)]
    pub fn estimate(&self) -> Option<Value> {
        let eval = self.eval.filter(|_| self.query.beta.abs() < DECIDED)?;
        Some(
            self.entry
                .filter(|entry| !is_proven(entry.value) && entry.cuts_off(eval))
                .map_or(eval, |entry| entry.value),
        )
    }

    /// Reverse futility: so far ahead that the opponent is unlikely to recover in the depth that is left.
    #[inline(always)]
    pub fn reverse_futility(&self, estimate: Value) -> Option<Value> {
        let Query { depth, beta, .. } = self.query;
        let margin = REVERSE_FUTILITY_MARGIN * (depth - i32::from(self.improving));
        (!self.was_pv && depth <= 9 && estimate - margin >= beta).then_some((estimate + beta) / 2)
    }

    /// Whether the node is far enough ahead for a null move to be worth trying.
    #[inline(always)]
    pub fn invites_null_move(&self, estimate: Value) -> bool {
        let Query { depth, beta, .. } = self.query;
        estimate >= beta && self.eval.is_some_and(|eval| eval >= beta - 20 * depth + 100)
    }

    /// Whether a move is too unpromising to search at all. It may also drop the quiet moves after it.
    #[inline(always)]
    pub fn prune_move(&self, cpu: impl Cpu, candidate: &Candidate, picker: &mut Picker) -> bool {
        let (position, Query { depth, alpha, .. }) = (self.position, self.query);
        let &Candidate { mv, move_count, quiet, racing, history } = candidate;
        if alpha >= DECIDED {
            return false;
        }
        if move_count >= (14 + depth * depth) / if self.improving { 1 } else { 2 } {
            picker.skip_quiets();
        }
        if !quiet {
            return depth <= 8 && !see::at_least(cpu, position, mv, -110 * depth - history / 64);
        }
        if racing {
            return false;
        }

        let likely_depth = (depth - 1 - (base_reduction(depth, move_count) - history / 32) / PLY).max(0);
        let hope = self.eval.map(|eval| eval + FUTILITY_MARGIN.0 + FUTILITY_MARGIN.1 * likely_depth);
        if likely_depth <= 7 && hope.is_some_and(|hope| hope <= alpha) && !checks_directly(cpu, position, mv) {
            picker.skip_quiets();
            return true;
        }
        if depth <= 5 && history < -7000 * depth {
            return true;
        }
        !see::at_least(cpu, position, mv, -55 * likely_depth * likely_depth - 60)
    }

    /// How many plies less a late move gets on its first search.
    #[inline(always)]
    pub fn reduction(&self, stack: &Stack, candidate: &Candidate, child: &State) -> i32 {
        let Query { ply, depth, cut_node, .. } = self.query;
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let reduction = base_reduction(depth, candidate.move_count) - candidate.history / 64
            + when(cut_node, PLY * 3 / 2)
            + when(!self.improving, PLY / 2)
            // The replies at the next ply have been finding cut-offs with ease.
            + when(stack[ply + 1].cutoffs > 2, PLY * 3 / 4)
            - when(!candidate.quiet, PLY)
            - when(self.was_pv, PLY * 3 / 4)
            - when(child.faces_race(), PLY * 3 / 2)
            - when(child.in_check(), PLY)
            - when(candidate.racing, PLY / 2);
        reduction / PLY
    }
}

/// Whether the piece that moves attacks the king. Uncovered checks are too rare to be worth finding here.
#[inline(always)]
fn checks_directly(cpu: impl Cpu, position: &Position, mv: Move) -> bool {
    let (color, occupied) = (position.side_to_move(), position.occupied() ^ mv.from().bitboard());
    attacks::of(cpu, color, position.mover(mv), mv.to(), occupied).contains(position.king(!color))
}

/// Grows with the logarithms of the depth and of the move's move_count.
#[inline(always)]
fn base_reduction(depth: i32, move_count: i32) -> i32 {
    /// Sixteen times the base-two logarithm, linear between powers of two: the same on every platform.
    static LOGS: [u8; 512] = {
        let (mut logs, mut number) = ([0; 512], 1);
        while number < logs.len() {
            logs[number] = (16 * number.ilog2() as usize + (number << 4 >> number.ilog2()) - 16) as u8;
            number += 1;
        }
        logs
    };
    let log = |number: i32| i32::from(LOGS[number as usize % LOGS.len()]);
    PLY / 2 + log(depth) * log(move_count) * 9 / 32
}
