//! What has worked so far: the statistics that order moves and decide how hard to look at them.

use bytemuck::Zeroable;

use crate::rules::{Bitboard, Move, Piece, Position, Square};

/// A running verdict between `-LIMIT` and `LIMIT`.
#[derive(Clone, Copy, Zeroable)]
pub struct Stat<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Stat<LIMIT> {
    #[inline]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    /// Expected news moves the tally less than surprising news, which also keeps it within its limit.
    #[inline]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

type HistoryStat = Stat<8192>;

/// A piece of one colour arriving on a square: a move, as far as the next moves care.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands for a null move, or for a move before the root.
    pub const NONE: Self = Self(0);
    pub const COUNT: usize = 1 + 2 * Piece::COUNT * Square::SLOTS;

    #[inline]
    pub fn new(position: &Position, mv: Move) -> Self {
        let piece = position.side_to_move() as usize * Piece::COUNT + position.mover(mv) as usize;
        Self((1 + piece * Square::SLOTS + mv.to().index()) as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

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
    /// By colour, by whether the origin and the target are attacked, and by the move.
    quiet: [[[[HistoryStat; Square::SLOTS]; Square::SLOTS]; 4]; 2],
    /// By an earlier move and this one.
    continuation: [[HistoryStat; PieceTo::COUNT]; PieceTo::COUNT],
    /// By the move and its victim.
    noisy: [[HistoryStat; Piece::COUNT]; PieceTo::COUNT],
}

impl MoveHistory {
    #[inline]
    pub fn quiet(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        let piece_to = PieceTo::new(position, mv).index();
        let [first, second] = context.earlier.map(|earlier| self.continuation[earlier.index()][piece_to].get());
        let plain =
            self.quiet[position.side_to_move() as usize][danger(context, mv)][mv.from().index()][mv.to().index()];
        plain.get() + first + second
    }

    #[inline]
    pub fn update_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        self.quiet[position.side_to_move() as usize][danger(context, mv)][mv.from().index()][mv.to().index()]
            .add(bonus);
        self.update_continuation(context, PieceTo::new(position, mv), bonus);
    }

    #[inline]
    pub fn update_continuation(&mut self, context: &Context, piece_to: PieceTo, bonus: i32) {
        for earlier in context.earlier.into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            self.continuation[earlier.index()][piece_to.index()].add(bonus);
        }
    }

    #[inline]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[PieceTo::new(position, mv).index()][victim(position, mv)].get()
    }

    #[inline]
    pub fn update_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.noisy[PieceTo::new(position, mv).index()][victim(position, mv)].add(bonus);
    }
}

/// The weight of a lesson learned at `depth`.
pub fn bonus(depth: i32) -> i32 {
    (330 * depth + 30).min(2300)
}

/// The weight of a move's `gain` in evaluation. Having the move is worth something, so most moves seem to lose.
pub fn bonus_for_gain(gain: i32) -> i32 {
    (4 * (gain + 80)).clamp(-800, 800)
}

#[inline]
fn danger(context: &Context, mv: Move) -> usize {
    2 * usize::from(context.attacked.contains(mv.from())) + usize::from(context.attacked.contains(mv.to()))
}

/// No king is ever taken, so its slot serves for promotions that take nothing.
#[inline]
fn victim(position: &Position, mv: Move) -> usize {
    position.piece_on(mv.to()).unwrap_or(Piece::King) as usize
}
