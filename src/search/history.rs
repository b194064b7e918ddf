//! The history heuristics: statistics of which moves have worked, which order moves and steer their pruning.

use bytemuck::Zeroable;

use super::tunables::ordering::*;
use crate::rules::{Bitboard, Move, Piece, Position, Square};

/// The bits of hash that index a refutation table. A refutation is like a countermove, but is looked up by the squares
/// that one side occupies instead of by the last move.
const PLACEMENT_BITS: u32 = 14;
/// The largest bonus or malus that a change in the static evaluation can earn.
const MAX_GAIN_BONUS: i32 = 800;

/// A running score between `-LIMIT` and `LIMIT`.
#[derive(Clone, Copy, Zeroable)]
pub struct Stat<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Stat<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// History gravity: a bonus counts for less the nearer the score is to its limit, so the limit is never passed.
    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        let score = self.get() + bonus - self.get() * bonus.abs() / LIMIT;
        debug_assert!(score.abs() <= LIMIT);
        self.0 = score as i16;
    }
}

type HistoryStat = Stat<8192>;

/// A move as the continuation history sees it: the piece that moves, and its target square.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PieceTo {
    /// Its index as the earlier move of a pair. This includes the colour, and starts from 1.
    row: u16,
    /// Its index as the later move of a pair, whose colour follows from the earlier one's.
    column: u16,
}

impl PieceTo {
    /// Stands for a null move, or for a move before the root.
    pub const NONE: Self = Self { row: 0, column: 0 };
    const ROWS: usize = 1 + 2 * Self::COLUMNS;
    const COLUMNS: usize = Piece::COUNT * Square::COUNT;

    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> Self {
        // Square indices have eight files to a rank. Leaving out the unused ones makes the tables much smaller.
        let to = mv.to().index() - usize::from((8 - Square::FILES) * mv.to().rank());
        let column = position.kind_on(mv.from()) * Square::COUNT + to;
        let row = 1 + position.side_to_move() as usize * Self::COLUMNS + column;
        Self { row: row as u16, column: column as u16 }
    }

    /// A number that is different for each colour, piece and square, and zero for [`PieceTo::NONE`].
    #[inline(always)]
    pub fn index(self) -> usize {
        self.row.into()
    }
}

/// One side's butterfly history, indexed by [`threat_index`] and then by [`from_to`].
type Butterfly = [[HistoryStat; Square::SLOTS * Square::SLOTS]; 4];
/// The scores of all the moves that can follow one earlier move.
type Continuation = [HistoryStat; PieceTo::COLUMNS];
/// One side's capture history, indexed by the piece that moves, its target square and its victim.
type NoisyHistory = [[[HistoryStat; Piece::KINDS]; Square::SLOTS]; Piece::KINDS];

/// What the history of a quiet move depends on, besides the move.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub attacked: Bitboard,
    /// The opponent's last move.
    pub their_move: PieceTo,
    /// Our own move before that.
    pub our_move: PieceTo,
}

/// One thread's move histories.
#[derive(Zeroable)]
pub struct MoveHistory {
    /// The butterfly history of each colour.
    butterfly: [Butterfly; 2],
    /// The continuation history after the opponent's last move.
    counter_move: [Continuation; PieceTo::ROWS],
    /// The continuation history after our own last move.
    follow_up: [Continuation; PieceTo::ROWS],
    /// The capture history of each colour.
    noisy: [NoisyHistory; 2],
    /// The last quiet move that was best when the opponent's pieces stood on the same squares.
    refutation_by_theirs: [u16; 1 << PLACEMENT_BITS],
    /// The last quiet move that was best when our own pieces stood on the same squares.
    refutation_by_ours: [u16; 1 << PLACEMENT_BITS],
}

/// The parts of the history that apply to one position, looked up once for all its quiet moves.
pub struct QuietHistory<'a> {
    position: &'a Position,
    attacked: Bitboard,
    butterfly: &'a Butterfly,
    counter_move: &'a Continuation,
    follow_up: &'a Continuation,
    refutation_by_theirs: u16,
    refutation_by_ours: u16,
}

impl QuietHistory<'_> {
    /// The history score of a quiet move.
    #[inline(always)]
    pub fn get(&self, mv: Move) -> i32 {
        let column = usize::from(PieceTo::new(self.position, mv).column);
        self.butterfly[threat_index(self.attacked, mv)][from_to(mv)].get()
            + self.counter_move[column].get()
            + self.follow_up[column].get()
            + i32::from(mv.to_bits() == self.refutation_by_theirs) * their_placement_score()
            + i32::from(mv.to_bits() == self.refutation_by_ours) * our_placement_score()
    }
}

impl MoveHistory {
    #[inline(always)]
    pub fn quiets<'a>(&'a self, position: &'a Position, context: &Context) -> QuietHistory<'a> {
        QuietHistory {
            position,
            attacked: context.attacked,
            butterfly: &self.butterfly[position.side_to_move() as usize],
            counter_move: &self.counter_move[context.their_move.index()],
            follow_up: &self.follow_up[context.our_move.index()],
            refutation_by_theirs: self.refutation_by_theirs[placement_index(position.them().all())],
            refutation_by_ours: self.refutation_by_ours[placement_index(position.us().all())],
        }
    }

    /// Adds `bonus` to the butterfly and continuation histories of a quiet move.
    #[inline(always)]
    pub fn update_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let butterfly = &mut self.butterfly[position.side_to_move() as usize];
        butterfly[threat_index(context.attacked, mv)][from_to(mv)].add(bonus);
        self.update_continuation(context, PieceTo::new(position, mv), bonus);
    }

    #[inline(always)]
    pub fn set_refutation(&mut self, position: &Position, mv: Move) {
        self.refutation_by_theirs[placement_index(position.them().all())] = mv.to_bits();
        self.refutation_by_ours[placement_index(position.us().all())] = mv.to_bits();
    }

    /// Adds `bonus` to both continuation histories of a quiet move. Nothing is learned about what follows a null move.
    #[inline(always)]
    pub fn update_continuation(&mut self, context: &Context, mv: PieceTo, bonus: i32) {
        let column = usize::from(mv.column);
        if context.their_move.row != PieceTo::NONE.row {
            self.counter_move[context.their_move.index()][column].add(bonus);
        }
        if context.our_move.row != PieceTo::NONE.row {
            self.follow_up[context.our_move.index()][column].add(bonus);
        }
    }

    /// The history score of a capture or promotion.
    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let piece = position.kind_on(mv.from());
        let victim = position.kind_on(mv.to());
        self.noisy[position.side_to_move() as usize][piece][mv.to().index()][victim].get()
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        let piece = position.kind_on(mv.from());
        let victim = position.kind_on(mv.to());
        self.noisy[position.side_to_move() as usize][piece][mv.to().index()][victim].add(bonus);
    }
}

/// The history bonus for a result at `depth`. A deeper result is more reliable.
pub fn bonus(depth: i32) -> i32 {
    (bonus_depth() * depth + bonus_base()).min(bonus_limit())
}

/// The history bonus for a move that raised the static evaluation by `gain`. Having the move is worth something, so
/// most moves seem to lose a little, and an offset makes up for that.
pub fn bonus_for_gain(gain: i32) -> i32 {
    ((gain + gain_offset()) * gain_weight() / 16).clamp(-MAX_GAIN_BONUS, MAX_GAIN_BONUS)
}

/// A multiplicative hash, whose high bits depend on all of `bits`.
#[inline(always)]
pub fn mix(bits: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (bits ^ bits >> 29).wrapping_mul(GOLDEN_RATIO)
}

/// The refutation slot for the squares that one side occupies.
#[inline(always)]
fn placement_index(occupied: Bitboard) -> usize {
    (mix(occupied.0) >> (u64::BITS - PLACEMENT_BITS)) as usize
}

/// Two bits that say whether the move's origin and its target are attacked.
#[inline(always)]
fn threat_index(attacked: Bitboard, mv: Move) -> usize {
    2 * usize::from(attacked.contains(mv.from())) + usize::from(attacked.contains(mv.to()))
}

#[inline(always)]
fn from_to(mv: Move) -> usize {
    mv.from().index() * Square::SLOTS + mv.to().index()
}
