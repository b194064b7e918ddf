//! The search of the root, where each move keeps its own value and line.

use std::cmp::Reverse;

use super::finding::{Finding, RootMove, biased};
use super::node::{Candidate, Node, Query};
use super::proof_numbers::ProofAttempt;
use super::report::Bound;
use super::skill::Skill;
use super::threats::is_racing;
use super::value::{DRAW, INFINITY, debug_assert_window, is_proven, is_win, loss_at, win_at};
use super::worker::Worker;
use super::{root_endgames, see};
use crate::eval::Value;
use crate::platform::cpu::{Cpu, Portable};
use crate::rules::{FIFTY_MOVES, Move, Position, PositionWithAttacks};

/// The position being searched, and the worker that searches it.
pub struct Root<'a, C> {
    pub worker: Worker<'a, C>,
    pub position: &'a PositionWithAttacks,
}

/// The result of a root move that ends the game, or lets the opponent end it at once.
struct ImmediateResult {
    /// The value for the side that makes the root move.
    value: Value,
    winning_reply: Option<Move>,
}

/// What orders the root moves before the first iteration. Earlier fields count for more, and greater is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FirstGuess {
    /// The move's value if that is proven, and otherwise zero.
    proven_value: Value,
    is_tt_move: bool,
    keeps_material: bool,
    value: Value,
}

impl<C: Cpu> Root<'_, C> {
    /// The moves to choose from, best guess first.
    ///
    /// Two plies are searched in full here, so that no limit or pruning can hide a win or a loss in one.
    pub fn moves(&mut self, skill: Skill) -> Vec<RootMove> {
        let position = self.position;
        let allowed = &self.worker.monitor.shared.limits.root_moves;
        let tt_move = self.worker.tt.probe(position.key(), 0).and_then(|entry| entry.best_move);
        let mut rng = crate::platform::random_generator();

        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            if allowed.is_empty() || allowed.contains(&mv) {
                moves.push(self.new_root_move(mv, skill.random_error(&mut rng)));
            }
        }
        root_endgames::settle_moves(&mut self.worker.monitor, &mut moves);

        sort_by_first_guess(&mut moves, position, tt_move);
        moves
    }

    /// Gives `mv` its first value: its immediate result or its proof in the TT, or else the evaluation after it.
    fn new_root_move(&mut self, mv: Move, bias: Value) -> RootMove {
        let child = self.worker.descend_to_child(self.position, 0, mv);
        let result = self.immediate_result(&child);
        let mut pv = vec![mv];
        let value = match &result {
            Some(result) => {
                pv.extend(result.winning_reply);
                result.value
            }
            None => -self.worker.evaluate(&child, 1),
        };
        let value = biased(value, bias);
        let finding = Finding { value, bound: Bound::Exact, pv, seldepth: 0, bias };
        let mut root_move = RootMove { finding, value, expected: value, settled: result.is_some(), nodes: 0 };
        self.recall_proof(&mut root_move, &child);
        root_move
    }

    /// Gives `root_move` the win or loss that the TT has for its `child`, unless it has a quicker one already.
    fn recall_proof(&mut self, root_move: &mut RootMove, child: &Position) {
        if !root_move.settled
            && let Some(known) = self.worker.recall(child, 1, INFINITY).known
        {
            let value = -known.value;
            let bound = if is_win(value) { Bound::Lower } else { Bound::Upper };
            root_move.offer_proof(value, bound, vec![root_move.finding.mv()]);
        }
    }

    /// Runs `attempt`. If it finds a proof, the moves get their wins and losses, and are sorted by them.
    pub fn prove(&mut self, moves: &mut [RootMove], attempt: ProofAttempt) {
        if !attempt.run(&mut self.worker, self.position) {
            return;
        }
        for root_move in moves.iter_mut() {
            let child = self.worker.descend_to_child(self.position, 0, root_move.finding.mv());
            self.recall_proof(root_move, &child);
        }
        moves.sort_by_key(|RootMove { finding, .. }| Reverse(if finding.is_proof() { finding.value } else { DRAW }));
    }

    /// The result of the move that led to `child`, if the game ends there or can be won from there at once.
    fn immediate_result(&mut self, child: &Position) -> Option<ImmediateResult> {
        let replies = child.legal_moves();
        let value = if replies.is_empty() {
            win_at(1)
        } else if self.worker.stack.earlier_occurrences(1).count >= 2 {
            loss_at(1)
        } else if child.halfmove_clock() >= FIFTY_MOVES {
            DRAW
        } else {
            let reply = child.winning_move(&replies)?;
            return Some(ImmediateResult { value: loss_at(2), winning_reply: Some(reply) });
        };
        Some(ImmediateResult { value, winning_reply: None })
    }

    /// Searches `moves` within the window of `query`, sorts them best first, and returns the best value.
    pub fn search(&mut self, moves: &mut [RootMove], mut query: Query) -> Value {
        debug_assert_window::<true>(query.alpha, query.beta);
        debug_assert!(query.ply == 0 && query.depth > 0);

        let eval = self.worker.static_eval(self.position, 0);
        let mut node = self.worker.prepare_node::<true>(self.position, query, eval, None, None);
        for root_move in moves.iter_mut() {
            root_move.value = -INFINITY;
        }
        let mut best_value = -INFINITY;

        for (move_count, root_move) in (1..).zip(moves.iter_mut()) {
            if !root_move.settled {
                // The root compares biased values, but the search below it works with true ones.
                let bias = root_move.finding.bias;
                node.query.alpha = biased(query.alpha, -bias);
                node.query.beta = biased(query.beta, -bias);
                let value = biased(self.search_move(&node, root_move, move_count), bias);
                if self.worker.monitor.aborted {
                    break;
                }
                self.record(&mut root_move.finding, value, query);
            }

            let value = root_move.finding.value;
            if value > query.alpha {
                root_move.value = value;
                root_move.expected = value;
                query.alpha = value;
            }
            best_value = best_value.max(value);
            if value >= query.beta {
                break;
            }
        }

        sort_best_first(moves);
        best_value
    }

    /// Searches one move, and adds the nodes that this takes to its count.
    fn search_move(&mut self, node: &Node, root_move: &mut RootMove, move_count: i32) -> Value {
        let position = node.position;
        let mv = root_move.finding.mv();
        let quiet = position.is_quiet(mv);
        let score = if quiet { self.worker.histories.moves.quiets(position, &node.context).get(mv) } else { 0 };
        let candidate = Candidate { mv, move_count, quiet, racing: is_racing(position, mv), score };

        let nodes_before = self.worker.monitor.nodes;
        let child = self.worker.descend_to_child(position, 0, mv);
        let value = self.worker.search_child::<true>(node, &candidate, &child, node.query.depth - 1);
        root_move.nodes += self.worker.monitor.nodes - nodes_before;
        value
    }

    /// Updates `finding` with the `value` that a search within `window` has just given its move.
    fn record(&self, finding: &mut Finding, value: Value, window: Query) {
        let bound = if value <= window.alpha {
            Bound::Upper
        } else if value >= window.beta {
            Bound::Lower
        } else {
            Bound::Exact
        };
        if !finding.yields_to(value, bound) {
            return;
        }
        finding.value = value;
        finding.bound = bound;
        finding.seldepth = self.worker.seldepth;
        // A bound comes with no line, so the previous line stays as the best guess.
        if bound == Bound::Exact {
            finding.pv.truncate(1);
            finding.pv.extend_from_slice(&self.worker.stack[1].pv);
        }
    }

    /// Adds a reply to ponder on, if `finding` is only a bound and its line has none. It is the TT move, or else the
    /// reply that evaluates best.
    pub fn add_ponder_move(&mut self, finding: &mut Finding) {
        if finding.bound == Bound::Exact || finding.pv.len() > 1 {
            return;
        }
        let child = self.worker.descend_to_child(self.position, 0, finding.mv());
        let tt_move = self.worker.tt.probe(child.key(), 1).and_then(|entry| entry.best_move);
        let reply = match tt_move {
            Some(mv) if child.is_legal(mv) => Some(mv),
            _ => child.legal_moves().into_iter().min_by_key(|&reply| {
                let grandchild = self.worker.descend_to_child(&child, 1, reply);
                self.worker.evaluate(&grandchild, 2)
            }),
        };
        finding.pv.extend(reply);
    }
}

/// Orders the moves for the first iteration.
fn sort_by_first_guess(moves: &mut [RootMove], position: &PositionWithAttacks, tt_move: Option<Move>) {
    moves.sort_by_cached_key(|root_move| {
        let mv = root_move.finding.mv();
        Reverse(FirstGuess {
            proven_value: if is_proven(root_move.value) { root_move.value } else { 0 },
            is_tt_move: Some(mv) == tt_move,
            keeps_material: see::at_least(Portable, position, mv, 0),
            value: root_move.value,
        })
    });
}

/// Orders the moves by value. The sort is stable, so the moves that failed low keep their order.
pub fn sort_best_first(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse(root_move.value));
}
