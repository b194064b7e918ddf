//! A one-ply search followed by quiescence, which labels the positions of self-play quickly.

use std::cmp::Reverse;
use std::ops::ControlFlow::Break;

use arrayvec::ArrayVec;

use super::see;
use super::value::{INFINITY, loss_at, win_at};
use super::worker::Worker;
use crate::eval::{MAX_EVAL, Value};
use crate::platform::cpu::Cpu;
use crate::rules::{MAX_MOVES, Move, PositionWithAttacks};

impl<C: Cpu> Worker<'_, C> {
    /// Returns the best move of the root `position` and its value, or `None` if there is no legal move.
    #[inline(always)]
    pub fn search_one_ply(&mut self, position: &PositionWithAttacks) -> Option<(Move, Value)> {
        if let Some(step) = position.winning_step() {
            return Some((step, win_at(1)));
        }

        let mut child = PositionWithAttacks::blank();
        let mut moves = ArrayVec::<_, MAX_MOVES>::new();
        for mv in position.legal_moves() {
            moves.push((mv, self.upper_bound(position, mv)));
        }
        // Highest bound first. Checks and race threats have no bound, so they come last and are always searched.
        moves.sort_unstable_by_key(|&(_, upper_bound)| Reverse(upper_bound));

        let mut best_move = None;
        let mut best_value = -INFINITY;
        for &(mv, upper_bound) in &moves {
            if upper_bound.is_some_and(|upper_bound| upper_bound <= best_value) {
                continue;
            }
            child.set_after(self.cpu, position, mv);
            self.descend(position, 0, mv, &child);
            let value = if child.in_check() {
                -self.search_evasions(&child, -best_value)
            } else {
                -self.quiesce::<true>(&child, 1, -INFINITY, -best_value)
            };
            if value > best_value {
                best_move = Some(mv);
                best_value = value;
            }
        }
        Some((best_move?, best_value))
    }

    /// The value of `position`, which follows a check at the root. Every evasion is tried. The quiescence search would
    /// settle for the first sound one, and the network would learn from that to overrate checks.
    #[inline(always)]
    fn search_evasions(&mut self, position: &PositionWithAttacks, beta: Value) -> Value {
        if let Break(value) = self.enter(position, 1) {
            return value;
        }
        let mut child = PositionWithAttacks::blank();
        let mut best_value = loss_at(1);
        for mv in position.legal_moves() {
            if best_value >= beta {
                break;
            }
            child.set_after(self.cpu, position, mv);
            self.descend(position, 1, mv, &child);
            best_value = best_value.max(-self.quiesce::<true>(&child, 2, -beta, -best_value));
        }
        best_value
    }

    /// The most that `mv` can be worth, which is the evaluation after it, because the opponent may stand pat. There is
    /// no such bound for a check or a race threat. The rare stalemate or fifty-move draw is overlooked.
    #[inline(always)]
    fn upper_bound(&mut self, position: &PositionWithAttacks, mv: Move) -> Option<Value> {
        let mut child = PositionWithAttacks::blank();
        child.set_after(self.cpu, position, mv);
        if child.in_check() || child.faces_race() {
            return None;
        }
        // SEE pruning: a move that gives material away counts as hopeless, so it is tried only to avoid a loss.
        if !see::at_least(self.cpu, position, mv, 0) && !position.faces_race() {
            return Some(-MAX_EVAL);
        }
        self.descend(position, 0, mv, &child);
        Some(-self.evaluate(&child, 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;
    use crate::search::Searcher;
    use crate::search::value::is_proven;

    fn search(fen: &str) -> Option<(String, Value)> {
        let (mv, value) = Searcher::new().search_one_ply(&Game::new(fen.parse().unwrap()))?;
        Some((mv.to_string(), value))
    }

    #[test]
    fn it_sees_a_race_or_a_checkmate_one_move_away() {
        assert_eq!(search("6/k4K/6/6/6/6/6/6 w").unwrap().1, win_at(1));
        assert_eq!(search("k5/ppp3/6/6/6/6/6/K4V w"), Some(("f1f8".into(), win_at(1))));
        assert_eq!(search("6/6/6/6/6/6/k5/5K w").unwrap().1, loss_at(2));
        assert_eq!(search("k4V/ppp3/6/6/6/6/6/K5 b"), None);
    }

    #[test]
    fn it_takes_a_free_piece() {
        let (mv, value) = search("k5/pp4/5v/6/6/6/PP4/K4V w").unwrap();
        assert_eq!(mv, "f1f6");
        assert!(value > 0 && !is_proven(value), "{value}");
    }
}
