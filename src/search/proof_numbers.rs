//! A depth-first proof-number search, which proves long wins in endings with far fewer nodes than alpha-beta needs.
//!
//! Alpha-beta spends its nodes on finding the best move, even when any win would do. This search only asks whether one
//! side, the *attacker*, wins. Each position has a *cost*, its proof number, which guesses the work that its proof still
//! needs. The attacker tries its cheapest move and the defender its dearest, until the cost has grown so much that
//! another line looks better.
//!
//! Costs and proofs are kept in the transposition table (TT). So the search can stop and go on at any time, and it
//! shares its proofs with alpha-beta, which then looks for shorter ones. Wins by repetition are left to alpha-beta.

use super::monitor::Monitor;
use super::shared::Shared;
use super::skill::Skill;
use super::transposition::{Bounds, Entry, Topic};
use super::value::{DRAW, distance, is_proven, is_win, loss_at, win_at};
use super::worker::Worker;
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Color, FIFTY_MOVES, Move, PositionWithAttacks};

/// From this value on an ending counts as decided, and is worth an attempt at a proof.
const DECIDED: Value = 300;
/// The most pieces of such an ending, kings included. Each further piece multiplies the positions of a proof.
const MAX_PIECES: u32 = 6;
/// The nodes that alpha-beta takes before the first attempt. It finds the short wins in that time.
const FIRST_ATTEMPT_NODES: u64 = 3000;
/// The nodes that the attempts may take for each one of alpha-beta's, and in all.
const NODES_PER_SEARCH_NODE: u64 = 6;
const MAX_NODES: u64 = 500_000;
/// An attempt gives up once the root's cost reaches this much for each of alpha-beta's nodes. That happens soon where
/// only a repetition wins, or nothing does.
const COST_PER_SEARCH_NODE: f32 = 100.0;

/// The cost of a move that cannot lead to a proof.
const HOPELESS: f32 = 1e30;
/// Each ply raises a cost by this factor, so that going round in circles grows dear.
const GROWTH_PER_PLY: f32 = 1.05;
/// The attacker stays with its move until that costs this many times the next best. Changing lines takes nodes too.
const PATIENCE: f32 = 1.3;
/// The share of their cost that the defences other than the dearest add. Their proofs have many positions in common.
const OTHER_DEFENCES_SHARE: f32 = 0.6;
/// The depth of the TT entry of a cost that has been searched, which makes it outlast the first guesses.
const SEARCHED_COST_DEPTH: i32 = 4;

/// One turn of the proof-number search, between two iterations of alpha-beta.
pub struct ProofAttempt {
    attacker: Color,
    /// The thread's node count at which the attempt stops.
    last_node: u64,
    /// The root's cost at which it gives up.
    cost_limit: f32,
}

impl ProofAttempt {
    /// The attempt that is due, if any. `value` is the root's, and `proof_nodes` went on the earlier attempts.
    pub fn plan(monitor: &Monitor, value: Value, proof_nodes: u64) -> Option<Self> {
        let Shared { position, limits, settings, .. } = monitor.shared;
        let is_decided = value.abs() >= DECIDED && !is_proven(value);
        let is_ending = position.occupied().len() <= MAX_PIECES;
        // On a clock, a good move matters more than a proof, and an attempt would take most of the time for finding one.
        let is_wanted = limits.clock.is_none() && settings.skill == Skill::FULL;
        // A table already has every win that an attempt could find, and a helper would repeat the main thread's work.
        let has_table = settings.tablebase.as_ref().is_some_and(|tables| matches!(tables.probe(position), Ok(Some(_))));
        let is_main_thread = monitor.timer.is_some();

        let search_nodes = monitor.nodes - proof_nodes;
        let allowance = (NODES_PER_SEARCH_NODE * search_nodes).min(MAX_NODES);
        let has_nodes = search_nodes >= FIRST_ATTEMPT_NODES && allowance > proof_nodes;

        (is_decided && is_ending && is_wanted && !has_table && is_main_thread && has_nodes).then(|| Self {
            attacker: if value > DRAW { position.side_to_move() } else { !position.side_to_move() },
            last_node: search_nodes + allowance,
            cost_limit: COST_PER_SEARCH_NODE * search_nodes as f32,
        })
    }

    /// Returns whether the attacker's win from `root` is proven. The proof is left in the TT.
    pub fn run(self, worker: &mut Worker<impl Cpu>, root: &PositionWithAttacks) -> bool {
        let Self { attacker, last_node, cost_limit } = self;
        let plies_to_draw = FIFTY_MOVES - root.halfmove_clock();
        Search { worker, attacker, last_node, plies_to_draw }.search(Node { position: root, ply: 0, cost_limit })
    }
}

/// A cost on a logarithmic scale, which fits in a TT entry. Zero stands for a cost of one, and 128 more doubles it.
///
/// The upper half of a float is its exponent and seven more bits. That is a logarithm, linear between the powers of two,
/// and unlike `log2` it is the same on every platform.
#[derive(Clone, Copy)]
struct LogCost(Value);

impl LogCost {
    /// Rounds up, so that a cost that has reached its limit is still there when it is read back.
    fn of(cost: f32) -> Self {
        Self((cost.to_bits() - 1.0_f32.to_bits()).div_ceil(1 << 16) as Value)
    }

    fn cost(self) -> f32 {
        // The entry may be another position's, and so hold any value.
        let steps = self.0.clamp(0, Self::of(HOPELESS).0) as u32;
        f32::from_bits(1.0_f32.to_bits() + (steps << 16))
    }
}

/// A node to work on until its cost reaches `cost_limit`.
#[derive(Clone, Copy)]
struct Node<'p> {
    position: &'p PositionWithAttacks,
    ply: usize,
    cost_limit: f32,
}

/// What is known of a move.
#[derive(Clone, Copy)]
enum Status {
    /// The attacker wins. The value is for the side that makes the move.
    Proven(Value),
    Open {
        cost: f32,
    },
}

/// What is known of a node, from all its moves.
enum Survey {
    Proven {
        best_move: Move,
        value: Value,
    },
    /// `next` is the move to work on, until its own cost reaches `next_limit`.
    Open {
        cost: f32,
        next: Move,
        next_limit: f32,
    },
}

/// The state of an attempt in progress.
struct Search<'w, 'a, C> {
    worker: &'w mut Worker<'a, C>,
    attacker: Color,
    last_node: u64,
    /// The length of the longest proof that is sure to end before the fifty-move draw.
    plies_to_draw: u32,
}

impl<C: Cpu> Search<'_, '_, C> {
    /// Works on `node`, stores the result, and returns whether it is a proof.
    fn search(&mut self, node: Node) -> bool {
        let Node { position, ply, cost_limit } = node;
        let moves = position.legal_moves();
        // The game's end is normally seen before this, but the node's cost may have been another position's.
        if moves.is_empty() {
            self.store_proof(position, ply, None, loss_at(ply));
            return !self.attacker_is_to_move(position);
        }
        loop {
            let survey = if self.attacker_is_to_move(position) {
                self.survey_attacks(node, &moves)
            } else {
                self.survey_defences(node, &moves)
            };
            match survey {
                Survey::Proven { best_move, value } => {
                    self.store_proof(position, ply, Some(best_move), value);
                    return true;
                }
                Survey::Open { cost, next, next_limit } => {
                    let monitor = &mut self.worker.monitor;
                    if cost >= cost_limit || monitor.nodes >= self.last_node || monitor.must_stop() {
                        self.store_cost(position, LogCost::of(cost), SEARCHED_COST_DEPTH);
                        return false;
                    }
                    let child = self.worker.descend_to_child(position, ply, next);
                    self.search(Node { position: &child, ply: ply + 1, cost_limit: next_limit });
                }
            }
        }
    }

    /// The attacker needs one move, so its node costs as much as the cheapest.
    fn survey_attacks(&mut self, node: Node, moves: &[Move]) -> Survey {
        // A win that is known already saves evaluating the other moves.
        let wins = moves.iter().filter_map(|&mv| match self.known_status(node, mv) {
            Some(Status::Proven(value)) => Some((mv, value)),
            _ => None,
        });
        if let Some((best_move, value)) = wins.max_by_key(|&(_, value)| value) {
            return Survey::Proven { best_move, value };
        }

        let mut next = moves[0];
        let mut cheapest = HOPELESS;
        let mut second_cheapest = HOPELESS;
        for &mv in moves {
            match self.status(node, mv) {
                Status::Proven(value) => return Survey::Proven { best_move: mv, value },
                Status::Open { cost } if cost < cheapest => {
                    next = mv;
                    second_cheapest = cheapest;
                    cheapest = cost;
                }
                Status::Open { cost } => second_cheapest = second_cheapest.min(cost),
            }
        }
        let next_limit = (node.cost_limit / GROWTH_PER_PLY).min(second_cheapest * PATIENCE);
        Survey::Open { cost: cheapest * GROWTH_PER_PLY, next, next_limit }
    }

    /// Every defence must be beaten. The dearest comes first, since it is the most likely to hold.
    fn survey_defences(&mut self, node: Node, moves: &[Move]) -> Survey {
        let mut longest_defence = moves[0];
        let mut longest_loss = loss_at(node.ply);
        let mut next = None;
        let mut dearest = 0.0;
        let mut total = 0.0;
        for &mv in moves {
            match self.status(node, mv) {
                Status::Proven(value) if value > longest_loss => {
                    longest_defence = mv;
                    longest_loss = value;
                }
                Status::Proven(_) => {}
                Status::Open { cost } => {
                    total += cost;
                    if cost > dearest {
                        next = Some(mv);
                        dearest = cost;
                    }
                }
            }
        }
        let Some(next) = next else { return Survey::Proven { best_move: longest_defence, value: longest_loss } };
        let others = (total - dearest) * OTHER_DEFENCES_SHARE;
        let next_limit = node.cost_limit / GROWTH_PER_PLY - others;
        // The margin keeps rounding from giving the move no room at all.
        Survey::Open { cost: (dearest + others) * GROWTH_PER_PLY, next, next_limit: next_limit.max(dearest * 1.01) }
    }

    /// The status of `mv`, if that is known without playing it.
    fn known_status(&mut self, node: Node, mv: Move) -> Option<Status> {
        let Node { position, ply, cost_limit } = node;
        let is_attack = self.attacker_is_to_move(position);
        let key = position.key_after(mv);
        let occurrences = self.worker.stack.occurrences_below(ply, key);
        if ply as u32 + 1 >= self.plies_to_draw || (is_attack && occurrences.count >= 2) {
            return Some(Status::Open { cost: HOPELESS });
        }

        // A move back into the line proves nothing here. It may well do so on another path, so its cost is only just
        // high enough to keep the search from following it.
        let stored_cost = self.worker.tt.probe(Topic::Cost.key(key), 0).map(|entry| LogCost(entry.value).cost());
        if occurrences.in_line {
            return Some(Status::Open { cost: stored_cost.unwrap_or(0.0).max(2.0 * cost_limit) });
        }

        if let Some(proof) = self.worker.tt.probe(key, ply + 1).filter(Entry::is_proof) {
            let value = -proof.value;
            let plies_after_move = distance(value) - (ply as u32 + 1);
            let is_clear = position.is_irreversible(mv) || plies_after_move <= self.worker.barrier_below(ply);
            if is_win(value) != is_attack {
                return Some(Status::Open { cost: HOPELESS });
            }
            if is_clear && distance(value) <= self.plies_to_draw {
                return Some(Status::Proven(value));
            }
        }
        stored_cost.map(|cost| Status::Open { cost })
    }

    /// The status of `mv`, which is played and evaluated if it is new.
    fn status(&mut self, node: Node, mv: Move) -> Status {
        if let Some(status) = self.known_status(node, mv) {
            return status;
        }
        let ply = node.ply + 1;
        let child = self.worker.descend_to_child(node.position, node.ply, mv);
        let move_count = child.count_legal_moves();
        let winning_step = child.winning_step();
        if move_count > 0 && winning_step.is_none() {
            let cost = self.first_guess(&child, ply, move_count);
            self.store_cost(&child, cost, 0);
            return Status::Open { cost: cost.cost() };
        }

        let value = if move_count == 0 { loss_at(ply) } else { win_at(ply + 1) };
        self.store_proof(&child, ply, winning_step, value);
        let attacker_wins = is_win(value) == self.attacker_is_to_move(&child);
        if attacker_wins { Status::Proven(-value) } else { Status::Open { cost: HOPELESS } }
    }

    /// The cost of a position that has not been searched. Most wins end in the race, so what counts most is how far the
    /// attacker's king has to go. The evaluation says how sure the win is, but little about how long it takes.
    fn first_guess(&mut self, position: &PositionWithAttacks, ply: usize, move_count: u32) -> LogCost {
        /// The evaluation below which the win is in doubt, and the one above which nothing more is gained.
        const SURE_EVAL: Value = 900;
        const BEST_EVAL: Value = 2500;
        /// What each rank before the attacker's king adds, and each officer of the defender. Either nearly quadruples
        /// the cost.
        const PER_OBSTACLE: Value = 240;

        let attacker = self.attacker;
        let is_attack = self.attacker_is_to_move(position);
        let eval = self.worker.raw_eval(position, ply);
        let eval = if is_attack { eval } else { -eval };
        let for_eval = (SURE_EVAL - eval).max(0) * 3 / 5 + (BEST_EVAL - eval).max(0) / 16;

        let ranks_to_go = 7 - Value::from(position.king(attacker).relative_to(attacker).rank());
        let officers = position.side(!attacker).officers().len() as Value;
        let for_defences = if is_attack { 0 } else { LogCost::of(move_count as f32).0 / 2 };
        LogCost(for_eval + (ranks_to_go + officers) * PER_OBSTACLE + for_defences)
    }

    fn attacker_is_to_move(&self, position: &PositionWithAttacks) -> bool {
        position.side_to_move() == self.attacker
    }

    fn store_proof(&self, position: &PositionWithAttacks, ply: usize, best_move: Option<Move>, value: Value) {
        let bound = if is_win(value) { Bounds::LOWER } else { Bounds::UPPER };
        self.worker.tt.store(position.key(), ply, Entry { best_move, value, bound, depth: 0, was_pv: false });
    }

    fn store_cost(&self, position: &PositionWithAttacks, cost: LogCost, depth: i32) {
        let value = cost.0.min(LogCost::of(HOPELESS).0);
        let entry = Entry { best_move: None, value, bound: Bounds::EXACT, depth, was_pv: false };
        self.worker.tt.store(Topic::Cost.key(position.key()), 0, entry);
    }
}
