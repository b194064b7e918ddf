//! The usual perft breakdown: how many sequences end with a capture, a check, a mate and so on.

use std::iter::Sum;
use std::ops::AddAssign;

use crate::rules::{Bitboard, Move, Piece, Position};

/// How many moves there are of each kind. They are tallied one by one, and so would take centuries to overflow.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    /// All the moves.
    pub nodes: u64,
    /// The moves that capture.
    pub captures: u64,
    /// The captures made by a cannon.
    pub cannon_captures: u64,
    /// The moves that promote a pawn.
    pub promotions: u64,
    /// The moves that take a soldier across the river.
    pub river_crossings: u64,
    /// The moves that give check.
    pub checks: u64,
    /// The moves that give checkmate without winning the race.
    pub mates: u64,
    /// The moves that give stalemate without winning the race.
    pub stalemates: u64,
    /// The moves that take the king to its goal rank.
    pub race_wins: u64,
}

impl Stats {
    /// Each count with its name, in the order of a report's columns.
    pub fn columns(&self) -> [(&'static str, u64); 9] {
        [
            ("nodes", self.nodes),
            ("captures", self.captures),
            ("cannon captures", self.cannon_captures),
            ("promotions", self.promotions),
            ("river crossings", self.river_crossings),
            ("checks", self.checks),
            ("mates", self.mates),
            ("stalemates", self.stalemates),
            ("race wins", self.race_wins),
        ]
    }

    /// The tally of the single move `mv`, which leads from `before` to `after`.
    fn of_move(before: &Position, mv: Move, after: &Position) -> Self {
        let color = before.side_to_move();
        let piece = before.mover(mv);
        let captures = before.piece_on(mv.to()).is_some();
        let far_bank = Bitboard::across_river(color);
        let crosses_river = piece == Piece::Soldier && !far_bank.contains(mv.from()) && far_bank.contains(mv.to());
        let checks = after.in_check();
        let wins_race = after.is_home(color);
        let leaves_no_move = !wins_race && after.is_lost();
        Self {
            nodes: 1,
            captures: u64::from(captures),
            cannon_captures: u64::from(captures && piece == Piece::Cannon),
            promotions: u64::from(mv.is_promotion()),
            river_crossings: u64::from(crosses_river),
            checks: u64::from(checks),
            mates: u64::from(leaves_no_move && checks),
            stalemates: u64::from(leaves_no_move && !checks),
            race_wins: u64::from(wins_race),
        }
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.captures += other.captures;
        self.cannon_captures += other.cannon_captures;
        self.promotions += other.promotions;
        self.river_crossings += other.river_crossings;
        self.checks += other.checks;
        self.mates += other.mates;
        self.stalemates += other.stalemates;
        self.race_wins += other.race_wins;
    }
}

impl Sum for Stats {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let mut total = Self::default();
        for stats in all {
            total += stats;
        }
        total
    }
}

/// The breakdown of the last moves of the sequences of length `depth`, which must be at least 1.
///
/// ```
/// use crossroads::Position;
/// use crossroads::perft::stats;
///
/// let breakdown = stats(&Position::default(), 2);
/// assert_eq!(breakdown.nodes, 144);
/// assert_eq!(breakdown.captures, 14);
/// ```
pub fn stats(position: &Position, depth: u32) -> Stats {
    let mut total = Stats::default();
    for &mv in &position.legal_moves() {
        let child = position.after(mv);
        total += if depth > 1 { stats(&child, depth - 1) } else { Stats::of_move(position, mv, &child) };
    }
    total
}
