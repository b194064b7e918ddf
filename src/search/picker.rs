//! The staged move picker. It returns moves best first, and generates and scores them only when they are needed,
//! because most nodes end on their first move.

use arrayvec::ArrayVec;

use super::history::{Context, MoveHistory};
use super::priors::{self, Priors};
use super::see;
use super::tunables::ordering::{sacrifice_share, victim_weight};
use crate::platform::cpu::Cpu;
use crate::rules::movegen::{MoveSets, PackedMoves};
use crate::rules::{MAX_MOVES, Move, PositionWithAttacks};

/// The low bits of a scored move, which hold the move. The score is above them, so one comparison orders both.
const MOVE_BITS: u32 = 13;
/// The number of scored moves that are compared at once.
const CHUNK: usize = 16;
/// Fills the last chunk, and sorts below every move.
const PADDING: i32 = i32::MIN;

/// The stages, in their order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    /// Captures and promotions that lose little or nothing by SEE, ordered by victim and capture history.
    GoodNoisy,
    /// Quiet moves, ordered by their prior and their history.
    Quiet,
    /// The captures and promotions that were put off.
    BadNoisy,
}

/// Returns each legal move of one position once.
pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    skips_quiets: bool,
    sets: MoveSets,
    /// The moves of this stage, each packed with its score, and then [`PADDING`] up to the end of a chunk.
    scored: ArrayVec<i32, { MAX_MOVES + CHUNK }>,
    /// The scored move that was last taken. Those below it are still to come.
    last: i32,
    bad_noisy: ArrayVec<Move, MAX_MOVES>,
    bad_noisy_taken: usize,
}

impl MovePicker {
    /// `tt_move` must be legal.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            skips_quiets: false,
            sets: MoveSets::new(),
            scored: ArrayVec::new(),
            last: i32::MAX,
            bad_noisy: ArrayVec::new(),
            bad_noisy_taken: 0,
        }
    }

    /// Leaves out the quiet moves that have not come yet.
    pub fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// The score of the quiet move that was last returned.
    pub fn quiet_score(&self) -> i32 {
        self.last >> MOVE_BITS
    }

    /// Whether only captures that lose material remain.
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// The next move. Each stage falls through to the one after it when it runs out.
    #[inline(always)]
    pub fn next(
        &mut self,
        cpu: impl Cpu,
        position: &PositionWithAttacks,
        history: &MoveHistory,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }

        if self.stage == Stage::GenerateNoisy {
            if self.skips_quiets && !position.may_have_noisy_moves() {
                return None;
            }
            self.stage = Stage::GoodNoisy;
            cpu.run_scalar(
                #[inline(always)]
                || self.score_noisy(cpu, position, history),
            );
        }

        if self.stage == Stage::GoodNoisy {
            while let Some((mv, score)) = self.take_best() {
                if Some(mv) == self.tt_move {
                    continue;
                }
                // The better a move scores, the more material it may give up and still be tried early.
                let threshold = -score * sacrifice_share() / 1024;
                if see::at_least(cpu, position, mv, threshold) {
                    return Some(mv);
                }
                self.bad_noisy.push(mv);
            }
            self.stage = Stage::Quiet;
            if !self.skips_quiets {
                cpu.run_scalar(
                    #[inline(always)]
                    || self.score_quiet(cpu, position, history, context),
                );
            }
        }

        if self.stage == Stage::Quiet {
            while !self.skips_quiets
                && let Some((mv, _)) = self.take_best()
            {
                if Some(mv) != self.tt_move {
                    return Some(mv);
                }
            }
            self.stage = Stage::BadNoisy;
        }

        let mv = self.bad_noisy.get(self.bad_noisy_taken).copied();
        self.bad_noisy_taken += 1;
        mv
    }

    #[inline(always)]
    fn score_noisy(&mut self, cpu: impl Cpu, position: &PositionWithAttacks, history: &MoveHistory) {
        self.sets.generate(cpu, position);
        self.sets.for_each_noisy(
            #[inline(always)]
            |mv| {
                let score = victim_weight() * see::gain(position, mv) + history.noisy(position, mv) / 2;
                self.scored.push(pack(mv, score));
            },
        );
        self.pad();
    }

    #[inline(always)]
    fn score_quiet(&mut self, cpu: impl Cpu, position: &PositionWithAttacks, history: &MoveHistory, context: &Context) {
        let mut moves = PackedMoves::new();
        let mut priors = Priors::new();
        let history = history.quiets(position, context);
        cpu.run(
            #[inline(always)]
            || {
                self.sets.write_quiet(cpu, &mut moves);
                priors::estimate(cpu, position, moves.as_slice(), &mut priors);
            },
        );
        self.scored.clear();
        self.last = i32::MAX;
        for (&bits, &prior) in moves.as_slice().iter().zip(&priors) {
            let mv = Move::from_nonzero_bits(bits);
            self.scored.push(pack(mv, prior + history.get(mv)));
        }
        self.pad();
    }

    /// Fills up the last chunk. At least one [`PADDING`] is added, which marks the end of the moves.
    #[inline(always)]
    fn pad(&mut self) {
        let length = (self.scored.len() + 1).next_multiple_of(CHUNK);
        let _ = self.scored.try_extend_from_slice(&[PADDING; CHUNK]);
        self.scored.truncate(length);
    }

    /// Takes the best of the moves that remain, and returns it with its score.
    ///
    /// It looks for the greatest scored move below the last one. Nothing is swapped, and no branch depends on the
    /// scores, so the loop vectorises and is never mispredicted.
    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        // Each move is measured by its unsigned distance below the last one. For a move that was already taken the
        // distance wraps round, and is greater even than that of the padding.
        let below_last = self.last.wrapping_sub(1);
        let mut nearest = [u32::MAX; CHUNK];
        let (chunks, _) = self.scored.as_chunks::<CHUNK>();
        for chunk in chunks {
            for lane in 0..CHUNK {
                nearest[lane] = nearest[lane].min(below_last.wrapping_sub(chunk[lane]) as u32);
            }
        }
        let best = below_last.wrapping_sub_unsigned(nearest.into_iter().fold(u32::MAX, u32::min));
        self.last = best;
        (best != PADDING).then(|| unpack(best))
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
