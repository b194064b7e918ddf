//! What is asked of a node, and what is known of it.

use super::history::{Context, MoveHistory};
use super::picker::{Picker, is_quiet};
use super::table::Entry;
use super::threats::is_racing;
use crate::eval::Value;
use crate::rules::{FIFTY_MOVES, Move, PositionWithAttacks};

/// The question put to a node.
#[derive(Clone, Copy)]
pub struct Query {
    pub ply: usize,
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    /// Whether the node is expected to fail high.
    pub cut_node: bool,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Query {
    /// Asks only whether the value reaches `beta`.
    pub fn reaches(beta: Value, ply: usize, depth: i32, cut_node: bool) -> Self {
        Self { ply, depth, alpha: beta - 1, beta, cut_node, excluded: None }
    }

    /// Asks for the exact value, if it lies between `alpha` and `beta`.
    pub fn between(alpha: Value, beta: Value, ply: usize, depth: i32) -> Self {
        Self { ply, depth, alpha, beta, cut_node: false, excluded: None }
    }
}

/// A node being searched: the question, and what is known before any move is tried.
pub struct Node<'a> {
    pub position: &'a PositionWithAttacks,
    pub query: Query,
    pub entry: Option<Entry>,
    /// The entry's move, if it is legal.
    pub table_move: Option<Move>,
    /// Whether the position is or has been on a principal variation.
    pub was_pv: bool,
    /// Whether the enemy king is about to step home.
    pub racing: bool,
    /// The static evaluation, unless the side to move is in check or `racing`.
    pub eval: Option<Value>,
    /// Whether the evaluation is better than on our last turn.
    pub improving: bool,
    pub context: Context,
}

/// A move being tried.
pub struct Candidate {
    pub mv: Move,
    /// The moves of the node so far, this one included.
    pub move_count: i32,
    pub quiet: bool,
    /// Whether it is a king's step that the opponent has to answer.
    pub racing: bool,
    /// Its history, and for a quiet move what it threatens or risks.
    pub score: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn new(node: &Node, histories: &MoveHistory, picker: &Picker, mv: Move, move_count: i32) -> Self {
        // The first move is neither pruned nor reduced, and most often it is the only one.
        if move_count == 1 {
            return Self { mv, move_count, quiet: false, racing: false, score: 0 };
        }
        let (position, quiet) = (node.position, is_quiet(node.position, mv));
        let score = if quiet { picker.quiet_score() } else { histories.noisy(position, mv) };
        Self { mv, move_count, quiet, racing: is_racing(position, mv), score }
    }
}

/// Whether the move that led to `child` left the opponent's king its winning step.
#[inline(always)]
pub fn loses_race(child: &PositionWithAttacks) -> bool {
    child.winning_step().is_some() && child.halfmove_clock() < FIFTY_MOVES
}
