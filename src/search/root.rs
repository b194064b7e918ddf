//! The moves of the position itself, each of which keeps its own value and line.

use std::cmp::Reverse;

use super::finding::{Finding, biased};
use super::node::{Candidate, Node, Query};
use super::picker::is_quiet;
use super::threats::is_racing;
use super::value::{DRAW, INFINITY, is_proven, loss_at, win_at};
use super::worker::Worker;
use super::{Bound, Skill, see};
use crate::eval::Value;
use crate::platform::cpu::{Cpu, Portable};
use crate::rules::{FIFTY_MOVES, Move, Position, PositionWithAttacks};

#[derive(Clone)]
pub struct RootMove {
    pub latest: Finding,
    /// The value in this pass over the moves, or `-INFINITY` while it is only known to be worse than another's.
    pub value: Value,
    /// The last value that was not `-INFINITY`.
    pub expected: Value,
    /// Whether the move needs no search: it ends the game, lets the reply end it, or is settled by an endgame table.
    pub terminal: bool,
    pub nodes: u64,
}

/// The position being searched, and the worker that searches it.
pub struct Root<'a, C> {
    pub worker: Worker<'a, C>,
    pub position: &'a PositionWithAttacks,
}

impl<C: Cpu> Root<'_, C> {
    /// The moves to choose from, best guess first.
    ///
    /// Two plies are searched in full here, so that no limit or pruning can hide a win or a loss in one.
    pub fn moves(&mut self, skill: Skill) -> Vec<RootMove> {
        let position = self.position;
        let allowed = &self.worker.monitor.shared.limits.root_moves;
        let table_move = self.worker.table.probe(position.key(), 0).and_then(|entry| entry.best_move);
        let mut rng = crate::platform::random_generator();
        let mut moves = Vec::new();
        // Evaluating the root gives the network the sums from which those of its children follow.
        self.worker.evaluate(position, 0);
        for mv in position.legal_moves().into_iter().filter(|mv| allowed.is_empty() || allowed.contains(mv)) {
            let child = after(&self.worker, position, mv);
            self.worker.descend(position, 0, mv, &child);
            let result = self.immediate_result(&child);
            let bias = skill.random_error(&mut rng);
            let (value, reply) = result.unwrap_or_else(|| (-self.worker.evaluate(&child, 1), None));
            let (value, pv) = (biased(value, bias), [mv].into_iter().chain(reply).collect());
            let latest = Finding { value, bound: Bound::Exact, pv, seldepth: 0, bias };
            moves.push(RootMove { latest, value, expected: value, terminal: result.is_some(), nodes: 0 });
        }
        self.settle_endgames(&mut moves);
        moves.sort_by_cached_key(|root| {
            let proven = if is_proven(root.value) { root.value } else { 0 };
            Reverse((
                proven,
                Some(root.latest.mv()) == table_move,
                see::at_least(Portable, position, root.latest.mv(), 0),
                root.value,
            ))
        });
        moves
    }

    /// The value for the mover, and the winning reply, if the game ends in `child` or can be won from it at once.
    fn immediate_result(&mut self, child: &Position) -> Option<(Value, Option<Move>)> {
        let replies = child.legal_moves();
        if replies.is_empty() {
            return Some((win_at(1), None));
        }
        if self.worker.stack.earlier_occurrences(1) >= 2 {
            return Some((loss_at(1), None));
        }
        if child.halfmove_clock() >= FIFTY_MOVES {
            return Some((DRAW, None));
        }
        let winning = child.winning_move(&replies);
        winning.map(|reply| (loss_at(2), Some(reply)))
    }

    /// Searches `moves` within a window, sorts them best first, and returns the best value.
    pub fn search(&mut self, moves: &mut [RootMove], mut query: Query) -> Value {
        let mut node = self.worker.assess::<true>(self.position, query, None, None);
        moves.iter_mut().for_each(|root| root.value = -INFINITY);
        let mut best = -INFINITY;

        for (move_count, root) in (1..).zip(moves.iter_mut()) {
            let bias = root.latest.bias;
            (node.query.alpha, node.query.beta) = (biased(query.alpha, -bias), biased(query.beta, -bias));
            if !root.terminal {
                let value = biased(self.search_move(&node, root, move_count), bias);
                if self.worker.monitor.aborted {
                    break;
                }
                self.record(&mut root.latest, value, query);
            }
            let value = root.latest.value;
            if value > query.alpha {
                (root.value, root.expected) = (value, value);
            }
            best = best.max(value);
            query.alpha = query.alpha.max(value);
            if value >= query.beta {
                break;
            }
        }
        moves.sort_by_key(|root| Reverse(root.value));
        best
    }

    fn search_move(&mut self, node: &Node, root: &mut RootMove, move_count: i32) -> Value {
        let (position, mv, worker) = (node.position, root.latest.mv(), &mut self.worker);
        let (quiet, nodes_before) = (is_quiet(position, mv), worker.monitor.nodes);
        let score = if quiet { worker.histories.moves.quiets(position, &node.context).get(mv) } else { 0 };
        let (child, candidate) =
            (after(worker, position, mv), Candidate { mv, move_count, quiet, racing: is_racing(position, mv), score });
        worker.descend(position, 0, mv, &child);
        let value = worker.search_child::<true>(node, &candidate, &child, node.query.depth - 1);
        root.nodes += worker.monitor.nodes - nodes_before;
        value
    }

    /// Takes the result of the move that was just searched within `window`.
    fn record(&self, finding: &mut Finding, value: Value, window: Query) {
        let bound = match value {
            _ if value <= window.alpha => Bound::Upper,
            _ if value >= window.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        if finding.yields_to(value, bound) {
            (finding.value, finding.bound, finding.seldepth) = (value, bound, self.worker.seldepth);
            // A bound has no line behind it, and the last one is the best guess.
            if bound == Bound::Exact {
                finding.pv.truncate(1);
                finding.pv.extend(self.worker.stack[1].pv.iter().copied());
            }
        }
    }

    /// Gives a bound that never had a line a reply to ponder on: the table's, or else the one that evaluates best.
    pub fn add_reply(&mut self, finding: &mut Finding) {
        if finding.bound == Bound::Exact || finding.pv.len() > 1 {
            return;
        }
        let worker = &mut self.worker;
        let child = after(worker, self.position, finding.mv());
        let table_move = worker.table.probe(child.key(), 1).and_then(|entry| entry.best_move);
        worker.descend(self.position, 0, finding.mv(), &child);
        finding.pv.extend(table_move.filter(|&mv| child.is_legal(mv)).or_else(|| {
            child.legal_moves().into_iter().min_by_key(|&reply| {
                let next = after(worker, &child, reply);
                worker.descend(&child, 1, reply, &next);
                worker.evaluate(&next, 2)
            })
        }));
    }
}

fn after(worker: &Worker<impl Cpu>, state: &PositionWithAttacks, mv: Move) -> PositionWithAttacks {
    let mut next = state.fork();
    worker.play(&mut next, mv);
    next
}
