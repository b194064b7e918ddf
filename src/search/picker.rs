//! Hands out moves best first, and generates them only when they are needed: most nodes end on their first move.

use arrayvec::ArrayVec;

use super::history::{Context, MoveHistory};
use super::see;
use crate::rules::{MAX_MOVES, Move, Piece, Position, Square};

/// The king's rank, counted from zero, from which a step forward is a threat.
const RACING_RANK: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// A move under its score, so that one comparison of integers orders both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(i32);

impl Scored {
    #[inline]
    fn new(mv: Move, score: i32) -> Self {
        Self(score << 13 | i32::from(mv.to_bits()))
    }

    #[inline]
    fn unpack(self) -> Option<(Move, i32)> {
        Move::from_bits(self.0 as u16 & 0x1fff).map(|mv| (mv, self.0 >> 13))
    }
}

pub struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    /// The losing captures that were put off, and then the moves still to come in this stage.
    moves: ArrayVec<Scored, MAX_MOVES>,
    put_off: usize,
    retried: usize,
    skips_quiets: bool,
}

impl Picker {
    /// `table_move` must be legal.
    #[inline]
    pub fn new(table_move: Option<Move>) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            moves: ArrayVec::new(),
            put_off: 0,
            retried: 0,
            skips_quiets: false,
        }
    }

    /// Leaves out the quiet moves that have not come yet.
    pub fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Whether only captures that lose material remain.
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    pub fn next(&mut self, position: &Position, history: &MoveHistory, context: &Context) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateNoisy;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate(position, true, |mv| 16 * see::gain(position, mv) + history.noisy(position, mv) / 2);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, score)) = self.take_best() {
                if see::at_least(position, mv, -score / 64) {
                    return Some(mv);
                }
                self.moves.push(Scored::new(mv, score));
                let last = self.moves.len() - 1;
                self.moves.swap(self.put_off, last);
                self.put_off += 1;
            }
            self.stage = Stage::Quiet;
            if !self.skips_quiets {
                let bonus = |mv| if is_racing(position, mv) { 6144 } else { 0 };
                self.generate(position, false, |mv| history.quiet(position, context, mv) + bonus(mv));
            }
        }
        if self.stage == Stage::Quiet {
            if !self.skips_quiets
                && let Some((mv, _)) = self.take_best()
            {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        let (mv, _) = self.moves[..self.put_off].get(self.retried)?.unpack()?;
        self.retried += 1;
        Some(mv)
    }

    #[inline]
    fn generate(&mut self, position: &Position, noisy: bool, score: impl Fn(Move) -> i32) {
        self.push_unscored(position, noisy);
        for slot in &mut self.moves[self.put_off..] {
            *slot = slot.unpack().map_or(*slot, |(mv, _)| Scored::new(mv, score(mv)));
        }
    }

    /// Apart from the scoring, so that the generator is compiled once.
    fn push_unscored(&mut self, position: &Position, noisy: bool) {
        position.visit_moves(noisy, |mv| {
            if Some(mv) != self.table_move {
                self.moves.push(Scored::new(mv, 0));
            }
        });
    }

    #[inline]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        let mut best = self.moves[self.put_off..].last().copied()?;
        self.moves.pop();
        // No branch depends on the scores, which no processor could predict.
        for scored in &mut self.moves[self.put_off..] {
            (best.0, scored.0) = (best.0.max(scored.0), best.0.min(scored.0));
        }
        best.unpack()
    }
}

/// Whether `mv` neither captures nor promotes.
#[inline]
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    position.piece_on(mv.to()).is_none() && !mv.is_promotion()
}

/// Whether `mv` takes the king forward, and near enough to the goal for the opponent to have to answer.
#[inline]
pub fn is_racing(position: &Position, mv: Move) -> bool {
    let rank = |square: Square| square.relative_to(position.side_to_move()).rank();
    position.mover(mv) == Piece::King && rank(mv.to()) > rank(mv.from()).max(RACING_RANK)
}
