//! The replies of every piece but the king, after our quiet moves and after our tactical ones.
//!
//! A quiet move empties one square and fills another. A piece's number of moves then changes by one amount for the
//! square that was left and by another for the square that was reached, so each amount is computed once for each
//! square, however many moves share that square. The two amounts add up, unless both squares lie on one of the piece's
//! lines.

use super::quiet::QuietMoves;
use super::sorter::Tactical;
use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::movegen::constraints::{Constraints, Threats};
use crate::rules::movegen::generate::{destinations, pawn_pushes};
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// The side that replies.
pub struct Repliers<'a, C> {
    cpu: C,
    color: Color,
    side: &'a PieceSet,
    /// The officers beyond the first of each kind. They are counted with the pinned pieces, so that the usual officers
    /// need no loop.
    spares: Bitboard,
}

impl<'a, C: Cpu> Repliers<'a, C> {
    #[inline(always)]
    pub fn new(cpu: C, color: Color, side: &'a PieceSet) -> Self {
        let mut spares = Bitboard::EMPTY;
        for_each_kind!(piece in [Horse, Knight, Bishop, Cannon, Chariot, Queen] {
            spares |= side[piece].without_first();
        });
        Self { cpu, color, side, spares }
    }

    /// The number of their legal moves, summed over the positions after each of the quiet `moves`. The checks and pins
    /// are `threats` in all of those positions.
    #[inline(always)]
    pub fn after_quiet_moves(&self, threats: &Threats, moves: &QuietMoves) -> i32 {
        let Self { cpu, color, side, spares } = *self;
        let Constraints { targets, bound } = threats.constraints(side.all());
        let free = !(bound | spares);

        let before = self.count_unblockable(free, targets);
        let mut tally = Tally { moves, occupied: threats.occupied(), before, delta: 0 };
        tally.add(&Pawns { color, pawns: side[Piece::Pawn] & free, targets });
        for_each_kind!(piece in [Horse, Bishop, Cannon, Chariot, Queen] {
            if let Some(square) = (side[piece] & free).into_iter().next() {
                tally.add(&OnePiece { cpu, color, piece, square, targets });
            }
        });
        for square in bound | spares {
            let targets = threats.targets_of(square) - side.all();
            tally.add(&OnePiece { cpu, color, piece: side.piece_on(square), square, targets });
        }
        moves.len() * tally.before + tally.delta
    }

    /// The number of their legal moves after a tactical move.
    #[inline(always)]
    pub fn after_tactical_move(&self, mv: &Tactical) -> i32 {
        let Self { cpu, color, side, spares } = *self;
        let occupied = mv.threats.occupied();
        let survivors = side.all() - mv.target;
        let Constraints { targets, bound } = mv.threats.constraints(survivors);
        let free = survivors - bound - spares;

        let mut moves = self.count_unblockable(free, targets);
        moves += Pawns { color, pawns: side[Piece::Pawn] & free, targets }.count(occupied);
        for_each_kind!(piece in [Horse, Bishop, Cannon, Chariot, Queen] {
            if let Some(square) = (side[piece] & free).into_iter().next() {
                moves += OnePiece { cpu, color, piece, square, targets }.count(occupied);
            }
        });
        for square in survivors - free {
            let targets = mv.threats.targets_of(square) - survivors;
            moves += OnePiece { cpu, color, piece: side.piece_on(square), square, targets }.count(occupied);
        }
        moves
    }

    /// The moves onto `targets` of the soldiers and the knight in `free`. These capture as they move and cannot be
    /// blocked, so it does not matter to them where the enemy stands.
    #[inline(always)]
    fn count_unblockable(&self, free: Bitboard, targets: Bitboard) -> i32 {
        let soldiers = self.side[Piece::Soldier] & free;
        let mut moves = (soldiers.shift(self.color.forward()) & targets).len();
        let crossed = soldiers & Bitboard::across_river(self.color);
        if !crossed.is_empty() {
            moves += (crossed.shift(-1) & targets).len() + (crossed.shift(1) & targets).len();
        }
        if let Some(knight) = (self.side[Piece::Knight] & free).into_iter().next() {
            moves += (attacks::knight(knight) & targets).len();
        }
        moves as i32
    }
}

/// One or more pieces whose moves depend on which squares are occupied.
trait Mobility {
    /// Their number of legal moves.
    fn count(&self, occupied: Bitboard) -> i32;

    /// The squares on which one piece more or fewer could change that number.
    fn watched(&self, occupied: Bitboard) -> Bitboard;

    /// The squares on which the effect of a piece could depend on whether the watched square `other` is occupied.
    fn in_line_with(&self, other: Square) -> Bitboard;
}

/// The replies of the pieces that have been added so far.
struct Tally<'a> {
    moves: &'a QuietMoves<'a>,
    occupied: Bitboard,
    /// Their number before any move.
    before: i32,
    /// The sum, over all the moves, of how many more there are after the move.
    delta: i32,
}

impl Tally<'_> {
    #[inline(always)]
    fn add(&mut self, pieces: &impl Mobility) {
        let Self { moves, occupied, .. } = *self;
        let before = pieces.count(occupied);
        let watched = pieces.watched(occupied);
        self.before += before;

        for to in watched & moves.targets() {
            self.delta += moves.arrivals(to) * (pieces.count(occupied | to.bitboard()) - before);
        }
        for from in watched & moves.origins() {
            let vacated = occupied ^ from.bitboard();
            let after_leaving = pieces.count(vacated);
            let targets = moves.targets_from(from);
            self.delta += targets.len() as i32 * (after_leaving - before);

            // The first loop assumed that `from` was still occupied. Where that matters, its amount is replaced.
            for to in targets & pieces.in_line_with(from) {
                self.delta -= pieces.count(occupied | to.bitboard()) - before;
                self.delta += pieces.count(vacated | to.bitboard()) - after_leaving;
            }
        }
    }
}

/// All the pawns that are not pinned.
struct Pawns {
    color: Color,
    pawns: Bitboard,
    targets: Bitboard,
}

impl Mobility for Pawns {
    #[inline(always)]
    fn count(&self, occupied: Bitboard) -> i32 {
        let forward = self.color.forward();
        let (single, double) = pawn_pushes(self.color, self.pawns, occupied);
        let left = self.pawns.shift(forward - 1) & occupied;
        let right = self.pawns.shift(forward + 1) & occupied;
        // Pushes land on empty squares and captures on full ones, so they can share a popcount.
        (((single | double | left) & self.targets).len() + (right & self.targets).len()) as i32
    }

    #[inline(always)]
    fn watched(&self, _: Bitboard) -> Bitboard {
        let (single, double) = pawn_pushes(self.color, self.pawns, Bitboard::EMPTY);
        single | double | single.sideways()
    }

    #[inline(always)]
    fn in_line_with(&self, other: Square) -> Bitboard {
        let (_, double) = pawn_pushes(self.color, self.pawns, Bitboard::EMPTY);
        other.bitboard().up_and_down() & (double | double.shift(-self.color.forward()))
    }
}

/// One piece of any kind but the king, which may land only on `targets`.
struct OnePiece<C> {
    cpu: C,
    color: Color,
    piece: Piece,
    square: Square,
    targets: Bitboard,
}

impl<C: Cpu> Mobility for OnePiece<C> {
    #[inline(always)]
    fn count(&self, occupied: Bitboard) -> i32 {
        (destinations(self.cpu, self.color, self.piece, self.square, occupied) & self.targets).len() as i32
    }

    #[inline(always)]
    fn watched(&self, occupied: Bitboard) -> Bitboard {
        let Self { cpu, color, piece, square, targets } = *self;
        match piece {
            Piece::Pawn => Pawns { color, pawns: square.bitboard(), targets }.watched(occupied),
            Piece::Horse => square.bitboard().sideways() | square.bitboard().up_and_down(),
            Piece::Cannon => {
                let reach = attacks::straight(cpu, square, occupied);
                reach.slides | reach.hops
            }
            Piece::Bishop | Piece::Chariot | Piece::Queen => attacks::of(cpu, color, piece, square, occupied),
            Piece::Soldier | Piece::Knight | Piece::King => Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    fn in_line_with(&self, other: Square) -> Bitboard {
        let straight = attacks::straight_lines(self.square) & attacks::straight_lines(other);
        let diagonal = attacks::diagonal_lines(self.square) & attacks::diagonal_lines(other);
        match self.piece {
            Piece::Pawn | Piece::Cannon | Piece::Chariot => straight,
            Piece::Bishop => diagonal,
            Piece::Queen => straight | diagonal,
            Piece::Soldier | Piece::Horse | Piece::Knight | Piece::King => Bitboard::EMPTY,
        }
    }
}
