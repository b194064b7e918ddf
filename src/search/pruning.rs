//! The conditions and margins of pruning, and the size of reductions. `alphabeta` decides when to ask for each.

use super::node::{Candidate, Node, Query};
use super::picker::MovePicker;
use super::see;
use super::stack::Stack;
use super::tunables::depth::*;
use super::tunables::pruning::*;
use super::value::{distance, is_proven, is_win};
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Move, Position, PositionWithAttacks, attacks};

/// One ply, in the fixed-point unit in which reductions are summed.
const PLY: i32 = 256;

// The greatest depth at which each technique applies.
const REVERSE_FUTILITY_MAX_DEPTH: i32 = 9;
const RAZORING_MAX_DEPTH: i32 = 3;
const FUTILITY_MAX_DEPTH: i32 = 7;
const HISTORY_PRUNING_MAX_DEPTH: i32 = 5;
const NOISY_SEE_MAX_DEPTH: i32 = 8;

/// The search for a win of up to this many plies prunes nothing, so that short wins are found at a low depth. The
/// search for a longer one prunes as usual, or it would never get deep enough.
const NEAR_END_PLIES: u32 = 7;
/// The least reduction, in plies, of which one ply may be given back in hindsight.
const HINDSIGHT_REDUCTION: i32 = 3;
/// The pieces on the board at the start of a game.
const START_PIECES: i32 = 24;
/// The number of captured pieces at which the material has no effect on a reduction.
const MIDDLEGAME_CAPTURES: i32 = 10;

impl Node<'_> {
    /// Hindsight extension: gives back a ply if the opponent's heavily reduced move has improved their evaluation.
    #[inline(always)]
    pub fn extend_in_hindsight(&mut self, stack: &Stack) {
        let ply = self.query.ply;
        if let Some(eval) = self.eval
            && let Some(parent_eval) = stack.eval_before(ply, 1)
            && !self.query.is_singular_search()
        {
            let opponent_gained = eval + parent_eval < 0;
            self.query.depth += i32::from(stack[ply].reduction >= HINDSIGHT_REDUCTION && opponent_gained);
        }
    }

    /// Whether `bound` asks if the game ends within [`NEAR_END_PLIES`] of this node.
    #[inline(always)]
    fn is_near_end(&self, bound: Value) -> bool {
        distance(bound) <= self.query.ply as u32 + NEAR_END_PLIES
    }

    /// The best guess at the node's value: the static evaluation, or the TT value if that is better informed. It is
    /// `None` if the node must not be pruned, because it has no evaluation or the end of the game is near.
    #[inline(always)]
    pub fn estimate(&self) -> Option<Value> {
        let eval = self.eval?;
        if self.is_near_end(self.query.beta) {
            return None;
        }
        Some(self.tt_entry.map_or(eval, |entry| entry.refine(eval)))
    }

    /// Reverse futility pruning. Returns the node's value if `estimate` beats beta by a margin that grows with depth.
    #[inline(always)]
    pub fn reverse_futility(&self, estimate: Value) -> Option<Value> {
        let Query { depth, beta, .. } = self.query;
        let us = self.position.side_to_move();
        let threatened = !self.position.en_prise(us).is_empty();
        let threatening = !self.position.en_prise(!us).is_empty();
        let margin = reverse_futility_base() + (reverse_futility_depth() + reverse_futility_growth() * depth) * depth
            - when(self.improving, reverse_futility_improving())
            + when(threatened, reverse_futility_threatened())
            - when(threatening, reverse_futility_threatening())
            + self.doubt * reverse_futility_doubt() / 64;
        let prunes = !self.was_pv && depth <= REVERSE_FUTILITY_MAX_DEPTH && estimate - margin.max(0) >= beta;
        // No search has confirmed the estimate, so it is trusted only half way.
        prunes.then_some(if is_proven(beta) { estimate } else { (estimate + beta) / 2 })
    }

    /// Razoring: whether the node is so far below alpha that no quiet move is likely to save it.
    #[inline(always)]
    pub fn should_razor(&self, estimate: Value) -> bool {
        let Query { depth, alpha, .. } = self.query;
        estimate + razoring_base() + razoring_depth() * (depth - 1) <= alpha && depth <= RAZORING_MAX_DEPTH
    }

    /// Whether the node is far enough ahead for a null move to be worth trying.
    #[inline(always)]
    pub fn should_try_null_move(&self, estimate: Value) -> bool {
        let Query { depth, beta, .. } = self.query;
        let margin = null_move_base() - null_move_depth() * depth;
        estimate >= beta && self.eval.is_some_and(|eval| eval >= beta + margin)
    }

    /// The plies by which the search after a null move is reduced. A large lead over beta adds up to two.
    #[inline(always)]
    pub fn null_move_reduction(&self, estimate: Value) -> i32 {
        let Query { depth, beta, .. } = self.query;
        let for_lead = (estimate - beta).min(2 * PLY);
        (null_move_reduction() + null_move_reduction_depth() * depth + for_lead) / PLY
    }

    /// Whether a move is too unpromising to search at all. This may also make `picker` skip the remaining quiet moves.
    #[inline(always)]
    pub fn should_prune(&self, cpu: impl Cpu, candidate: &Candidate, picker: &mut MovePicker) -> bool {
        let position = self.position;
        let Query { depth, alpha, .. } = self.query;
        let &Candidate { mv, move_count, quiet, racing, score } = candidate;
        if is_win(alpha) && self.is_near_end(alpha) {
            return false;
        }

        // Late move pruning: after enough moves have failed, the remaining quiet ones will too. The limit is in
        // sixteenths of a move, and is halved if the position is not improving.
        let weight_per_move = if self.improving { 16 } else { 32 };
        if move_count * weight_per_move >= late_move_base() + late_move_depth() * depth * depth {
            picker.skip_quiets();
        }

        // SEE pruning of noisy moves: the move loses more material than the remaining depth is likely to win back.
        if !quiet {
            let threshold = -noisy_exchange_depth() * depth - score / 64;
            return depth <= NOISY_SEE_MAX_DEPTH && !see::at_least(cpu, position, mv, threshold);
        }

        // A racing king can win the game however poor the evaluation is.
        if racing {
            return false;
        }

        // The margins below go by the depth that the move is likely to get after its late move reduction.
        let likely_reduction = (base_reduction(depth, move_count) - score / 32) / PLY;
        let lmr_depth = (depth - 1 - likely_reduction).max(0);

        // Futility pruning: even a generous gain would leave this move, and the later quiet ones, below alpha.
        let margin = futility_base() + futility_depth() * lmr_depth + futility_score() * score / 4096;
        let is_futile = self.eval.is_some_and(|eval| eval + margin <= alpha);
        if lmr_depth <= FUTILITY_MAX_DEPTH && is_futile && !gives_direct_check(cpu, position, mv) {
            picker.skip_quiets();
            return true;
        }

        // History pruning: the move looks poor, or has failed again and again in similar positions.
        depth <= HISTORY_PRUNING_MAX_DEPTH && score < -score_per_depth() * depth
    }

    /// Late move reductions: the plies by which the first search of `candidate`, which leads to `child`, is reduced.
    #[inline(always)]
    pub fn late_move_reduction(&self, stack: &Stack, candidate: &Candidate, child: &PositionWithAttacks) -> i32 {
        let position = self.position;
        let Query { ply, depth, alpha, beta, cut_node, .. } = self.query;

        let mut reduction = base_reduction(depth, candidate.move_count);

        // Reduce less for a move with a good prior or history.
        reduction -= candidate.score * reduction_score() / 4096;

        // Reduce more the further the evaluation is below alpha.
        let shortfall = self.eval.map_or(0, |eval| (alpha - eval).clamp(-128, 384));
        reduction += shortfall * reduction_shortfall() / 128;

        // Reduce less where the evaluation is in doubt.
        reduction -= self.doubt * reduction_doubt() / 16;

        // Reduce less in endings, where a ply costs less and more often changes the verdict.
        let captured = (START_PIECES - position.occupied().len() as i32).max(0);
        reduction -= (captured - MIDDLEGAME_CAPTURES) * reduction_ending();

        // Reduce more where a late move is unlikely to matter: in an expected cut node, in a position that is getting
        // worse, and when the opponent has been refuting moves with ease.
        reduction += when(cut_node, reduction_cut_node());
        reduction += when(!self.improving, reduction_not_improving());
        reduction += when(stack[ply + 1].cutoffs > 2, reduction_cutoffs());

        // Reduce less on the principal variation, and where it has been before.
        let has_deep_entry = self.tt_entry.is_some_and(|entry| entry.depth >= depth);
        reduction -= when(beta > alpha + 1, reduction_pv());
        reduction -= when(self.was_pv, reduction_was_pv());
        reduction -= when(self.was_pv && has_deep_entry, reduction_deep_pv());
        reduction -= when(ply == 0, reduction_root());

        // Reduce less for a forcing move, and for any move when we are in check or face a race.
        reduction -= when(child.faces_race(), reduction_race_threat());
        reduction -= when(child.in_check(), reduction_check());
        reduction -= when(candidate.racing, reduction_racing());
        reduction -= when(self.faces_race || position.in_check(), reduction_defence());

        // Reduce less in the search for a quicker win. The policy knows which moves win, but not how soon.
        reduction -= when(is_win(alpha), PLY);

        if candidate.quiet {
            // Reduce more if the best move is probably a capture.
            let tt_move_is_noisy = self.tt_move.is_some_and(|mv| !position.is_quiet(mv));
            reduction += when(tt_move_is_noisy, reduction_noisy_table_move());
        } else {
            reduction -= reduction_noisy();
        }
        reduction / PLY
    }
}

/// Returns `amount` if `condition` holds and otherwise zero, without a branch.
#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

/// Whether the piece that moves attacks the enemy king. Discovered checks are too rare to be worth finding here.
#[inline(always)]
fn gives_direct_check(cpu: impl Cpu, position: &Position, mv: Move) -> bool {
    let us = position.side_to_move();
    let occupied = position.occupied() ^ mv.from().bitboard();
    attacks::of(cpu, us, position.mover(mv), mv.to(), occupied).contains(position.king(!us))
}

/// The usual logarithmic part of a late move reduction, in units of [`PLY`].
#[inline(always)]
fn base_reduction(depth: i32, move_count: i32) -> i32 {
    let log = |number: i32| i32::from(LOGS[number as usize % LOGS.len()]);
    reduction_base() + log(depth) * log(move_count) * reduction_logs() / 256
}

/// Base-two logarithms in sixteenths, linear between powers of two. Integers give the same search on every platform.
static LOGS: [u8; 512] = {
    let mut logs = [0; 512];
    let mut number = 1;
    while number < logs.len() {
        let whole = number.ilog2() as usize;
        let sixteenths = ((16 * number) >> whole) - 16;
        logs[number] = (16 * whole + sixteenths) as u8;
        number += 1;
    }
    logs
};
