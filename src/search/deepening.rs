//! Iterative deepening: ever deeper searches of the root, each ordered by the one before.

use std::cmp::Reverse;

use super::finding::{Finding, after_interruption};
use super::monitor::{Monitor, Shared};
use super::node::Query;
use super::root::{Root, RootMove};
use super::time::Stability;
use super::tunables::depth::aspiration;
use super::value::{INFINITY, distance, is_proven, is_win};
use crate::platform::cpu::Cpu;
use crate::rules::MAX_PLY;

const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;
/// The depth past a proven result's own length at which a shorter one is no longer sought on the clock.
const PROOF_SURPLUS: u32 = 6;

/// What one thread has found.
#[derive(Clone)]
pub struct Iteration {
    /// The last depth that was completed.
    pub depth: u32,
    /// Best first.
    pub lines: Vec<Finding>,
}

/// Deepens until a limit is met, calling `on_iteration` after each iteration that is not the last.
pub fn deepen(
    root: &mut Root<impl Cpu>,
    mut moves: Vec<RootMove>,
    mut on_iteration: impl FnMut(&mut Monitor, &Iteration),
) -> Iteration {
    let Shared { limits, settings, .. } = root.worker.monitor.shared;
    let is_main = root.worker.monitor.timer.is_some();
    let settled = settings.tablebase.is_some() && moves.iter().all(|root| root.terminal);
    let depth_limit = if settled { Some(1) } else { limits.depth.filter(|_| is_main) };
    let last_depth = depth_limit.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH));
    let lines = settings.multi_pv.clamp(1, moves.len());
    let best_of = |moves: &[RootMove]| moves[..lines].iter().map(|root| root.latest.clone()).collect();
    let mut found = Iteration { depth: 1, lines: best_of(&moves) };
    let mut stable_iterations = 0;

    for depth in 1..=last_depth {
        (root.worker.monitor.root_depth, root.worker.seldepth) = (depth as i32, 0);
        for line in 0..lines {
            aspiration_search(root, &mut moves[line..]);
            if root.worker.monitor.aborted {
                break;
            }
            moves[..=line].sort_by_key(|root| Reverse(root.value));
        }
        if root.worker.monitor.aborted {
            found.lines = after_interruption(found.lines, &Vec::from_iter(moves.iter().map(|root| &root.latest)));
            break;
        }

        let (best, last, monitor) = (&moves[0], &found.lines[0], &mut root.worker.monitor);
        stable_iterations = if best.latest.mv() == last.mv() { stable_iterations + 1 } else { 0 };
        let effort = best.nodes as f64 / monitor.nodes.max(1) as f64;
        let stability = Stability { iterations: stable_iterations, effort, fall: last.value - best.value };
        found = Iteration { depth, lines: best_of(&moves) };
        monitor.poll();
        if depth == last_depth || monitor.aborted || is_satisfied(monitor, &found, moves.len(), &stability) {
            break;
        }
        on_iteration(monitor, &found);
    }
    found.lines.iter_mut().for_each(|line| root.add_reply(line));
    found
}

/// Finds the best of `moves`. A narrow window around the last value is cheaper, and is widened when it misses.
fn aspiration_search(root: &mut Root<impl Cpu>, moves: &mut [RootMove]) {
    let (expected, full_depth) = (moves[0].expected, root.worker.monitor.root_depth);
    let mut width =
        if full_depth < 4 || is_proven(expected) { 2 * INFINITY } else { aspiration() + expected.abs() / 16 };
    let (mut alpha, mut beta) = (expected - width, expected + width);
    let mut depth = full_depth;
    loop {
        (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
        let value = root.search(moves, Query::between(alpha, beta, 0, depth));
        if root.worker.monitor.aborted || (alpha < value && value < beta) {
            return;
        }
        width = if is_proven(value) { 2 * INFINITY } else { width + width / 2 };
        if value <= alpha {
            (alpha, depth) = (value - width, full_depth);
        } else {
            // A move that is better than expected needs no full-depth proof of by how much.
            beta = value + width;
            depth = (depth - i32::from(!is_proven(value))).max(full_depth - 3).max(1);
        }
    }
}

/// Whether the main thread has no use for another iteration.
fn is_satisfied(monitor: &Monitor, found: &Iteration, choices: usize, stability: &Stability) -> bool {
    let Shared { limits, settings, .. } = monitor.shared;
    let Some(timer) = &monitor.timer else { return false };
    let value = found.lines[0].value;
    let mate_found = is_win(value) && limits.mate.is_some_and(|moves| distance(value).div_ceil(2) <= moves);
    let decided = choices == 1 || (is_proven(value) && found.depth >= distance(value) + PROOF_SURPLUS);
    mate_found
        || limits.soft_nodes.is_some_and(|nodes| monitor.nodes >= nodes || is_proven(value))
        || monitor.nodes >= settings.skill.nodes
        || (decided && timer.saves_time())
        || timer.is_enough(stability)
}
