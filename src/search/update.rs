//! When the move histories and the correction history are updated, and by how much.

use bytemuck::Zeroable;

use super::correction::Corrections;
use super::history::{self, MoveHistory};
use super::node::Node;
use super::stack::Stack;
use super::transposition::Entry;
use super::tunables::ordering::{malus_share, refutation_share};
use super::value::is_proven;
use crate::rules::Move;

/// Everything that one thread learns as it searches.
#[derive(Zeroable)]
pub struct Histories {
    pub moves: MoveHistory,
    pub corrections: Corrections,
}

impl Histories {
    /// Credits the opponent's last quiet move with the change that it made to the static evaluation. Few moves ever
    /// cause a cutoff, but every move that is searched teaches this much.
    #[inline(always)]
    pub fn update_from_eval(&mut self, stack: &Stack, node: &Node) {
        let ply = node.query.ply;
        if let Some(eval) = node.eval
            && let Some(parent_eval) = stack.eval_before(ply, 1)
            && !node.query.is_singular_search()
            && stack[ply].after_quiet
        {
            let bonus = history::bonus_for_gain(-eval - parent_eval);
            self.moves.update_continuation(&stack[ply - 1].context, stack[ply].piece_to, bonus);
        }
    }

    /// Gives `best_move` a bonus, and a malus to the `failed_moves` that did not raise alpha.
    #[inline(always)]
    pub fn update_ordering(&mut self, stack: &Stack, node: &Node, best_move: Option<Move>, failed_moves: &[Move]) {
        let position = node.position;
        let ply = node.query.ply;
        let bonus = history::bonus(node.query.depth);

        let Some(best_move) = best_move else {
            // The node failed low, so the opponent's last move was a good one.
            if stack[ply].after_quiet {
                let bonus = bonus * refutation_share() / 64;
                self.moves.update_continuation(&stack[ply - 1].context, stack[ply].piece_to, bonus);
            }
            return;
        };

        // Losing to a capture says little about a quiet move, so quiet moves are only compared with each other.
        let best_is_quiet = position.is_quiet(best_move);
        let malus = -bonus * malus_share() / 64;
        for &mv in failed_moves {
            if !position.is_quiet(mv) {
                self.moves.update_noisy(position, mv, malus);
            } else if best_is_quiet {
                self.moves.update_quiet(position, &node.context, mv, malus);
            }
        }

        if best_is_quiet {
            self.moves.set_refutation(position, best_move);
            self.moves.update_quiet(position, &node.context, best_move, bonus);
        } else {
            self.moves.update_noisy(position, best_move, bonus);
        }
    }

    /// Updates the correction history with the gap between the static evaluation and the node's `result`. The
    /// evaluation is not to blame for missing a capture, and is not wrong unless the bound shows it to be.
    #[inline(always)]
    pub fn update_corrections(&mut self, stack: &Stack, node: &Node, result: Entry) {
        if let Some(eval) = node.eval
            && result.best_move.is_none_or(|mv| node.position.is_quiet(mv))
            && !is_proven(result.value)
            && result.cuts_off(eval)
        {
            self.corrections.update(stack[node.query.ply].correction_keys, result.depth, result.value - eval);
        }
    }
}
