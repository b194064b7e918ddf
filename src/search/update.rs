//! What a node teaches later ones: the updates of the move histories and of the corrections.

use bytemuck::Zeroable;

use super::correction::Corrections;
use super::history::{self, MoveHistory, PieceTo};
use super::node::{Candidate, Node, Query};
use super::picker::is_quiet;
use super::stack::Stack;
use super::table::Entry;
use super::tunables::ordering::{malus_share, refutation_share, second_search_bonus, table_share};
use super::value::is_proven;
use crate::rules::{Move, PositionWithAttacks};

#[derive(Zeroable)]
pub struct Histories {
    pub moves: MoveHistory,
    pub corrections: Corrections,
}

impl Histories {
    /// Credits the quiet move that led here with what it did for the evaluation. Few moves ever cause a cut-off, but
    /// every one that is searched teaches this much.
    #[inline(always)]
    pub fn update_from_eval(&mut self, stack: &Stack, node: &Node) {
        let ply = node.query.ply;
        if let (Some(after), Some(before), None) = (node.eval, stack.eval_before(ply, 1), node.query.excluded)
            && stack[ply].after_quiet
        {
            let bonus = history::bonus_for_gain(-after - before);
            self.moves.update_continuation(&stack[ply - 1].context, stack[ply].piece_to, bonus);
        }
    }

    /// Credits a quiet move whose cut-off the table remembers, as a search of it would have.
    #[inline(always)]
    pub fn update_from_table(&mut self, stack: &Stack, position: &PositionWithAttacks, query: Query, entry: Entry) {
        // The move may be another position's. The histories need no more of it than a piece to move.
        if let Some(mv) = entry.best_move
            && entry.value >= query.beta
            && is_quiet(position, mv)
            && position.us().all().contains(mv.from())
        {
            let context = stack.context(query.ply, position.theirs().all);
            self.moves.update_quiet(position, &context, mv, history::bonus(query.depth) * table_share() / 64);
        }
    }

    /// Learns whether a quiet move that beat its reduction `held` at the full depth.
    #[inline(always)]
    pub fn update_from_second_search(&mut self, node: &Node, candidate: &Candidate, held: bool) {
        if candidate.quiet {
            let bonus = if held { second_search_bonus() } else { -second_search_bonus() / 2 };
            self.moves.update_continuation(&node.context, PieceTo::new(node.position, candidate.mv), bonus);
        }
    }

    /// Moves `best_move` ahead of the `failures` that were searched in vain.
    #[inline(always)]
    pub fn update_ordering(&mut self, stack: &Stack, node: &Node, best_move: Option<Move>, failures: &[Move]) {
        let (position, ply) = (node.position, node.query.ply);
        let (history, bonus) = (&mut self.moves, history::bonus(node.query.depth));
        let Some(best_move) = best_move else {
            // Nothing worked here, so the opponent's last move did.
            if stack[ply].after_quiet {
                history.update_continuation(
                    &stack[ply - 1].context,
                    stack[ply].piece_to,
                    bonus * refutation_share() / 64,
                );
            }
            return;
        };
        let quiet_won = is_quiet(position, best_move);
        if quiet_won {
            history.set_refutation(position, best_move);
        }
        for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus * malus_share() / 64)).chain([(best_move, bonus)]) {
            if !is_quiet(position, mv) {
                history.update_noisy(position, mv, bonus);
            } else if quiet_won {
                history.update_quiet(position, &node.context, mv, bonus);
            }
        }
    }

    /// Learns from the evaluation's error, given the node's result. The evaluation is not to blame for missing a
    /// capture, nor wrong unless the bound shows it to be.
    #[inline(always)]
    pub fn update_corrections(&mut self, stack: &Stack, node: &Node, result: Entry) {
        if let Some(eval) = node.eval
            && result.best_move.is_none_or(|mv| is_quiet(node.position, mv))
            && !is_proven(result.value)
            && result.cuts_off(eval)
        {
            self.corrections.learn(stack[node.query.ply].correction_keys, result.depth, result.value - eval);
        }
    }
}
