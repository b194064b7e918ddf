//! Hands out moves best first, and generates them only when they are needed: most nodes end on their first move.

use arrayvec::ArrayVec;

use super::history::{Context, MoveHistory};
use super::see;
use super::threats::QuietThreats;
use super::tunables::ordering::{sacrifice_share, victim_weight};
use crate::platform::cpu::Cpu;
use crate::rules::movegen::{MoveSets, PackedMoves};
use crate::rules::{MAX_MOVES, Move, Position, PositionWithAttacks};

const MOVE_BITS: u32 = 13;
/// The scores that are compared at once.
const CHUNK: usize = 16;
/// Sorts below every move.
const NONE: i32 = i32::MIN;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    skips_quiets: bool,
    sets: MoveSets,
    /// This stage's moves, each under its score so that one comparison orders both, and then [`NONE`] up to the end of a chunk.
    scored: ArrayVec<i32, { MAX_MOVES + CHUNK }>,
    /// The last one handed out. Those below it are still to come.
    last: i32,
    /// The losing captures that were put off.
    bad_noisy: ArrayVec<Move, MAX_MOVES>,
    retried: usize,
}

impl Picker {
    /// `table_move` must be legal.
    #[inline(always)]
    pub fn new(table_move: Option<Move>) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            skips_quiets: false,
            sets: MoveSets::new(),
            scored: ArrayVec::new(),
            last: i32::MAX,
            bad_noisy: ArrayVec::new(),
            retried: 0,
        }
    }

    /// Leaves out the quiet moves that have not come yet.
    pub fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// The score of the quiet move that was last handed out.
    pub fn quiet_score(&self) -> i32 {
        self.last >> MOVE_BITS
    }

    /// Whether only captures that lose material remain.
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        cpu: impl Cpu,
        state: &PositionWithAttacks,
        history: &MoveHistory,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateNoisy;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            if self.skips_quiets && !state.may_have_noisy_moves() {
                return None;
            }
            self.stage = Stage::GoodNoisy;
            cpu.run_scalar(
                #[inline(always)]
                || self.score_noisy(cpu, state, history),
            );
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, score)) = self.take_best() {
                if Some(mv) == self.table_move {
                    continue;
                }
                if see::at_least(cpu, state, mv, -score * sacrifice_share() / 1024) {
                    return Some(mv);
                }
                self.bad_noisy.push(mv);
            }
            self.stage = Stage::Quiet;
            if !self.skips_quiets {
                cpu.run_scalar(
                    #[inline(always)]
                    || self.score_quiet(cpu, state, history, context),
                );
            }
        }
        if self.stage == Stage::Quiet {
            while !self.skips_quiets
                && let Some((mv, _)) = self.take_best()
            {
                if Some(mv) != self.table_move {
                    return Some(mv);
                }
            }
            self.stage = Stage::BadNoisy;
        }
        self.retried += 1;
        self.bad_noisy.get(self.retried - 1).copied()
    }

    #[inline(always)]
    fn score_noisy(&mut self, cpu: impl Cpu, state: &PositionWithAttacks, history: &MoveHistory) {
        self.sets.generate(cpu, state);
        self.sets.for_each_noisy(
            #[inline(always)]
            |mv| {
                self.scored.push(pack(mv, victim_weight() * see::gain(state, mv) + history.noisy(state, mv) / 2));
            },
        );
        self.pad();
    }

    #[inline(always)]
    fn score_quiet(&mut self, cpu: impl Cpu, state: &PositionWithAttacks, history: &MoveHistory, context: &Context) {
        let (mut moves, history) = (PackedMoves::new(), history.quiets(state, context));
        cpu.run(
            #[inline(always)]
            || self.sets.write_quiet(cpu, &mut moves),
        );
        self.scored.clear();
        self.last = i32::MAX;
        let threats = QuietThreats::new(cpu, state);
        for &bits in moves.as_slice() {
            let mv = Move::from_nonzero_bits(bits);
            self.scored.push(pack(mv, history.get(mv) + threats.score(state.kind_on(mv.from()), mv)));
        }
        self.pad();
    }

    #[inline(always)]
    fn pad(&mut self) {
        let length = (self.scored.len() + 1).next_multiple_of(CHUNK);
        let _ = self.scored.try_extend_from_slice(&[NONE; CHUNK]);
        self.scored.truncate(length);
    }

    /// Nothing is moved, and no branch depends on the scores, which no processor could predict.
    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        // The unsigned distance down from the last one: those above it wrap round, and lose even to `NONE`.
        let (below_last, mut nearest) = (self.last.wrapping_sub(1), [u32::MAX; CHUNK]);
        for chunk in self.scored.as_chunks::<CHUNK>().0 {
            for lane in 0..CHUNK {
                nearest[lane] = nearest[lane].min(below_last.wrapping_sub(chunk[lane]) as u32);
            }
        }
        let best = below_last.wrapping_sub_unsigned(nearest.into_iter().fold(u32::MAX, u32::min));
        self.last = best;
        (best != NONE).then(|| unpack(best))
    }
}

#[inline(always)]
fn pack(mv: Move, score: i32) -> i32 {
    score << MOVE_BITS | i32::from(mv.to_bits())
}

#[inline(always)]
fn unpack(scored: i32) -> (Move, i32) {
    (Move::from_nonzero_bits(scored as u16 % (1 << MOVE_BITS)), scored >> MOVE_BITS)
}

/// Whether `mv` neither captures nor promotes.
#[inline(always)]
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    position.piece_on(mv.to()).is_none() & !mv.is_promotion()
}
