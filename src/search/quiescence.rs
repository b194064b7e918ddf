//! The quiescence search, which goes on past the horizon until the position is quiet enough to evaluate.

use std::ops::ControlFlow::{Break, Continue};

use super::node::loses_race;
use super::picker::MovePicker;
use super::recall::Recalled;
use super::see;
use super::transposition::{Bounds, Entry};
use super::tunables::pruning::capture_margin;
use super::value::{DRAW, INFINITY, debug_assert_window, is_loss, is_proven, is_win, loss_at};
use super::worker::{Entered, Worker};
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Bitboard, PositionWithAttacks};

/// The quiet defences that one line may have. Each can be a check or a race threat itself, and unlike captures they
/// never run out.
const QUIET_DEFENCES: u32 = 4;
/// The nodes that one quiescence search may take. Games stay far below it, but a board full of queens would take hours.
const MAX_NODES: u64 = 512;

impl<C: Cpu> Worker<'_, C> {
    /// Searches captures and promotions. A side that is in check or faces a race searches its quiet defences too.
    #[inline(always)]
    pub fn quiesce<const PV: bool>(
        &mut self,
        position: &PositionWithAttacks,
        ply: usize,
        alpha: Value,
        beta: Value,
    ) -> Value {
        self.quiescence_node_limit = self.monitor.nodes + MAX_NODES;
        self.quiesce_within::<PV>(position, ply, alpha, beta, QUIET_DEFENCES)
    }

    /// The recursive step, which keeps to the limits that [`Worker::quiesce`] has set.
    #[inline(always)]
    fn quiesce_within<const PV: bool>(
        &mut self,
        position: &PositionWithAttacks,
        ply: usize,
        alpha: Value,
        beta: Value,
        defences_left: u32,
    ) -> Value {
        self.cpu.run_scalar(
            #[inline(always)]
            move || self.quiesce_node::<PV>(position, ply, alpha, beta, defences_left),
        )
    }

    #[inline(always)]
    fn quiesce_node<const PV: bool>(
        &mut self,
        position: &PositionWithAttacks,
        ply: usize,
        mut alpha: Value,
        beta: Value,
        defences_left: u32,
    ) -> Value {
        debug_assert_window::<PV>(alpha, beta);

        let Entered { trusts_tt, table_bound } = match self.enter(position, ply) {
            Break(value) => return value,
            Continue(entered) => entered,
        };
        let cpu = self.cpu;
        let faces_race = position.faces_race();
        // As in the main search, the evaluation fills the wait for the TT entry.
        let eval = self.static_eval(position, ply);
        let must_defend = eval.is_none();

        let Recalled { entry: tt_entry, known } = self.recall(position, ply, beta).with_table(table_bound);
        // A PV node takes no proof from the TT, because it would come without its line.
        if PV {
            if let Some(bound) = table_bound {
                return bound;
            }
        } else if let Some(known) = known {
            self.stack[ply].rests_on = known.rests_on;
            return known.value;
        }

        if !trusts_tt && let Some(value) = self.cycle_cutoff(position, ply, 0, beta) {
            return value;
        }

        // TT cutoff: an entry of any depth is deep enough here.
        if let Some(entry) = tt_entry
            && !PV
            && trusts_tt
            && entry.cuts_off(beta)
        {
            return entry.value;
        }

        if (must_defend && defences_left == 0) || self.monitor.nodes > self.quiescence_node_limit {
            return self.evaluate(position, ply);
        }

        // Stand pat: a side that is under no threat may decline every capture.
        let mut best_value = loss_at(ply);
        if let Some(eval) = eval {
            best_value = tt_entry.map_or(eval, |entry| entry.refine(eval));
            if best_value >= beta {
                // No search has confirmed the evaluation, so it is trusted only half way.
                return if is_proven(beta) { best_value } else { (best_value + beta) / 2 };
            }
            alpha = alpha.max(best_value);
        }

        let tt_move = tt_entry.and_then(|entry| entry.best_move).filter(
            #[inline(always)]
            |&mv| (must_defend || !position.is_quiet(mv)) && position.is_legal_on(cpu, mv),
        );
        let mut picker = MovePicker::new(tt_move);
        if !must_defend {
            picker.skip_quiets();
        }
        let context = self.stack.context(ply, Bitboard::EMPTY);
        let mut best_move = None;
        let mut child = PositionWithAttacks::blank();

        while let Some(mv) = picker.next(self.cpu, position, &self.histories.moves, &context) {
            // SEE pruning: captures that lose material are tried only to avoid a loss.
            if !is_loss(best_value) && picker.is_at_bad_noisy() {
                break;
            }

            child.set_after(self.cpu, position, mv);
            if faces_race && best_value >= loss_at(ply + 2) && loses_race(&child) {
                continue;
            }

            // Delta pruning: the victim and a margin would not bring us up to alpha, and the move forces nothing.
            if let Some(optimistic_value) = eval.map(|eval| eval + see::gain(position, mv) + capture_margin())
                && optimistic_value <= alpha
                && !child.faces_race()
                && !child.in_check()
            {
                best_value = best_value.max(optimistic_value);
                continue;
            }

            self.descend(position, ply, mv, &child);
            let quiet = position.is_quiet(mv);
            let value = -self.quiesce_within::<PV>(&child, ply + 1, -beta, -alpha, defences_left - u32::from(quiet));
            if self.monitor.aborted {
                return DRAW;
            }
            debug_assert!(value.abs() < INFINITY, "the value {value} is out of range");

            // A cutoff rests on its own move alone, and any other value on all the moves.
            let others_rest_on = if value >= beta { 0 } else { self.stack[ply].rests_on };
            self.stack[ply].rests_on = others_rest_on.max(self.stack.child_rests_on(ply));

            best_value = best_value.max(value);
            if value > alpha {
                alpha = value;
                best_move = Some(mv);
                if PV {
                    self.stack.update_pv(ply, mv);
                }
                if value >= beta {
                    break;
                }
            }

            // One sound evasion shows that a check is not mate. The defences to a race are few, so all are searched.
            if !faces_race && !is_loss(best_value) && quiet {
                picker.skip_quiets();
            }
        }

        let has_won = best_move.is_some() && is_win(best_value);
        let bound = if best_value >= beta || has_won { Bounds::LOWER } else { Bounds::UPPER };
        let was_pv = tt_entry.is_some_and(|entry| entry.was_pv);
        self.remember(position, ply, Entry { best_move, value: best_value, bound, depth: 0, was_pv });
        best_value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;
    use crate::rules::Game;
    use crate::search::shared::Shared;
    use crate::search::thread_data::ThreadData;
    use crate::search::transposition::TranspositionTable;
    use crate::search::{Limits, Settings};

    /// The deepest ply that quiescence searches reach in `game`, if a line may have this many quiet `defences`.
    fn longest_line(game: &Game, defences: u32) -> usize {
        let settings = Settings { network: None, ..Settings::default() };
        let tt = TranspositionTable::new(1).unwrap().into();
        let shared = Shared::new(game, &Limits::default(), &settings, &tt);
        let mut data = ThreadData::new().unwrap();
        let mut worker = Worker::new(Portable, &shared, &mut data, None);
        worker.quiescence_node_limit = 20_000;
        for beta in (-3000..3000).step_by(250) {
            worker.quiesce_within::<false>(&shared.position, 0, beta - 1, beta, defences);
        }
        worker.seldepth
    }

    #[test]
    fn checks_that_answer_race_threats_come_to_an_end() {
        // Each step out of check threatens to win the race, and the cannon stops that with another check.
        let game = Game::new("2k3/K1p2N/1O4/1b4/o5/4o1/6/c5 w".parse().unwrap());
        let bounded = longest_line(&game, QUIET_DEFENCES);
        let unbounded = longest_line(&game, u32::MAX);
        assert!(bounded <= 8 && unbounded > 20, "{bounded} and {unbounded} plies");
    }
}
