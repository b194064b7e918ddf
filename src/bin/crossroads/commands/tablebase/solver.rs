//! Backward analysis of one material.
//!
//! Each position first learns what its exits are worth, the moves that capture, promote or win the race, and counts its
//! other moves. Then the positions that end in 0, 1, 2... plies are taken back a move in turn. Whatever can reach a loss
//! is won, and whatever has seen all its moves reach wins is lost.
//!
//! White's moves leave Red's king in place, so the work splits by that square into slices which share nothing.

use anyhow::{Error, ensure};
use rayon::prelude::*;

use super::unpacked::Unpacked;
use crossroads::rules::{Bitboard, Color, Move, Piece, Square, attacks};
use crossroads::tablebase::{Material, Placement, RED_KINGS, TableValue, WHITE_KINGS};

/// Marks a placement that is no position. It is even, so that it is never taken for a win.
const INVALID: u8 = 254;
/// The longest distance that an entry can hold.
const MAX_PLIES: u8 = INVALID - 1;

/// The placements of a material with one side to move.
struct Side {
    material: Material,
    /// The distance if `open_moves` is zero, though a win may yet be bettered. Before that, the longest losing exit.
    plies: Vec<u8>,
    /// The moves that are not yet known to lose, or zero once one is known to win.
    open_moves: Vec<u8>,
}

/// The entries of each of the material's [sides](Material::sides). `on_ply` hears of each distance as it is reached.
pub fn solve(material: Material, successors: &Unpacked, on_ply: impl Fn(u8)) -> Result<Vec<Vec<u8>>, Error> {
    let [mut first, mut second] = [material, material.swapped()].map(|side| Side::new(side, successors));
    let exits = first.plies.iter().chain(&second.plies);
    let longest_exit = exits.map(|&plies| if plies == INVALID { 0 } else { plies }).max().unwrap_or(0);
    first.count_moves(&second);
    second.count_moves(&first);
    for ply in 0.. {
        ensure!(ply < MAX_PLIES, "{material} has a win of {MAX_PLIES} plies or more, which a table cannot hold");
        on_ply(ply);
        if first.back_up(&second, ply) + second.back_up(&first, ply) == 0 && ply >= longest_exit {
            break;
        }
    }
    Ok([first, second].into_iter().take(material.sides().count()).map(Side::entries).collect())
}

impl Side {
    /// Judges the exits. A position that they do not win starts with one open move too many.
    fn new(material: Material, successors: &Unpacked) -> Self {
        let (mut plies, mut open_moves) = (vec![0; material.placements()], vec![0; material.placements()]);
        let distance = |plies: u32| plies.min(MAX_PLIES.into()) as u8;
        plies.par_iter_mut().zip(&mut open_moves).enumerate().for_each(|(index, (plies, open_moves))| {
            let placement = Placement::at(material, index);
            (*plies, *open_moves) = match placement.is_valid().then(|| best_exit(placement, successors)) {
                None => (INVALID, 0),
                Some(TableValue::Win(plies)) => (distance(plies), 0),
                Some(TableValue::Loss(plies)) => (distance(plies), 1),
                Some(TableValue::Undecided) => (0, 2),
            };
        });
        Self { material, plies, open_moves }
    }

    /// Counts the quiet moves by taking them back, since a move is legal just if it leads to a valid position.
    fn count_moves(&mut self, next: &Self) {
        let valid = |start: usize, len| (start..start + len).filter(|&index| next.plies[index] != INVALID);
        self.visit_predecessors(valid, |_, open_moves| *open_moves += u8::from(*open_moves > 0));
        self.open_moves.iter_mut().for_each(|open_moves| *open_moves = open_moves.saturating_sub(1));
    }

    /// Learns from the positions of `next` that end in `ply` plies, and returns their number.
    fn back_up(&mut self, next: &Self, ply: u8) -> usize {
        let decided = |start: usize, len| {
            let found = memchr::memchr_iter(ply, &next.plies[start..][..len]).map(move |offset| start + offset);
            found.filter(|&index| next.open_moves[index] == 0)
        };
        if ply.is_multiple_of(2) {
            self.visit_predecessors(decided, |plies, open_moves| {
                if *open_moves > 0 || (*plies % 2 == 1 && *plies > ply) {
                    (*plies, *open_moves) = (ply + 1, 0);
                }
            })
        } else {
            self.visit_predecessors(decided, |plies, open_moves| {
                if *open_moves == 1 {
                    *plies = (ply + 1).max(*plies);
                }
                *open_moves = open_moves.saturating_sub(1);
            })
        }
    }

    /// Calls `update` on the origin of each quiet move to those of the other side's positions that `choose` picks from a
    /// start and a length. Returns the number picked.
    fn visit_predecessors<I: Iterator<Item = usize>>(
        &mut self,
        choose: impl Fn(usize, usize) -> I + Sync,
        update: impl Fn(&mut u8, &mut u8) + Sync,
    ) -> usize {
        let material = self.material;
        let (run, slice) = (material.placements_per_kings(), material.placements() / RED_KINGS);
        let slices = self.plies.par_chunks_mut(slice).zip(self.open_moves.par_chunks_mut(slice));
        let visit_slice = |(red_king, (plies, open_moves)): (usize, (&mut [u8], &mut [u8]))| {
            let (start, mut picked) = (red_king * slice, 0);
            for white_king in 0..WHITE_KINGS {
                let same_kings = Placement::at(material, start + white_king * run).flipped().index() / run * run;
                for index in choose(same_kings, run) {
                    let placement = Placement::at(material.swapped(), index).flipped().normalized();
                    let occupied = placement.occupied();
                    placement.visit_white(|piece, square, moved| {
                        for index in origins(piece, square, occupied).into_iter().map(|from| moved.to(from) - start) {
                            update(&mut plies[index], &mut open_moves[index]);
                        }
                    });
                    picked += 1;
                }
            }
            picked
        };
        slices.enumerate().map(visit_slice).sum()
    }

    /// An invalid placement repeats the entry before it, which costs least to store.
    fn entries(mut self) -> Vec<u8> {
        let mut last = 0;
        for (plies, open_moves) in self.plies.iter_mut().zip(self.open_moves) {
            if *plies != INVALID {
                last = if open_moves == 0 { *plies } else { TableValue::UNDECIDED_BYTE };
            }
            *plies = last;
        }
        self.plies
    }
}

/// The value of the best legal move that leaves the table. With none it is that of having no move.
#[inline]
fn best_exit(placement: Placement, successors: &Unpacked) -> TableValue {
    let (occupied, goal) = (placement.occupied(), Bitboard::goal(Color::White));
    let victims: Bitboard = placement.others().filter(|other| other.0 == Color::Black).map(|other| other.2).collect();
    let mut best = TableValue::Loss(0);
    placement.visit_white(|piece, from, _| {
        let attacked = piece.attacks(Color::White, from, occupied);
        let arrivals = match piece {
            Piece::King => attacked,
            Piece::Pawn => from.bitboard().shift(Color::White.forward()),
            _ => Bitboard::EMPTY,
        };
        for to in (attacked & victims) | ((arrivals & goal) - occupied) {
            let next = placement.after(Move::new(from, to, piece == Piece::Pawn && goal.contains(to)));
            if next.is_valid() {
                best = best.max(successors.value(next).for_mover());
            }
        }
    });
    best
}

/// The squares from which White's `piece` can have come to `to` without capturing or promoting.
#[inline]
fn origins(piece: Piece, to: Square, occupied: Bitboard) -> Bitboard {
    let back = |squares: Bitboard| squares.shift(-Color::White.forward()) - occupied;
    let behind = back(to.bitboard());
    let origins = match piece {
        Piece::Pawn => behind | (back(behind) & Bitboard::rank(Color::White, 1)),
        Piece::Soldier => {
            behind | ((to.bitboard() & Bitboard::across_river(Color::White)).sideways() & Bitboard::BOARD)
        }
        // The leg is next to where the horse came from.
        Piece::Horse => {
            attacks::knight(to).into_iter().filter(|&from| !attacks::between(from, to).intersects(occupied)).collect()
        }
        Piece::Cannon => Piece::Chariot.attacks(Color::White, to, occupied),
        Piece::King => attacks::king(to) - Bitboard::goal(Color::White),
        _ => piece.attacks(Color::White, to, occupied),
    };
    origins - occupied
}
