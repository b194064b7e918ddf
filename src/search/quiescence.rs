//! The search past the horizon, which goes on until the position is quiet enough to evaluate.

use std::ops::ControlFlow::{Break, Continue};

use super::node::loses_race;
use super::picker::{Picker, is_quiet};
use super::see;
use super::table::{Bounds, Entry};
use super::tunables::pruning::capture_margin;
use super::value::{DRAW, is_loss, is_proven, loss_at};
use super::worker::Worker;
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Bitboard, PositionWithAttacks};

/// The quiet defences that one line may have. Each can be a check or a race threat itself, and unlike captures they
/// never run out.
const QUIET_DEFENCES: u32 = 4;
/// The nodes that one search may take. Games stay far below it, but a board full of queens would take hours.
const MAX_NODES: u64 = 512;

impl<C: Cpu> Worker<'_, C> {
    /// Searches captures and promotions; or every defence, when in check or when the enemy king is about to step home.
    #[inline(always)]
    pub fn quiesce<const PV: bool>(
        &mut self,
        position: &PositionWithAttacks,
        ply: usize,
        alpha: Value,
        beta: Value,
    ) -> Value {
        self.quiescence_end = self.monitor.nodes + MAX_NODES;
        self.quiesce_within::<PV>(position, ply, alpha, beta, QUIET_DEFENCES)
    }

    #[inline(always)]
    fn quiesce_within<const PV: bool>(
        &mut self,
        position: &PositionWithAttacks,
        ply: usize,
        alpha: Value,
        beta: Value,
        defences: u32,
    ) -> Value {
        self.cpu.run_scalar(
            #[inline(always)]
            move || self.quiesce_node::<PV>(position, ply, alpha, beta, defences),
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
        let trusts_table = match self.enter(position, ply) {
            Break(value) => return value,
            Continue(trusts_table) => trusts_table,
        };
        if !trusts_table && let Some(value) = self.cycle_cutoff(position, ply, 0, beta) {
            return value;
        }
        let cpu = self.cpu;
        let racing = position.faces_race();
        let must_defend = racing || position.in_check();
        let entry = self.probe(position, ply);
        if let Some(entry) = entry.filter(|entry| !PV && trusts_table && entry.cuts_off(beta)) {
            return entry.value;
        }
        if (must_defend && defences_left == 0) || self.monitor.nodes > self.quiescence_end {
            return self.evaluate(position, ply);
        }

        let mut best = loss_at(ply);
        let eval = (!must_defend).then(
            #[inline(always)]
            || self.evaluate(position, ply),
        );
        if let Some(eval) = eval {
            let better = entry.filter(|entry| !is_proven(entry.value) && entry.cuts_off(eval));
            best = better.map_or(eval, |entry| entry.value);
            if best >= beta {
                // An evaluation that no search has confirmed is trusted only half way.
                return if is_proven(beta) { best } else { (best + beta) / 2 };
            }
            alpha = alpha.max(best);
        }

        let table_move = entry.and_then(|entry| entry.best_move);
        let mut picker = Picker::new(table_move.filter(
            #[inline(always)]
            |&mv| (must_defend || !is_quiet(position, mv)) && position.is_legal_on(cpu, mv),
        ));
        if !must_defend {
            picker.skip_quiets();
        }
        let context = self.stack.context(ply, Bitboard::EMPTY);
        let mut best_move = None;
        while let Some(mv) = picker.next(self.cpu, position, &self.histories.moves, &context) {
            if !is_loss(best) && picker.is_at_bad_noisy() {
                break;
            }
            let mut child = position.fork();
            self.play(&mut child, mv);
            if racing && best >= loss_at(ply + 2) && loses_race(&child) {
                continue;
            }
            if let Some(hope) = eval.map(|eval| eval + see::gain(position, mv) + capture_margin())
                && hope <= alpha
                && !child.faces_race()
                && !child.in_check()
            {
                best = best.max(hope);
                continue;
            }

            self.descend(position, ply, mv, &child);
            let quiet = is_quiet(position, mv);
            let value = -self.quiesce_within::<PV>(&child, ply + 1, -beta, -alpha, defences_left - u32::from(quiet));
            if self.monitor.aborted {
                return DRAW;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, best_move) = (value, Some(mv));
                if PV {
                    self.stack.extend_pv(ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
            // One sound answer to a check shows that it is no mate. The defences to a race are few, and all count.
            if !racing && !is_loss(best) && quiet {
                picker.skip_quiets();
            }
        }

        if !self.stack[ply].path_dependent {
            let bound = if best >= beta { Bounds::LOWER } else { Bounds::UPPER };
            let was_pv = entry.is_some_and(|entry| entry.was_pv);
            self.table.store(position.key(), ply, Entry { best_move, value: best, bound, depth: 0, was_pv });
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;
    use crate::rules::Game;
    use crate::search::monitor::Shared;
    use crate::search::table::Table;
    use crate::search::{Limits, Settings};

    #[test]
    fn checks_that_answer_race_threats_come_to_an_end() {
        // Each step out of check threatens to win the race, and the cannon stops that with another check.
        let game = Game::new("2k3/K1p2N/1O4/1b4/o5/4o1/6/c5 w".parse().unwrap());
        let longest_line = |defences| {
            let (settings, table) = (Settings { network: None, ..Settings::default() }, Table::new(1).unwrap().into());
            let (shared, mut histories) =
                (Shared::new(&game, &Limits::default(), &settings, &table), bytemuck::zeroed_box());
            let mut worker = Worker::new(Portable, &shared, &mut histories, None);
            worker.quiescence_end = 20_000;
            for beta in (-3000..3000).step_by(250) {
                worker.quiesce_within::<false>(
                    &PositionWithAttacks::new(Portable, game.position().clone()),
                    0,
                    beta - 1,
                    beta,
                    defences,
                );
            }
            worker.seldepth
        };
        let (bounded, unbounded) = (longest_line(QUIET_DEFENCES), longest_line(u32::MAX));
        assert!(bounded <= 8 && unbounded > 20, "{bounded} and {unbounded} plies");
    }
}
