//! Bitboards side by side in a register. Their attacks are found by arithmetic, because a table could serve only one
//! lane at a time.

use crate::platform::cpu::{Cpu, Words};
use crate::rules::types::{Bitboard, Color, Square};

/// A bitboard in each lane.
pub type Boards<C> = <C as Cpu>::Words;

// The four lines through a square, as indices of the tables below.
const FILE: usize = 0;
const RANK: usize = 1;
const FALLING_DIAGONAL: usize = 2;
const RISING_DIAGONAL: usize = 3;

/// The lines of a chariot or a cannon.
pub const STRAIGHT: [usize; 2] = [FILE, RANK];
/// The lines of a bishop.
pub const DIAGONAL: [usize; 2] = [FALLING_DIAGONAL, RISING_DIAGONAL];

/// Each line's squares, by [`line_index`].
static LINES: [[u64; 16]; 4] = {
    let mut lines = [[0; 16]; 4];
    let mut squares = Bitboard::BOARD;
    while !squares.is_empty() {
        let square = squares.first();
        let mut line = 0;
        while line < 4 {
            lines[line][line_index(square, line)] |= square.bitboard().0;
            line += 1;
        }
        squares = squares.without_first();
    }
    lines
};

/// Which of the parallel lines passes through `square`.
const fn line_index(square: Square, line: usize) -> usize {
    let file = square.file() as usize;
    let rank = square.rank() as usize;
    match line {
        FILE => file,
        RANK => rank,
        FALLING_DIAGONAL => rank + file,
        _ => rank.wrapping_sub(file) % 16,
    }
}

/// One line through a square, without the square: all of it, and the parts below and above it.
#[derive(Clone, Copy)]
pub struct Line<T> {
    pub whole: T,
    below: T,
    above: T,
}

/// The four lines through each square.
static THROUGH: [[Line<u64>; 4]; Square::SLOTS] = {
    let mut table = [[Line { whole: 0, below: 0, above: 0 }; 4]; Square::SLOTS];
    let mut index = 0;
    while index < 4 * Square::SLOTS {
        let square = Square::from_index(index / 4);
        let line = index % 4;
        let bit = square.bitboard().0;
        let all = LINES[line][line_index(square, line)];
        table[index / 4][line] = Line { whole: all & !bit, below: all & (bit - 1), above: all & !(bit | (bit - 1)) };
        index += 1;
    }
    table
};

/// Arithmetic on [`Boards`], for every [`Cpu`].
pub trait BoardOps: Cpu {
    /// The same number in every lane.
    #[inline(always)]
    fn word(self, word: u64) -> Boards<Self> {
        Words::splat(self, word)
    }

    /// The same squares in every lane.
    #[inline(always)]
    fn set(self, squares: Bitboard) -> Boards<Self> {
        self.word(squares.0)
    }

    /// As [`Bitboard::shift`].
    #[inline(always)]
    fn shift(self, squares: Boards<Self>, step: i8) -> Boards<Self> {
        let distance = self.word(step.unsigned_abs().into());
        if step >= 0 { squares << distance } else { squares >> distance }
    }

    #[inline(always)]
    fn sideways(self, squares: Boards<Self>) -> Boards<Self> {
        self.shift(squares, 1) | self.shift(squares, -1)
    }

    #[inline(always)]
    fn up_and_down(self, squares: Boards<Self>) -> Boards<Self> {
        self.shift(squares, 8) | self.shift(squares, -8)
    }

    /// A line through the same square in every lane.
    #[inline(always)]
    fn line(self, square: Square, line: usize) -> Line<Boards<Self>> {
        let Line { whole, below, above } = THROUGH[square.index()][line];
        Line { whole: self.word(whole), below: self.word(below), above: self.word(above) }
    }

    /// The line `whole`, through the square `piece` of each lane.
    #[inline(always)]
    fn line_through(self, piece: Boards<Self>, whole: Boards<Self>) -> Line<Boards<Self>> {
        let lower = piece - self.word(1);
        Line { whole, below: whole & lower, above: whole & !lower }
    }

    /// The four lines through the square whose index is in each lane, the square included.
    #[inline(always)]
    fn lines_at(self, index: Boards<Self>) -> [Boards<Self>; 4] {
        let file = index & self.word(7);
        let rank = self.shift(index, -3);
        [
            file.look_up(&LINES[FILE]),
            rank.look_up(&LINES[RANK]),
            (rank + file).look_up(&LINES[FALLING_DIAGONAL]),
            (rank - file).look_up(&LINES[RISING_DIAGONAL]),
        ]
    }

    /// What a slider attacks along two lines, by obstruction difference: subtracting the nearest piece below it from
    /// the pieces above it borrows through exactly the squares in between.
    #[inline(always)]
    fn slides(self, lines: [Line<Boards<Self>>; 2], occupied: Boards<Self>) -> Boards<Self> {
        let mut reached = self.word(0);
        for line in lines {
            let nearest_below = self.word(1 << 63) >> ((occupied & line.below) | self.word(1)).leading_zeros();
            let above = occupied & line.above;
            reached = reached | (line.whole & (above ^ (above - nearest_below)));
        }
        reached
    }

    /// What a cannon that reaches `slides` attacks past its screens.
    #[inline(always)]
    fn hops(self, lines: [Line<Boards<Self>>; 2], occupied: Boards<Self>, slides: Boards<Self>) -> Boards<Self> {
        self.slides(lines, occupied & !slides) & !slides
    }

    /// What all of `horses` and `knights` attack. The result may spill into the padding files.
    #[inline(always)]
    fn leaps(self, horses: Boards<Self>, knights: Boards<Self>, occupied: Boards<Self>) -> Boards<Self> {
        let mut past_legs = [knights; 4];
        for (past_leg, step) in past_legs.iter_mut().zip([8, -8, 1, -1]) {
            *past_leg = self.shift(knights | (horses & !self.shift(occupied, -step)), 2 * step);
        }
        let [up, down, right, left] = past_legs;
        self.sideways(up | down) | self.up_and_down(right | left)
    }

    /// The targets of single and of double steps.
    #[inline(always)]
    fn pawn_pushes(self, color: Color, pawns: Boards<Self>, occupied: Boards<Self>) -> Boards<Self> {
        let single = self.shift(pawns, color.forward()) & !occupied;
        single | (self.shift(single & self.set(Bitboard::rank(color, 2)), color.forward()) & !occupied)
    }
}

impl<C: Cpu> BoardOps for C {}
