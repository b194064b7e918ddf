//! The quiet moves of a position, kept as sets, so that they can be counted by origin or by target.

use crate::rules::types::{Bitboard, Color, Square};

/// The quiet moves. At most three of them share a target, so that two bits can count them. The sorter treats a fourth
/// as tactical.
pub struct QuietMoves<'a> {
    color: Color,
    /// The squares that a move leaves.
    origins: Bitboard,
    /// The two bits of the number of moves that land on each square.
    arrivals_low_bit: Bitboard,
    arrivals_high_bit: Bitboard,
    /// The targets of the king and of each officer.
    targets_by_origin: &'a mut [Bitboard; Square::SLOTS],
    /// The infantry that can step forward, by two squares, to the left, and to the right.
    forward: Bitboard,
    double: Bitboard,
    left: Bitboard,
    right: Bitboard,
}

impl<'a> QuietMoves<'a> {
    /// No moves yet. `targets_by_origin` must be all empty.
    #[inline(always)]
    pub fn new(color: Color, targets_by_origin: &'a mut [Bitboard; Square::SLOTS]) -> Self {
        let none = Bitboard::EMPTY;
        Self {
            color,
            origins: none,
            arrivals_low_bit: none,
            arrivals_high_bit: none,
            targets_by_origin,
            forward: none,
            double: none,
            left: none,
            right: none,
        }
    }

    /// Adds the moves of the piece on `from`. None may land on one of the [full targets](Self::full_targets).
    #[inline(always)]
    pub fn add_piece(&mut self, from: Square, targets: Bitboard) {
        self.targets_by_origin[from.index()] = targets;
        self.add(from.bitboard(), targets);
    }

    /// Adds moves of the infantry that all go `step` indices. None may land on one of the full targets.
    #[inline(always)]
    pub fn add_steps(&mut self, step: i8, targets: Bitboard) {
        let origins = targets.shift(-step);
        match step {
            -1 => self.left |= origins,
            1 => self.right |= origins,
            -8 | 8 => self.forward |= origins,
            _ => self.double |= origins,
        }
        self.add(origins, targets);
    }

    #[inline(always)]
    fn add(&mut self, origins: Bitboard, targets: Bitboard) {
        self.origins |= origins;
        self.arrivals_high_bit |= self.arrivals_low_bit & targets;
        self.arrivals_low_bit ^= targets;
    }

    /// The number of moves.
    #[inline(always)]
    pub fn len(&self) -> i32 {
        (self.arrivals_low_bit.len() + 2 * self.arrivals_high_bit.len()) as i32
    }

    /// The squares that some move leaves.
    #[inline(always)]
    pub fn origins(&self) -> Bitboard {
        self.origins
    }

    /// The squares that some move lands on.
    #[inline(always)]
    pub fn targets(&self) -> Bitboard {
        self.arrivals_low_bit | self.arrivals_high_bit
    }

    /// The squares that three moves land on already, so that a fourth cannot be added.
    #[inline(always)]
    pub fn full_targets(&self) -> Bitboard {
        self.arrivals_low_bit & self.arrivals_high_bit
    }

    /// The number of moves that land on `to`.
    #[inline(always)]
    pub fn arrivals(&self, to: Square) -> i32 {
        i32::from(self.arrivals_low_bit.contains(to)) + 2 * i32::from(self.arrivals_high_bit.contains(to))
    }

    /// The targets of the moves that leave `from`.
    #[inline(always)]
    pub fn targets_from(&self, from: Square) -> Bitboard {
        let piece = from.bitboard();
        let forward = self.color.forward();
        self.targets_by_origin[from.index()]
            | (piece & self.forward).shift(forward)
            | (piece & self.double).shift(2 * forward)
            | (piece & self.left).shift(-1)
            | (piece & self.right).shift(1)
    }
}
