//! The results of a search, as its callers see them.

use std::time::Duration;

use crate::rules::{Move, Score};

/// What a search has found so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The depth reached, in plies.
    pub depth: u32,
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How much of the transposition table this search has filled, per mille.
    pub hashfull: u32,
    /// The positions found in the endgame tables, or `None` if the search has no tables.
    pub tbhits: Option<u64>,
    /// The lines found, best first. There is at least one.
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.lines[0].pv[0]
    }

    /// The score of the move to play.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}

/// One move and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score for the side to move.
    pub score: Score,
    /// Whether the score is exact. An interrupted search may have only a bound, and so may a long forced win.
    pub bound: Bound,
    /// The deepest ply visited.
    pub seldepth: u32,
    /// The principal variation: at least one move, all legal, and none past the end of the game. That of an exact
    /// win or loss runs to the end.
    pub pv: Vec<Move>,
}

/// How a [`Line`]'s score relates to the move's true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The score is the value that the search found.
    Exact,
    /// The move is worth at least this much.
    Lower,
    /// The move is worth at most this much.
    Upper,
}
