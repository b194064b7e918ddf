//! The classic breakdown: what kind of move each sequence ends with.

use std::array;
use std::iter::Sum;

use crate::rules::{Bitboard, Move, Piece, Position};

/// How many moves there are of each kind, in the order of [`Stats::NAMES`]. They are tallied one by one, and so would
/// take centuries to overflow.
#[derive(Clone, Copy, Default)]
pub struct Stats(pub [u64; Self::NAMES.len()]);

impl Stats {
    pub const NAMES: [&str; 9] = [
        "nodes",
        "captures",
        "cannon captures",
        "promotions",
        "river crossings",
        "checks",
        "mates",
        "stalemates",
        "race wins",
    ];

    fn of(before: &Position, mv: Move, after: &Position) -> Self {
        let (color, piece) = (before.side_to_move(), before.mover(mv));
        let captures = before.piece_on(mv.to()).is_some();
        let far_bank = Bitboard::across_river(color);
        let (checks, wins_race) = (after.in_check(), after.is_home(color));
        let leaves_no_move = !wins_race && after.is_lost();
        let kinds = [
            true,
            captures,
            captures && piece == Piece::Cannon,
            mv.is_promotion(),
            piece == Piece::Soldier && !far_bank.contains(mv.from()) && far_bank.contains(mv.to()),
            checks,
            leaves_no_move && checks,
            leaves_no_move && !checks,
            wins_race,
        ];
        Self(kinds.map(u64::from))
    }
}

impl Sum for Stats {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, next| Self(array::from_fn(|kind| sum.0[kind] + next.0[kind])))
    }
}

/// The breakdown of the last moves of the sequences of length `depth`, which is at least 1.
pub fn stats(position: &Position, depth: u32) -> Stats {
    let below = |&mv: &Move| {
        let child = position.after(mv);
        if depth > 1 { stats(&child, depth - 1) } else { Stats::of(position, mv, &child) }
    };
    position.legal_moves().iter().map(below).sum()
}
