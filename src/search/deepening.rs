//! Iterative deepening: ever deeper searches of the root, each ordered by the one before.

use std::cmp::Reverse;

use super::node::Query;
use super::root::RootMove;
use super::time::Stability;
use super::value::{INFINITY, distance, is_proven, is_win};
use super::worker::{Shared, Worker};
use crate::board::Position;
use crate::eval::Value;
use crate::types::MAX_PLY;

const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;
/// Half the width of the first window around the last iteration's value.
const ASPIRATION: Value = 22;
/// The depth past a proven result's own length at which a shorter one is no longer sought on the clock.
const PROOF_SURPLUS: u32 = 6;

/// A worker's result.
pub struct Verdict {
    pub depth: u32,
    /// Best first.
    pub moves: Vec<RootMove>,
}

impl Worker<'_> {
    /// Deepens until a limit is met, calling `on_iteration` after each iteration that is not the last.
    pub fn deepen(
        &mut self,
        position: &Position,
        moves: Vec<RootMove>,
        mut on_iteration: impl FnMut(&mut Self, &Verdict),
    ) -> Verdict {
        let Shared { limits, settings, .. } = self.shared;
        let last_depth =
            limits.depth.filter(|_| self.timer.is_some()).map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH));
        let lines = settings.multi_pv.clamp(1, moves.len());
        let mut verdict = Verdict { depth: 1, moves };
        let mut stable_iterations = 0;

        for depth in 1..=last_depth {
            let (last_best, last_value) = (verdict.moves[0].mv(), verdict.moves[0].known_value);
            (self.root_depth, self.seldepth) = (depth as i32, 0);
            for line in 0..lines {
                self.aspire(position, &mut verdict.moves[line..]);
                if self.aborted {
                    return verdict;
                }
                verdict.moves[..=line].sort_by_key(|root| Reverse(root.value));
            }
            verdict.depth = depth;

            let best = &verdict.moves[0];
            stable_iterations = if best.mv() == last_best { stable_iterations + 1 } else { 0 };
            let effort = best.nodes as f64 / self.nodes.max(1) as f64;
            let stability = Stability { iterations: stable_iterations, effort, fall: last_value - best.value };
            self.poll();
            if depth == last_depth || self.aborted || self.is_satisfied(&verdict, &stability) {
                break;
            }
            on_iteration(self, &verdict);
        }
        verdict
    }

    /// Finds the best of `moves`. A narrow window around the last value is cheaper, and is widened when it misses.
    fn aspire(&mut self, position: &Position, moves: &mut [RootMove]) {
        let expected = moves[0].known_value;
        let mut width =
            if self.root_depth < 4 || is_proven(expected) { 2 * INFINITY } else { ASPIRATION + expected.abs() / 16 };
        let (mut alpha, mut beta) = (expected - width, expected + width);
        let mut depth = self.root_depth;
        loop {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let value = self.search_root(position, moves, Query::between(alpha, beta, 0, depth));
            if self.aborted || (alpha < value && value < beta) {
                return;
            }
            width = if is_proven(value) { 2 * INFINITY } else { width + width / 2 };
            if value <= alpha {
                (alpha, depth) = (value - width, self.root_depth);
            } else {
                // A move that is better than expected needs no full-depth proof of by how much.
                beta = value + width;
                depth = (depth - i32::from(!is_proven(value))).max(self.root_depth - 3).max(1);
            }
        }
    }

    /// Whether the leading worker has no use for another iteration.
    fn is_satisfied(&self, verdict: &Verdict, stability: &Stability) -> bool {
        let Shared { limits, settings, signals, .. } = self.shared;
        let Some(timer) = &self.timer else { return false };
        let value = verdict.moves[0].value;
        let mate_found = is_win(value) && limits.mate.is_some_and(|moves| distance(value).div_ceil(2) <= moves);
        let decided =
            verdict.moves.len() == 1 || (is_proven(value) && verdict.depth >= distance(value) + PROOF_SURPLUS);
        mate_found
            || self.nodes >= settings.skill.nodes
            || (decided && timer.saves_time(signals))
            || timer.is_enough(signals, stability)
    }
}
