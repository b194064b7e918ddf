//! What has worked so far: the statistics that order moves and decide how hard to look at them.

use bytemuck::Zeroable;

use super::tunables::ordering::*;
use crate::rules::{Bitboard, Move, Piece, Position, Square};

/// A running verdict between `-LIMIT` and `LIMIT`.
#[derive(Clone, Copy, Zeroable)]
pub struct Stat<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Stat<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// Expected news moves the tally less than surprising news, which also keeps it within its limit.
    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

type HistoryStat = Stat<8192>;

/// A piece of one colour arriving on a square: a move, as far as the next moves care.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PieceTo {
    /// Its place among all such moves, from 1.
    row: u16,
    /// Its place among those of its colour.
    column: u16,
}

impl PieceTo {
    /// Stands for a null move, or for a move before the root.
    pub const NONE: Self = Self { row: 0, column: 0 };
    const ROWS: usize = 1 + 2 * Self::COLUMNS;
    const COLUMNS: usize = Piece::COUNT * SQUARES;

    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> Self {
        // Leaving out the padding files makes the continuation history a third smaller.
        let to = mv.to().index() - usize::from((8 - Square::FILES) * mv.to().rank());
        let column = position.kind_on(mv.from()) * SQUARES + to;
        let row = 1 + position.side_to_move() as usize * Self::COLUMNS + column;
        Self { row: row as u16, column: column as u16 }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.row.into()
    }
}

const SQUARES: usize = (Square::FILES * Square::RANKS) as usize;

const PLACEMENT_BITS: u32 = 14;

type Continuation = [HistoryStat; PieceTo::COLUMNS];
/// By whether the origin and the target are attacked, and by both squares.
type Butterfly = [[HistoryStat; Square::SLOTS * Square::SLOTS]; 4];

/// What the merit of a quiet move depends on, beside the move.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub attacked: Bitboard,
    /// The moves one and two plies ago.
    pub earlier: [PieceTo; 2],
}

#[derive(Zeroable)]
pub struct MoveHistory {
    butterfly: [Butterfly; 2],
    /// By how long ago an earlier move was, by that move and by this one.
    continuation: [[Continuation; PieceTo::ROWS]; 2],
    /// By colour, by the move and by its victim.
    noisy: [[[[HistoryStat; Piece::KINDS]; Square::SLOTS]; Piece::KINDS]; 2],
    /// The last quiet move that was best with one side's pieces where they are: the enemy's, and our own.
    refutations: [[u16; 1 << PLACEMENT_BITS]; 2],
}

/// The part of the history that the quiet moves of one position share.
pub struct QuietHistory<'a> {
    position: &'a Position,
    attacked: Bitboard,
    butterfly: &'a Butterfly,
    continuations: [&'a Continuation; 2],
    refutations: [u16; 2],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn get(&self, mv: Move) -> i32 {
        let (column, [first, second]) = (usize::from(PieceTo::new(self.position, mv).column), self.continuations);
        self.butterfly[danger(self.attacked, mv)][from_to(mv)].get()
            + first[column].get()
            + second[column].get()
            + i32::from(mv.to_bits() == self.refutations[0]) * their_placement_score()
            + i32::from(mv.to_bits() == self.refutations[1]) * our_placement_score()
    }
}

impl MoveHistory {
    #[inline(always)]
    pub fn quiets<'a>(&'a self, position: &'a Position, context: &Context) -> QuietHistory<'a> {
        let ([first, second], [last, before]) = (&self.continuation, context.earlier);
        let [theirs, ours] = placements(position);
        QuietHistory {
            position,
            attacked: context.attacked,
            butterfly: &self.butterfly[position.side_to_move() as usize],
            continuations: [&first[usize::from(last.row)], &second[usize::from(before.row)]],
            refutations: [self.refutations[0][theirs], self.refutations[1][ours]],
        }
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        self.butterfly[position.side_to_move() as usize][danger(context.attacked, mv)][from_to(mv)].add(bonus);
        self.update_continuation(context, PieceTo::new(position, mv), bonus);
    }

    #[inline(always)]
    pub fn set_refutation(&mut self, position: &Position, mv: Move) {
        let [theirs, ours] = placements(position);
        (self.refutations[0][theirs], self.refutations[1][ours]) = (mv.to_bits(), mv.to_bits());
    }

    #[inline(always)]
    pub fn update_continuation(&mut self, context: &Context, PieceTo { column, .. }: PieceTo, bonus: i32) {
        for back in 0..2 {
            if let row @ 1.. = usize::from(context.earlier[back].row) {
                self.continuation[back][row][usize::from(column)].add(bonus);
            }
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (piece, victim) = (position.kind_on(mv.from()), position.kind_on(mv.to()));
        self.noisy[position.side_to_move() as usize][piece][mv.to().index()][victim].get()
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        let (piece, victim) = (position.kind_on(mv.from()), position.kind_on(mv.to()));
        self.noisy[position.side_to_move() as usize][piece][mv.to().index()][victim].add(bonus);
    }
}

/// The weight of a lesson learned at `depth`.
pub fn bonus(depth: i32) -> i32 {
    (bonus_depth() * depth + bonus_base()).min(bonus_limit())
}

/// The weight of a move's `gain` in evaluation. Having the move is worth something, so most moves seem to lose.
pub fn bonus_for_gain(gain: i32) -> i32 {
    ((gain + gain_offset()) * gain_weight() / 16).clamp(-800, 800)
}

/// Spreads `bits` over the top of the result.
#[inline(always)]
pub fn mix(bits: u64) -> u64 {
    (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
fn placements(position: &Position) -> [usize; 2] {
    let slot = |squares: Bitboard| (mix(squares.0) >> (u64::BITS - PLACEMENT_BITS)) as usize;
    [slot(position.them().all()), slot(position.us().all())]
}

#[inline(always)]
fn danger(attacked: Bitboard, mv: Move) -> usize {
    2 * usize::from(attacked.contains(mv.from())) + usize::from(attacked.contains(mv.to()))
}

#[inline(always)]
fn from_to(mv: Move) -> usize {
    mv.from().index() * Square::SLOTS + mv.to().index()
}
