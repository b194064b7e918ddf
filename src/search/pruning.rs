//! Where the search spends less than a full-width one.

use super::node::{Candidate, Node, Query};
use super::picker::{Picker, is_quiet};
use super::see;
use super::stack::Stack;
use super::threats::{can_advance, en_prise};
use super::tunables::depth::*;
use super::tunables::pruning::*;
use super::value::{DECIDED, is_proven};
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Move, Position, PositionWithAttacks, attacks};

/// Reductions are summed in fractions of a ply.
const PLY: i32 = 256;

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
        let (position, color) = (self.position, self.position.side_to_move());
        let margin = reverse_futility_base() + (reverse_futility_depth() + reverse_futility_growth() * depth) * depth
            - when(self.improving, reverse_futility_improving())
            + when(!en_prise(position, color).is_empty(), reverse_futility_threatened())
            - when(!en_prise(position, !color).is_empty(), reverse_futility_threatening());
        (!self.was_pv && depth <= 9 && estimate - margin.max(0) >= beta).then_some((estimate + beta) / 2)
    }

    /// Razoring: whether the node is so far behind that no quiet move is likely to save it.
    #[inline(always)]
    pub fn invites_razoring(&self, estimate: Value) -> bool {
        let Query { depth, alpha, .. } = self.query;
        estimate + razoring_base() + razoring_depth() * (depth - 1) <= alpha && depth <= 3
    }

    /// Whether the node is far enough ahead for a null move to be worth trying.
    #[inline(always)]
    pub fn invites_null_move(&self, estimate: Value) -> bool {
        let Query { depth, beta, .. } = self.query;
        estimate >= beta && self.eval.is_some_and(|eval| eval >= beta + null_move_base() - null_move_depth() * depth)
    }

    /// How many plies less the search after a null move gets.
    #[inline(always)]
    pub fn null_move_reduction(&self, estimate: Value) -> i32 {
        let Query { depth, beta, .. } = self.query;
        (null_move_reduction() + null_move_reduction_depth() * depth + (estimate - beta).min(2 * PLY)) / PLY
    }

    /// With fewer pieces a ply costs less, and more often changes the verdict.
    #[inline(always)]
    fn pieces_gone(&self) -> i32 {
        (24 - self.position.occupied().len() as i32).max(0)
    }

    /// Whether a move is too unpromising to search at all. It may also drop the quiet moves after it.
    #[inline(always)]
    pub fn prune_move(&self, cpu: impl Cpu, candidate: &Candidate, picker: &mut Picker) -> bool {
        let (position, Query { depth, alpha, .. }) = (self.position, self.query);
        let &Candidate { mv, move_count, quiet, racing, score } = candidate;
        if alpha >= DECIDED {
            return false;
        }
        if move_count * if self.improving { 16 } else { 32 } >= late_move_base() + late_move_depth() * depth * depth {
            picker.skip_quiets();
        }
        if !quiet {
            return depth <= 8 && !see::at_least(cpu, position, mv, -noisy_exchange_depth() * depth - score / 64);
        }
        if racing {
            return false;
        }

        let likely_depth = (depth - 1 - (base_reduction(depth, move_count) - score / 32) / PLY).max(0);
        let margin = futility_base() + futility_depth() * likely_depth + futility_score() * score / 4096;
        let hope = self.eval.map(|eval| eval + margin);
        if likely_depth <= 7 && hope.is_some_and(|hope| hope <= alpha) && !checks_directly(cpu, position, mv) {
            picker.skip_quiets();
            return true;
        }
        if depth <= 5 && score < -score_per_depth() * depth {
            return true;
        }
        !see::at_least(cpu, position, mv, -quiet_exchange_base() - quiet_exchange_depth() * likely_depth * likely_depth)
    }

    /// How many plies less a late move gets on its first search.
    #[inline(always)]
    pub fn reduction(&self, stack: &Stack, candidate: &Candidate, child: &PositionWithAttacks) -> i32 {
        let (position, Query { ply, depth, alpha, beta, cut_node, .. }) = (self.position, self.query);
        let (us, them) = (position.side_to_move(), child.side_to_move());
        let shortfall = self.eval.map_or(0, |eval| (alpha - eval).clamp(-128, 384));
        let mut reduction = base_reduction(depth, candidate.move_count) - candidate.score * reduction_score() / 4096
            + shortfall * reduction_shortfall() / 128
            - (self.pieces_gone() - 10) * reduction_ending()
            + when(cut_node, reduction_cut_node())
            + when(!self.improving, reduction_not_improving())
            // The replies at the next ply have been finding cut-offs with ease.
            + when(stack[ply + 1].cutoffs > 2, reduction_cutoffs())
            - when(beta > alpha + 1, reduction_pv())
            - when(self.was_pv, reduction_was_pv())
            - when(self.was_pv && self.entry.is_some_and(|entry| entry.depth >= depth), reduction_deep_pv())
            - when(ply == 0, reduction_root())
            - when(child.faces_race(), reduction_race_threat())
            - when(child.in_check(), reduction_check())
            - when(candidate.racing, reduction_racing());
        if candidate.quiet {
            reduction += when(self.table_move.is_some_and(|mv| !is_quiet(position, mv)), reduction_noisy_table_move())
                + when(!en_prise(child, us).is_empty(), reduction_en_prise())
                - when(!(en_prise(child, them) - en_prise(position, them)).is_empty(), reduction_threat())
                - when(can_advance(position, them) & !can_advance(child, them), reduction_fence());
        } else {
            reduction -= reduction_noisy();
        }
        reduction / PLY
    }
}

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

/// Whether the piece that moves attacks the king. Uncovered checks are too rare to be worth finding here.
#[inline(always)]
fn checks_directly(cpu: impl Cpu, position: &Position, mv: Move) -> bool {
    let (color, occupied) = (position.side_to_move(), position.occupied() ^ mv.from().bitboard());
    attacks::of(cpu, color, position.mover(mv), mv.to(), occupied).contains(position.king(!color))
}

/// Grows with the logarithms of the depth and of the move count.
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
    reduction_base() + log(depth) * log(move_count) * reduction_logs() / 256
}
