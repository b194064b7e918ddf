//! Solves one ending by retrograde analysis.
//!
//! An *exit* is a move that leaves the table: a capture, a promotion or a win of the race. All other moves are *quiet*.
//! Each position first learns the value of its best exit from the smaller tables, and counts its quiet moves. Then, for
//! the distances 0, 1, 2 and so on, the solver takes back every quiet move into a position that ends at that distance.
//! A position with a move into a loss is won, and a position whose moves all lead into wins is lost.
//!
//! In a [`Placement`] it is always White's move, which leaves Red's king in place. So the work splits by the square of
//! Red's king into slices that share nothing, and that threads can work on without locks.

use std::ops::{ControlFlow, Range};

use super::error::SolverError;
use super::material::Material;
use super::placement::{CHUNK_PLACEMENTS, Placement, RED_KINGS, WHITE_KINGS};
use super::table::{EndgameTable, UnpackedSide};
use super::unpacked::UnpackedTables;
use super::value::{MAX_PLIES, TableValue, UNDECIDED_BYTE};
use crate::platform::Pool;
use crate::rules::{Bitboard, Color, Move, Piece, Square, attacks};

/// The distance that marks a placement as no legal position. It is even, so that it is never taken for a win.
const INVALID: u8 = MAX_PLIES + 1;

/// Makes the table of an ending, for both sides to move.
///
/// `tables` must hold the material's [successors](Material::successors). `on_ply` is called with each distance as the
/// solver reaches it. The result is the same on any number of threads. The [module's page](super) has an example.
pub fn solve(
    material: Material,
    tables: &UnpackedTables,
    pool: &Pool,
    mut on_ply: impl FnMut(u8),
) -> Result<EndgameTable, SolverError> {
    let sides = solve_sides(material.stored(), tables, pool, &mut |step| {
        if let Step::Ply(ply) = step {
            on_ply(ply);
        }
        ControlFlow::Continue(())
    })?;
    Ok(EndgameTable::from_sides(material.stored(), &sides))
}

/// The solver's next pass over a table.
pub(super) enum Step {
    /// It scores the exits of one side, or counts its quiet moves.
    Preparation,
    /// It takes back the moves into the positions of this distance.
    Ply(u8),
}

/// Solves the [sides](Material::sides) of a stored material. `on_step` is called before each pass, and may stop it.
///
/// This is not generic, so that it is not compiled again in each crate that calls [`solve`].
pub(super) fn solve_sides(
    material: Material,
    tables: &UnpackedTables,
    pool: &Pool,
    on_step: &mut dyn FnMut(Step) -> ControlFlow<()>,
) -> Result<Vec<UnpackedSide>, SolverError> {
    tables.require(material.successors())?;
    let mut begin = |step| on_step(step).continue_value().ok_or(SolverError::Stopped);

    begin(Step::Preparation)?;
    let mut first = Side::from_exits(material, tables, pool);
    begin(Step::Preparation)?;
    let mut second = Side::from_exits(material.swapped(), tables, pool);
    let longest_exit = first.longest_distance().max(second.longest_distance());
    begin(Step::Preparation)?;
    first.count_quiet_moves(&second, pool);
    begin(Step::Preparation)?;
    second.count_quiet_moves(&first, pool);

    for ply in 0..MAX_PLIES {
        begin(Step::Ply(ply))?;
        let decided = first.back_up(&second, ply, pool) + second.back_up(&first, ply, pool);
        // A distance without positions is not yet the end while an exit can still decide a longer one.
        if decided == 0 && ply >= longest_exit {
            let sides = [first, second].into_iter().take(material.sides().count());
            return Ok(sides.map(Side::into_entries).collect());
        }
    }
    Err(SolverError::WinTooLong(material))
}

/// What is known so far of each placement of a material, with one side to move.
struct Side {
    material: Material,
    /// Once `open_moves` is zero, the distance to the end, though a shorter win may still be found. Until then, that
    /// of the longest losing exit.
    plies: Vec<u8>,
    /// The number of moves that are not yet known to lose, or zero once a move is known to win.
    open_moves: Vec<u8>,
}

/// Consecutive placements of a [`Side`], which one thread works on.
struct Slice<'a> {
    /// The index of the first placement.
    start: usize,
    plies: &'a mut [u8],
    open_moves: &'a mut [u8],
}

impl Side {
    /// Gives each position the value of its best exit.
    fn from_exits(material: Material, tables: &UnpackedTables, pool: &Pool) -> Self {
        let placements = material.placements();
        let mut side = Self { material, plies: vec![0; placements], open_moves: vec![0; placements] };
        pool.map_owned(side.slices(CHUNK_PLACEMENTS), |slice| slice.score_exits(material, tables));
        side
    }

    fn slices(&mut self, len: usize) -> Vec<Slice<'_>> {
        let chunks = self.plies.chunks_mut(len).zip(self.open_moves.chunks_mut(len));
        let mut slices = Vec::new();
        for (number, (plies, open_moves)) in chunks.enumerate() {
            slices.push(Slice { start: number * len, plies, open_moves });
        }
        slices
    }

    fn longest_distance(&self) -> u8 {
        self.plies.iter().map(|&plies| if plies == INVALID { 0 } else { plies }).max().unwrap_or(0)
    }

    /// Adds the quiet moves to the open moves of each position that no exit wins. They are counted by taking them back,
    /// since a move is legal exactly if it leads to a valid position of the `opponent`.
    fn count_quiet_moves(&mut self, opponent: &Self, pool: &Pool) {
        let valid = |indices: Range<usize>| indices.filter(|&index| opponent.plies[index] != INVALID);
        self.update_predecessors(pool, valid, |_, open_moves| *open_moves += u8::from(*open_moves > 0));
        // This removes the extra move that `score_exits` counted.
        for open_moves in &mut self.open_moves {
            *open_moves = open_moves.saturating_sub(1);
        }
    }

    /// Learns from the positions of the `opponent` that end in `ply` plies, and returns their number.
    fn back_up(&mut self, opponent: &Self, ply: u8, pool: &Pool) -> usize {
        let decided = |indices: Range<usize>| {
            let start = indices.start;
            let at_distance = memchr::memchr_iter(ply, &opponent.plies[indices]).map(move |offset| start + offset);
            at_distance.filter(|&index| opponent.open_moves[index] == 0)
        };
        let opponent_loses = ply.is_multiple_of(2);
        if opponent_loses {
            self.update_predecessors(pool, decided, |plies, open_moves| {
                // An exit may have decided the position already, but with a longer win than this one.
                if *open_moves > 0 || (*plies % 2 == 1 && *plies > ply) {
                    *plies = ply + 1;
                    *open_moves = 0;
                }
            })
        } else {
            self.update_predecessors(pool, decided, |plies, open_moves| {
                // When the last open move loses too, the distance is that of the longest defence.
                if *open_moves == 1 {
                    *plies = (ply + 1).max(*plies);
                }
                *open_moves = open_moves.saturating_sub(1);
            })
        }
    }

    /// Takes back every quiet move into some of the opponent's positions, and returns the number of those positions.
    ///
    /// `select` picks them from a range of the opponent's indices. For each move, `update` is given the distance and
    /// the open moves of the position that the move was played from.
    fn update_predecessors<I: Iterator<Item = usize>>(
        &mut self,
        pool: &Pool,
        select: impl Fn(Range<usize>) -> I + Sync,
        update: impl Fn(&mut u8, &mut u8) + Sync,
    ) -> usize {
        let material = self.material;
        let slices = self.slices(material.placements() / RED_KINGS);
        let counts = pool.map_owned(slices, |slice| slice.update_predecessors(material, &select, &update));
        counts.iter().sum()
    }

    /// The entries of the table. An invalid placement repeats the entry before it, which compresses best.
    fn into_entries(mut self) -> UnpackedSide {
        let mut entry = 0;
        for (plies, open_moves) in self.plies.iter_mut().zip(self.open_moves) {
            if *plies != INVALID {
                entry = if open_moves == 0 { *plies } else { UNDECIDED_BYTE };
            }
            *plies = entry;
        }
        UnpackedSide::new(self.material, self.plies)
    }
}

impl Slice<'_> {
    /// Records the best exit of each placement. An undecided exit is an open move that never closes. Every position
    /// that no exit wins also gets one extra open move, which tells it from a won one while the moves are counted.
    fn score_exits(self, material: Material, tables: &UnpackedTables) {
        let capped = |distance: u32| distance.min(MAX_PLIES.into()) as u8;
        for (offset, (plies, open_moves)) in self.plies.iter_mut().zip(self.open_moves).enumerate() {
            let placement = Placement::at(material, self.start + offset);
            if !placement.is_valid() {
                *plies = INVALID;
                continue;
            }
            match best_exit(placement, tables) {
                TableValue::Win(distance) => *plies = capped(distance),
                TableValue::Loss(distance) => {
                    *plies = capped(distance);
                    *open_moves = 1;
                }
                TableValue::Undecided => *open_moves = 2,
            }
        }
    }

    /// Does the work of [`Side::update_predecessors`] for the placements with Red's king on one square.
    fn update_predecessors<I: Iterator<Item = usize>>(
        self,
        material: Material,
        select: &impl Fn(Range<usize>) -> I,
        update: &impl Fn(&mut u8, &mut u8),
    ) -> usize {
        let Self { start, plies, open_moves } = self;
        let per_kings = material.placements_per_kings();
        let mut selected = 0;
        for white_king in 0..WHITE_KINGS {
            // The opponent's placements with the kings on the same two squares are consecutive too.
            let same_kings = Placement::at(material, start + white_king * per_kings).flipped();
            let first = same_kings.index() / per_kings * per_kings;
            for index in select(first..first + per_kings) {
                let after_move = Placement::at(material.swapped(), index).flipped().normalized();
                let occupied = after_move.occupied();
                after_move.for_each_white_piece(|piece, to, indices| {
                    for from in origins(piece, to, occupied) {
                        let offset = indices.with_piece_on(from) - start;
                        update(&mut plies[offset], &mut open_moves[offset]);
                    }
                });
                selected += 1;
            }
        }
        selected
    }
}

/// The value of the best legal exit. Without one it is a loss at once, which is the value of having no move.
#[inline]
fn best_exit(placement: Placement, tables: &UnpackedTables) -> TableValue {
    let occupied = placement.occupied();
    let goal = Bitboard::goal(Color::White);
    let victims = placement.red_victims();
    let mut best = TableValue::Loss(0);
    placement.for_each_white_piece(|piece, from, _| {
        let attacked = piece.attacks(Color::White, from, occupied);
        // On the last rank a king wins the race and a pawn promotes.
        let steps = match piece {
            Piece::King => attacked,
            Piece::Pawn => from.bitboard().shift(Color::White.forward()),
            _ => Bitboard::EMPTY,
        };
        for to in (attacked & victims) | ((steps & goal) - occupied) {
            let promotes = piece == Piece::Pawn && goal.contains(to);
            let next = placement.after(Move::new(from, to, promotes));
            if next.is_valid() {
                best = best.max(tables.value(next).for_mover());
            }
        }
    });
    best
}

/// The squares from which White's `piece` can have come to `to` by a quiet move.
#[inline]
fn origins(piece: Piece, to: Square, occupied: Bitboard) -> Bitboard {
    let step_back = |squares: Bitboard| squares.shift(-Color::White.forward()) - occupied;
    let behind = step_back(to.bitboard());
    let origins = match piece {
        Piece::Pawn => {
            let double_step = step_back(behind) & Bitboard::rank(Color::White, 1);
            behind | double_step
        }
        Piece::Soldier => {
            let across_river = to.bitboard() & Bitboard::across_river(Color::White);
            behind | (across_river.sideways() & Bitboard::BOARD)
        }
        // A horse's leg is next to the square that it came from, so its moves are not symmetric.
        Piece::Horse => {
            attacks::knight(to).into_iter().filter(|&from| !attacks::between(from, to).intersects(occupied)).collect()
        }
        // A cannon that does not capture moves like a chariot.
        Piece::Cannon => Piece::Chariot.attacks(Color::White, to, occupied),
        // A king on the last rank would have won already.
        Piece::King => attacks::king(to) - Bitboard::goal(Color::White),
        _ => piece.attacks(Color::White, to, occupied),
    };
    origins - occupied
}
