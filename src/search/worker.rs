//! The state of one search thread, and the steps that the main search and the quiescence search have in common.

use std::ops::ControlFlow::{self, Break, Continue};

use super::correction::CorrectionKeys;
use super::endgames::{Endgames, Verdict};
use super::evaluator::Evaluator;
use super::history::PieceTo;
use super::leaves::Leaves;
use super::monitor::Monitor;
use super::shared::Shared;
use super::stack::{SHORTEST_CYCLE, Stack};
use super::thread_data::ThreadData;
use super::time::Timer;
use super::transposition::TranspositionTable;
use super::tunables::pruning::cycle_penalty;
use super::update::Histories;
use super::value::{DRAW, is_win, loss_at, win_at};
use crate::eval::{MAX_EVAL, Value};
use crate::platform::cpu::Cpu;
use crate::rules::{FIFTY_MOVES, MAX_PLY, Move, Position, PositionWithAttacks};

/// Within this many plies of the fifty-move draw, a value depends too much on the count to be shared through the TT.
const NEAR_DRAW_PLIES: u32 = 16;
/// The halfmove clock at which an evaluation would have faded to nothing.
const FADE_PLIES: Value = 256;

/// What [`Worker::enter`] has learned of a node that needs a search.
pub struct Entered {
    /// Whether an ordinary TT value may be trusted here. It knows nothing of the path, so it is not trusted once a
    /// repetition or the fifty-move draw is near. Proofs have their own test, in `recall`.
    pub trusts_tt: bool,
    /// The win or loss of an endgame table, on which the search may improve.
    pub table_bound: Option<Value>,
}

/// The state of one thread during one search. `alphabeta` and `quiescence` add the search itself.
pub struct Worker<'a, C> {
    pub cpu: C,
    pub tt: &'a TranspositionTable,
    pub histories: &'a mut Histories,
    pub stack: Stack<'a>,
    evaluator: Evaluator<'a>,
    pub monitor: Monitor<'a>,
    endgames: Option<Box<Endgames<'a>>>,
    pub leaves: Leaves,
    /// The deepest ply of this iteration.
    pub seldepth: usize,
    /// The first ply at which a null move is allowed. It is raised during a verification search.
    pub null_move_min_ply: usize,
    /// The node count at which the quiescence search in progress is cut short.
    pub quiescence_node_limit: u64,
}

impl<'a, C: Cpu> Worker<'a, C> {
    /// Only the main thread has a `timer`.
    pub fn new(cpu: C, shared: &'a Shared, data: &'a mut ThreadData, timer: Option<Timer<'a>>) -> Self {
        let ThreadData { tables, accumulator_buffer } = data;
        let network = shared.settings.network.as_deref();
        Self {
            cpu,
            tt: &shared.tt,
            histories: &mut tables.histories,
            stack: Stack::new(shared.position.key(), &shared.game_keys),
            evaluator: Evaluator::new(network, &shared.position, &mut tables.eval_cache, accumulator_buffer),
            monitor: Monitor::new(shared, timer),
            endgames: Endgames::new(shared),
            leaves: Leaves::default(),
            seldepth: 0,
            null_move_min_ply: 0,
            quiescence_node_limit: u64::MAX,
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        self.tt.prefetch(key);
        self.evaluator.prefetch(key);
    }

    /// Counts a node, and makes `child`, the position after `mv`, the node below `ply`. Nothing needs undoing later.
    #[inline(always)]
    pub fn descend(&mut self, position: &Position, ply: usize, mv: Move, child: &Position) {
        self.cpu.run(
            #[inline(always)]
            move || {
                self.prefetch(child.key());
                self.monitor.nodes += 1;
                let frame = self.stack.descend(ply, child.key(), position.is_irreversible(mv));
                frame.piece_to = PieceTo::new(position, mv);
                frame.after_quiet = position.is_quiet(mv);
                self.evaluator.descend(ply, position, mv, child);
            },
        );
    }

    /// Returns the position after `mv`, and makes it the node below `ply`. Hot code calls [`Worker::descend`] instead,
    /// because a whole position is slow to return.
    pub fn descend_to_child(&mut self, position: &PositionWithAttacks, ply: usize, mv: Move) -> PositionWithAttacks {
        let mut child = PositionWithAttacks::blank();
        child.set_after(self.cpu, position, mv);
        self.descend(position, ply, mv, &child);
        child
    }

    /// Returns the position after a null move, and makes it the node below `ply`.
    #[inline(always)]
    pub fn descend_by_null_move(&mut self, position: &PositionWithAttacks, ply: usize) -> PositionWithAttacks {
        let mut child = position.clone();
        child.pass();
        self.prefetch(child.key());
        self.evaluator.descend_by_null_move(ply);
        // A null move counts as irreversible, because a repetition across one could not happen in a game.
        let frame = self.stack.descend(ply, child.key(), true);
        frame.piece_to = PieceTo::NONE;
        frame.after_quiet = false;
        child
    }

    /// The first step of every node. Breaks with the node's value if that needs no search.
    #[inline(always)]
    pub fn enter(&mut self, position: &PositionWithAttacks, ply: usize) -> ControlFlow<Value, Entered> {
        debug_assert!(ply < MAX_PLY, "the search has gone past its last ply");
        if self.monitor.must_stop() {
            return Break(DRAW);
        }
        self.seldepth = self.seldepth.max(ply);
        self.stack[ply].rests_on = 0;

        // The opponent has brought about a third occurrence, which loses.
        let occurrences = self.stack.earlier_occurrences(ply);
        if occurrences.count >= 2 {
            self.stack[ply].rests_on = occurrences.plies_back;
            return Break(win_at(ply));
        }

        // The fifty-move rule draws, unless the last move won the game.
        if position.halfmove_clock() >= FIFTY_MOVES {
            if position.is_lost() {
                return Break(loss_at(ply));
            }
            self.stack[ply].rests_on = FIFTY_MOVES;
            return Break(DRAW);
        }

        // Our king can step onto its goal rank.
        if let Some(step) = position.winning_step() {
            self.stack[ply].pv.clear();
            self.stack[ply].pv.push(step);
            return Break(win_at(ply + 1));
        }

        if ply >= MAX_PLY - 1 {
            return Break(self.evaluate(position, ply));
        }

        let mut path_dependent = position.halfmove_clock() >= FIFTY_MOVES - NEAR_DRAW_PLIES;
        let mut table_bound = None;
        if let Some(endgames) = &mut self.endgames {
            match endgames.probe(position, &self.stack, ply, occurrences.count > 0) {
                Verdict::Proven(value) => return Break(value),
                Verdict::Bound(value) => table_bound = Some(value),
                Verdict::PathDependent => path_dependent = true,
                Verdict::Unknown => {}
            }
        }
        self.stack[ply].path_dependent = path_dependent;
        Continue(Entered { trusts_tt: occurrences.count == 0 && !path_dependent, table_bound })
    }

    /// Scores a node in which the opponent has just returned to a position of the line.
    ///
    /// If both sides went on repeating, the opponent would be the first to reach a third occurrence, so they must give
    /// way and we get a bonus. That is only a guess, so it is returned only if it fails high, or if too little depth is
    /// left to play the cycle out.
    #[cold]
    pub fn cycle_cutoff(
        &mut self,
        position: &PositionWithAttacks,
        ply: usize,
        depth: i32,
        beta: Value,
    ) -> Option<Value> {
        if is_win(beta) || !self.stack.closes_cycle(ply) {
            return None;
        }
        let value = self.evaluate(position, ply).max(DRAW) + cycle_penalty();
        (value >= beta || depth < SHORTEST_CYCLE as i32).then_some(value)
    }

    /// The evaluation, unless the side to move is in check or faces a race, which makes it meaningless.
    #[inline(always)]
    pub fn static_eval(&mut self, position: &PositionWithAttacks, ply: usize) -> Option<Value> {
        if position.faces_race() || position.in_check() { None } else { Some(self.evaluate(position, ply)) }
    }

    /// The evaluation as the network or the classical terms give it, with nothing flattened or corrected.
    pub fn raw_eval(&mut self, position: &PositionWithAttacks, ply: usize) -> Value {
        self.cpu.run(
            #[inline(always)]
            move || self.evaluator.evaluate(self.cpu, position, ply),
        )
    }

    /// The static evaluation, faded as the fifty-move draw nears and adjusted by the correction history.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &PositionWithAttacks, ply: usize) -> Value {
        self.cpu.run(
            #[inline(always)]
            move || self.corrected_eval(position, ply),
        )
    }

    #[inline(always)]
    fn corrected_eval(&mut self, position: &PositionWithAttacks, ply: usize) -> Value {
        let stack = &mut self.stack;
        let last_moves = [stack.move_before(ply, 0), stack.move_before(ply, 1), stack.move_before(ply, 2)];
        stack[ply].correction_keys = CorrectionKeys::new(position, last_moves);
        let correction = self.histories.corrections.get(stack[ply].correction_keys);
        stack[ply].correction = correction;

        let raw = flattened(self.evaluator.evaluate(self.cpu, position, ply));
        let faded = raw * (FADE_PLIES - position.halfmove_clock() as Value) / FADE_PLIES;
        let eval = (faded + correction).clamp(-MAX_EVAL, MAX_EVAL);
        self.leaves.offer(position, eval);
        eval
    }
}

/// Shrinks the part of an evaluation that lies beyond 1000. Evaluations are fitted to the chance of winning, which
/// hardly changes out there, so that part is mostly noise.
#[inline(always)]
fn flattened(value: Value) -> Value {
    let fitted = value.clamp(-1000, 1000);
    fitted + (value - fitted) / 8
}
