//! The moves of the position itself, each of which keeps its own value and line.

use std::cmp::Reverse;

use super::node::{Candidate, Node, Query};
use super::picker::is_quiet;
use super::value::{DRAW, INFINITY, is_loss, is_proven, loss_at, to_score, win_at};
use super::worker::Worker;
use super::{Line, Skill, see};
use crate::eval::Value;
use crate::rules::{FIFTY_MOVES, Game, Move, Position, Score};

#[derive(Clone)]
pub struct RootMove {
    /// The move, and the play expected after it.
    pub pv: Vec<Move>,
    /// The value as the player sees it, `bias` included. `-INFINITY` while only known to be worse than another move.
    pub value: Value,
    /// The last value that was not `-INFINITY`.
    pub known_value: Value,
    /// How far a handicapped player overrates the move.
    bias: Value,
    /// Whether the move ends the game or lets the reply end it, so that `known_value` needs no search.
    terminal: bool,
    seldepth: usize,
    pub nodes: u64,
}

impl RootMove {
    pub fn mv(&self) -> Move {
        self.pv[0]
    }

    /// `clock` is the root's fifty-move count.
    pub fn line(&self, clock: u32) -> Line {
        let score = match to_score(biased(self.known_value, -self.bias)) {
            // Hosts take a zero for a claim that the game is drawn, so it is kept for lines that are.
            Score::Centipawns(0) if clock + (self.pv.len() as u32) < FIFTY_MOVES => Score::Centipawns(1),
            score => score,
        };
        Line { score, seldepth: self.seldepth.max(self.pv.len()) as u32, pv: self.pv.clone() }
    }
}

/// The position to search. Past the fifty-move draw the host evidently counts differently, so the count starts again.
pub fn root_position(game: &Game) -> Position {
    let mut position = game.position().clone();
    if position.halfmove_clock() >= FIFTY_MOVES {
        position.reset_halfmove_clock();
    }
    position
}

fn biased(value: Value, bias: Value) -> Value {
    if is_proven(value) { value } else { value + bias }
}

/// The position being searched, and the worker that searches it.
pub struct Root<'a> {
    pub worker: Worker<'a>,
    pub position: &'a Position,
}

impl Root<'_> {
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
            let child = position.after(mv);
            self.worker.descend(position, 0, mv, &child);
            let result = self.immediate_result(&child);
            let bias = skill.random_error(&mut rng);
            let (value, reply) = result.unwrap_or_else(|| (-self.worker.evaluate(&child, 1), None));
            let (value, pv) = (biased(value, bias), [mv].into_iter().chain(reply).collect());
            moves.push(RootMove {
                pv,
                value,
                known_value: value,
                bias,
                terminal: result.is_some(),
                seldepth: 0,
                nodes: 0,
            });
        }
        moves.sort_by_cached_key(|root| {
            let proven = if is_proven(root.value) { root.value } else { 0 };
            Reverse((proven, Some(root.mv()) == table_move, see::at_least(position, root.mv(), 0), root.value))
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
        let winning = replies.iter().copied().find(|&reply| child.after(reply).is_lost());
        winning.map(|reply| (loss_at(2), Some(reply)))
    }

    /// Searches `moves` within a window, sorts them best first, and returns the best value.
    pub fn search(&mut self, moves: &mut [RootMove], mut query: Query) -> Value {
        let mut node = self.worker.assess::<true>(self.position, query, None, None);
        moves.iter_mut().for_each(|root| root.value = -INFINITY);
        let mut best = -INFINITY;
        for (move_count, root) in (1..).zip(moves.iter_mut()) {
            (node.query.alpha, node.query.beta) = (biased(query.alpha, -root.bias), biased(query.beta, -root.bias));
            let value = if root.terminal { root.known_value } else { self.search_move(&node, root, move_count) };
            if self.worker.monitor.aborted {
                break;
            }
            if value > query.alpha {
                (root.value, root.known_value, root.seldepth) = (value, value, self.worker.seldepth);
                if !root.terminal {
                    root.pv.truncate(1);
                    root.pv.extend(self.worker.stack[1].pv.iter().copied());
                }
            }
            best = best.max(value);
            query.alpha = query.alpha.max(value);
            if value >= query.beta {
                break;
            }
        }
        moves.sort_by_key(|root| Reverse(root.value));
        // A proven loss is the best move only once the others are known to lose too.
        if self.worker.monitor.aborted {
            moves.sort_by_key(|root| is_loss(root.known_value));
        }
        best
    }

    fn search_move(&mut self, node: &Node, root: &mut RootMove, move_count: i32) -> Value {
        let (position, mv, nodes_before) = (node.position, root.mv(), self.worker.monitor.nodes);
        let quiet = is_quiet(position, mv);
        let history = if quiet { self.worker.histories.moves.quiet(position, &node.context, mv) } else { 0 };
        let child = position.after(mv);
        self.worker.descend(position, 0, mv, &child);
        let value = self.worker.search_child::<true>(
            node,
            &Candidate { mv, move_count, quiet, history },
            &child,
            node.query.depth - 1,
        );
        root.nodes += self.worker.monitor.nodes - nodes_before;
        biased(value, root.bias)
    }
}
