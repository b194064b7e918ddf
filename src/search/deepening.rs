//! Iterative deepening and aspiration windows: ever deeper searches of the root, each ordered by the one before.

use super::finding::{Finding, RootMove, after_interruption};
use super::monitor::Monitor;
use super::node::Query;
use super::proof_numbers::ProofAttempt;
use super::root::{Root, sort_best_first};
use super::shared::Shared;
use super::time::Stability;
use super::tunables::depth::aspiration;
use super::value::{INFINITY, distance, is_proven, is_win};
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::MAX_PLY;

const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;
/// On the clock, the search for a shorter proof ends this many plies past the length of the one that it has.
const PROOF_SURPLUS: u32 = 6;
/// The first depth with an aspiration window. Shallower values swing too much.
const ASPIRATION_DEPTH: i32 = 4;
/// The most plies that repeated fail highs take off the depth of an iteration.
const MAX_FAIL_HIGH_REDUCTION: i32 = 3;
/// A distance that opens a window fully from any value.
const FULL_WIDTH: Value = 2 * INFINITY;

/// What one thread has found.
#[derive(Clone)]
pub struct Iteration {
    /// The last depth that was completed.
    pub depth: u32,
    /// One line for each PV that was asked for, best first.
    pub lines: Vec<Finding>,
}

impl Iteration {
    /// Takes the first `line_count` of `moves`, which are sorted best first.
    fn new(depth: u32, moves: &[RootMove], line_count: usize) -> Self {
        let lines = moves[..line_count].iter().map(|root_move| root_move.finding.clone()).collect();
        Self { depth, lines }
    }

    pub fn best(&self) -> &Finding {
        &self.lines[0]
    }
}

/// Deepens until a limit is met, calling `on_iteration` after each iteration that is not the last.
pub fn deepen(
    root: &mut Root<impl Cpu>,
    mut moves: Vec<RootMove>,
    mut on_iteration: impl FnMut(&mut Monitor, &Iteration),
) -> Iteration {
    let last_depth = last_depth(&root.worker.monitor, &moves);
    let line_count = root.worker.monitor.shared.settings.multi_pv.clamp(1, moves.len());
    let mut found = Iteration::new(1, &moves, line_count);
    let mut stable_iterations = 0;
    let mut proof_nodes = 0;

    for depth in 1..=last_depth {
        root.worker.monitor.root_depth = depth as i32;
        root.worker.seldepth = 0;
        if let Some(attempt) = ProofAttempt::plan(&root.worker.monitor, moves[0].finding.value, proof_nodes) {
            let nodes_before = root.worker.monitor.nodes;
            root.prove(&mut moves, attempt);
            proof_nodes += root.worker.monitor.nodes - nodes_before;
        }
        search_lines(root, &mut moves, line_count);

        let monitor = &mut root.worker.monitor;
        if monitor.aborted {
            let latest: Vec<_> = moves.iter().map(|root_move| &root_move.finding).collect();
            found.lines = after_interruption(found.lines, &latest);
            break;
        }

        let best = &moves[0];
        let previous = found.best();
        stable_iterations = if best.finding.mv() == previous.mv() { stable_iterations + 1 } else { 0 };
        let stability = Stability {
            iterations: stable_iterations,
            effort: best.nodes as f64 / (monitor.nodes - proof_nodes).max(1) as f64,
            score_drop: previous.value - best.value,
        };
        found = Iteration::new(depth, &moves, line_count);

        monitor.poll();
        if depth == last_depth || monitor.aborted || soft_limit_reached(monitor, &found, moves.len(), &stability) {
            break;
        }
        on_iteration(monitor, &found);
    }

    for line in &mut found.lines {
        root.add_ponder_move(line);
    }
    found
}

/// The depth of this thread's last iteration. Helpers ignore the depth limit, and stop when the main thread does.
fn last_depth(monitor: &Monitor, moves: &[RootMove]) -> u32 {
    let Shared { limits, settings, .. } = monitor.shared;
    if settings.tablebase.is_some() && moves.iter().all(|root_move| root_move.settled) {
        return 1;
    }
    let is_main_thread = monitor.timer.is_some();
    match limits.depth {
        Some(depth) if is_main_thread => depth.clamp(1, MAX_DEPTH),
        _ => MAX_DEPTH,
    }
}

/// MultiPV: finds the best move, then the best of the rest, and so on until there are `line_count` lines.
fn search_lines(root: &mut Root<impl Cpu>, moves: &mut [RootMove], line_count: usize) {
    for line in 0..line_count {
        aspiration_search(root, &mut moves[line..]);
        if root.worker.monitor.aborted {
            return;
        }
        sort_best_first(&mut moves[..=line]);
    }
}

/// Aspiration windows: finds the best of `moves` with a narrow window around the last value, which is cheaper than a
/// full one, and widens the window whenever the value falls outside it.
fn aspiration_search(root: &mut Root<impl Cpu>, moves: &mut [RootMove]) {
    let expected = moves[0].expected;
    let root_depth = root.worker.monitor.root_depth;
    let aspires = root_depth >= ASPIRATION_DEPTH && !is_proven(expected);
    let mut delta = if aspires { aspiration() + expected.abs() / 16 } else { FULL_WIDTH };
    let mut alpha = (expected - delta).max(-INFINITY);
    let mut beta = (expected + delta).min(INFINITY);
    let mut depth = root_depth;

    loop {
        let value = root.search(moves, Query::full_window(alpha, beta, 0, depth));
        if root.worker.monitor.aborted || (alpha < value && value < beta) {
            return;
        }

        delta = if is_proven(value) { FULL_WIDTH } else { delta + delta / 2 };
        if value <= alpha {
            alpha = (value - delta).max(-INFINITY);
            depth = root_depth;
        } else {
            beta = (value + delta).min(INFINITY);
            // The move is better than expected, and a shallower search is enough to tell by how much.
            if !is_proven(value) {
                depth = (depth - 1).max(root_depth - MAX_FAIL_HIGH_REDUCTION).max(1);
            }
        }
    }
}

/// Whether the main thread should start no further iteration. `move_count` is the number of root moves.
fn soft_limit_reached(monitor: &Monitor, found: &Iteration, move_count: usize, stability: &Stability) -> bool {
    let Shared { limits, settings, .. } = monitor.shared;
    let Some(timer) = &monitor.timer else { return false };
    let value = found.best().value;
    let mate_found = is_win(value) && limits.mate.is_some_and(|moves| distance(value).div_ceil(2) <= moves);
    let choice_is_clear = move_count == 1 || (is_proven(value) && found.depth >= distance(value) + PROOF_SURPLUS);
    mate_found
        || limits.soft_nodes.is_some_and(|nodes| monitor.nodes >= nodes || is_proven(value))
        || monitor.nodes >= settings.skill.nodes
        || (choice_is_clear && timer.saves_time())
        || timer.soft_limit_reached(stability)
}
