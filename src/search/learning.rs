//! What a node leaves behind for later ones: in the histories, the corrections and the table.

use super::history;
use super::node::{Node, Query};
use super::picker::is_quiet;
use super::table::{Bound, Entry};
use super::value::is_proven;
use super::worker::Worker;
use crate::eval::Value;
use crate::types::Move;

impl Worker<'_> {
    /// Credits the quiet move that led here with what it did for the evaluation. Few moves ever cause a cut-off, but
    /// every one that is searched teaches this much.
    #[inline]
    pub fn learn_from_evaluation(&mut self, node: &Node) {
        let ply = node.query.ply;
        if let (Some(after), Some(before), None) = (node.eval, self.path.eval_before(ply, 1), node.query.excluded)
            && self.path[ply].arrived_quietly
        {
            let bonus = history::bonus_for_gain(-after - before);
            self.experience.history.reward_continuation(&self.path[ply - 1].context, self.path[ply].arrival, bonus);
        }
    }

    /// Moves `best_move` ahead of the `failures` that were searched in vain.
    #[inline]
    pub fn learn_ordering(&mut self, node: &Node, best_move: Option<Move>, failures: &[Move]) {
        let (position, ply) = (node.position, node.query.ply);
        let (history, bonus) = (&mut self.experience.history, history::bonus(node.query.depth));
        let Some(best_move) = best_move else {
            // Nothing worked here, so the opponent's last move did.
            if self.path[ply].arrived_quietly {
                history.reward_continuation(&self.path[ply - 1].context, self.path[ply].arrival, bonus / 2);
            }
            return;
        };
        let quiet_won = is_quiet(position, best_move);
        for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus * 3 / 4)).chain([(best_move, bonus)]) {
            if !is_quiet(position, mv) {
                history.reward_noisy(position, mv, bonus);
            } else if quiet_won {
                history.reward_quiet(position, &node.context, mv, bonus);
            }
        }
    }

    /// Stores the node's result in the table, and learns from the evaluation's error.
    #[inline]
    pub fn record(&mut self, node: &Node, value: Value, best_move: Option<Move>) {
        let (position, Query { ply, depth, beta, .. }) = (node.position, node.query);
        let bound = match best_move {
            _ if self.path[ply].path_dependent => Bound::empty(),
            _ if value >= beta => Bound::LOWER,
            Some(_) => Bound::EXACT,
            None => Bound::UPPER,
        };
        let entry = Entry { best_move, value, bound, depth, was_pv: node.was_pv };
        self.table.store(position.key(), ply, entry);

        // The evaluation is not to blame for missing a capture, nor wrong unless the bound shows it to be.
        if let Some(eval) = node.eval
            && best_move.is_none_or(|mv| is_quiet(position, mv))
            && !is_proven(value)
            && entry.settles(eval)
        {
            self.experience.corrections.learn(position, depth, value - eval);
        }
    }
}
