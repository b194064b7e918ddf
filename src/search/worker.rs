//! One thread's share of a search, and the steps that every kind of node has in common.

use std::ops::ControlFlow::{self, Break, Continue};

use bytemuck::Zeroable;

use super::correction::CorrectionKeys;
use super::endgames::{Endgames, Verdict};
use super::evaluator::{EvalCache, Evaluator};
use super::history::PieceTo;
use super::monitor::{Monitor, Shared};
use super::picker::is_quiet;
use super::stack::{SHORTEST_CYCLE, Stack};
use super::table::{Bounds, Entry, Table};
use super::time::Timer;
use super::tunables::pruning::cycle_penalty;
use super::update::Histories;
use super::value::{DECIDED, DRAW, distance, is_proven, loss_at, win_at};
use crate::eval::{MAX_EVAL, Value};
use crate::platform::cpu::Cpu;
use crate::rules::{FIFTY_MOVES, MAX_PLY, Move, Position, PositionWithAttacks};

/// What a thread keeps from one search to the next.
#[derive(Zeroable)]
pub struct ThreadData {
    histories: Histories,
    eval_cache: EvalCache,
}

// With more alignment the allocator would write the zeros itself, which nearly doubles the time to start.
const _: () = assert!(align_of::<ThreadData>() <= 8);

/// The state of one thread's recursion.
pub struct Worker<'a, C> {
    pub cpu: C,
    pub table: &'a Table,
    pub histories: &'a mut Histories,
    pub stack: Stack<'a>,
    evaluator: Evaluator<'a>,
    pub monitor: Monitor<'a>,
    pub endgames: Option<Box<Endgames<'a>>>,
    pub seldepth: usize,
    /// Null moves are off above this ply while one is being verified.
    pub null_move_floor: usize,
    /// The node count at which the quiescence search in progress is cut short.
    pub quiescence_end: u64,
}

impl<'a, C: Cpu> Worker<'a, C> {
    pub fn new(cpu: C, shared: &'a Shared, data: &'a mut ThreadData, timer: Option<Timer<'a>>) -> Self {
        Self {
            cpu,
            table: &shared.table,
            histories: &mut data.histories,
            stack: Stack::new(shared.position.key(), &shared.game_keys),
            evaluator: Evaluator::new(shared.settings.network.as_deref(), &mut data.eval_cache),
            monitor: Monitor::new(shared, timer),
            endgames: Endgames::new(shared),
            seldepth: 0,
            null_move_floor: 0,
            quiescence_end: u64::MAX,
        }
    }

    /// Plays a legal move in place, as a whole state is slow to return. The table entry arrives from memory meanwhile.
    #[inline(always)]
    pub fn play(&self, state: &mut PositionWithAttacks, mv: Move) {
        self.cpu.run_scalar(
            #[inline(always)]
            move || state.play(self.cpu, mv, |key| self.prefetch(key)),
        );
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        self.table.prefetch(key);
        self.evaluator.prefetch(key);
    }

    /// Makes `child`, the position after `mv`, the node below `ply`.
    #[inline(always)]
    pub fn descend(&mut self, position: &Position, ply: usize, mv: Move, child: &Position) {
        self.monitor.nodes += 1;
        self.evaluator.descend(ply, position, Some(mv));
        let frame = self.stack.descend(ply, child.key(), position.is_irreversible(mv));
        (frame.piece_to, frame.after_quiet) = (PieceTo::new(position, mv), is_quiet(position, mv));
    }

    /// Passes, and returns the position that results as the node below `ply`.
    #[inline(always)]
    pub fn descend_by_passing(&mut self, position: &PositionWithAttacks, ply: usize) -> PositionWithAttacks {
        let mut child = position.clone();
        child.pass();
        self.prefetch(child.key());
        self.evaluator.descend(ply, position, None);
        let frame = self.stack.descend(ply, child.key(), true);
        (frame.piece_to, frame.after_quiet) = (PieceTo::NONE, false);
        child
    }

    /// Opens a node. Breaks with its value if that needs no search, or else says whether the table may be trusted:
    /// it knows nothing of the path, so not once a repetition or the fifty-move draw is near.
    #[inline(always)]
    pub fn enter(&mut self, position: &PositionWithAttacks, ply: usize) -> ControlFlow<Value, bool> {
        if self.monitor.must_stop() {
            return Break(DRAW);
        }
        self.seldepth = self.seldepth.max(ply);

        let occurrences = self.stack.earlier_occurrences(ply);
        if occurrences >= 2 {
            return Break(win_at(ply));
        }
        if position.halfmove_clock() >= FIFTY_MOVES {
            self.stack.mark_path_dependent(ply.saturating_sub(FIFTY_MOVES as usize)..ply);
            return Break(if position.is_lost() { loss_at(ply) } else { DRAW });
        }
        if let Some(step) = position.winning_step() {
            self.stack[ply].pv.clear();
            self.stack[ply].pv.push(step);
            return Break(win_at(ply + 1));
        }
        if ply >= MAX_PLY - 1 {
            return Break(self.evaluate(position, ply));
        }
        let mut path_matters = position.halfmove_clock() >= FIFTY_MOVES - 16;
        if self.endgames.is_some() {
            match self.probe_endgames(position, ply, occurrences > 0) {
                Verdict::Proven(value) => return Break(value),
                Verdict::PathDependent => path_matters = true,
                Verdict::Unknown => {}
            }
        }
        self.stack[ply].path_dependent |= path_matters;
        Continue(occurrences == 0 && !path_matters)
    }

    /// A side that returns to a position of the line would be the first to repeat it again, and so must give way. That
    /// is no proof, so a search that is deep enough to find one goes on unless the guess is enough.
    #[cold]
    pub fn cycle_cutoff(
        &mut self,
        position: &PositionWithAttacks,
        ply: usize,
        depth: i32,
        beta: Value,
    ) -> Option<Value> {
        if beta >= DECIDED || !self.stack.closes_cycle(ply) {
            return None;
        }
        let value = self.cpu.run_scalar(
            #[inline(always)]
            || self.evaluate(position, ply).clamp(DRAW, DECIDED) + cycle_penalty(),
        );
        (value >= beta || depth < SHORTEST_CYCLE as i32).then_some(value)
    }

    /// The table's entry. A proof is dropped if the fifty-move count might run out first, as the key leaves that out.
    #[inline(always)]
    pub fn probe(&self, position: &Position, ply: usize) -> Option<Entry> {
        let mut entry = self.table.probe(position.key(), ply)?;
        if is_proven(entry.value) && position.halfmove_clock() + distance(entry.value) > FIFTY_MOVES + ply as u32 {
            entry.bound = Bounds::empty();
        }
        Some(entry)
    }

    /// The corrected static evaluation, which fades as the fifty-move draw nears.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &PositionWithAttacks, ply: usize) -> Value {
        let moves = [self.stack.move_before(ply, 0), self.stack.move_before(ply, 1), self.stack.move_before(ply, 2)];
        self.stack[ply].correction_keys = CorrectionKeys::new(position, moves);
        let correction = self.histories.corrections.get(self.stack[ply].correction_keys);
        let raw = flattened(self.evaluator.evaluate(self.cpu, position, ply));
        let faded = raw * (256 - position.halfmove_clock() as Value) / 256;
        (faded + correction).clamp(-MAX_EVAL, MAX_EVAL)
    }
}

/// Evaluations are fitted to the chance of winning, which hardly changes past 1000, so what lies beyond is mostly noise.
#[inline(always)]
fn flattened(value: Value) -> Value {
    let fitted = value.clamp(-1000, 1000);
    fitted + (value - fitted) / 8
}
