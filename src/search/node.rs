//! The arguments of a search, and what is known of the node and of the move that are being searched.

use super::history::{Context, MoveHistory};
use super::picker::MovePicker;
use super::recall::KnownResult;
use super::threats::is_racing;
use super::transposition::Entry;
use crate::eval::Value;
use crate::rules::{FIFTY_MOVES, Move, PositionWithAttacks};

/// The arguments of the search of one node.
#[derive(Clone, Copy)]
pub struct Query {
    /// The distance from the root.
    pub ply: usize,
    /// The plies that remain before the quiescence search.
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    /// Whether the node is expected to fail high.
    pub cut_node: bool,
    /// The move that a singular search leaves out, to learn whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Query {
    /// A null window search, which asks only whether the value is at least `beta`.
    pub fn null_window(beta: Value, ply: usize, depth: i32, cut_node: bool) -> Self {
        Self { ply, depth, alpha: beta - 1, beta, cut_node, excluded: None }
    }

    /// The search of a PV node, which asks for the exact value if it lies between `alpha` and `beta`.
    pub fn full_window(alpha: Value, beta: Value, ply: usize, depth: i32) -> Self {
        Self { ply, depth, alpha, beta, cut_node: false, excluded: None }
    }

    #[inline(always)]
    pub fn is_singular_search(&self) -> bool {
        self.excluded.is_some()
    }
}

/// A node that is being searched, with what is known of it before any move is tried.
pub struct Node<'a> {
    pub position: &'a PositionWithAttacks,
    pub query: Query,
    pub tt_entry: Option<Entry>,
    /// The entry's move, if it is legal.
    pub tt_move: Option<Move>,
    /// Whether the position is or has been on a principal variation. Other engines call this `tt_pv`.
    pub was_pv: bool,
    /// Whether the enemy king threatens to reach its goal with its next move.
    pub faces_race: bool,
    /// The static evaluation, unless the side to move is in check or faces a race.
    pub eval: Option<Value>,
    /// By how much the evaluation's correction is larger than usual, or zero without an evaluation. A large correction
    /// marks an unreliable evaluation. The doubt is negative if the correction is small.
    pub doubt: Value,
    /// Whether the evaluation is better than on our last turn.
    pub improving: bool,
    pub context: Context,
    /// The win or loss that the TT or an endgame table has for the node, on which the search may improve.
    pub known: Option<KnownResult>,
}

/// A move, with what pruning and reductions need to know of it.
pub struct Candidate {
    pub mv: Move,
    /// The number of the node's moves so far, this one included.
    pub move_count: i32,
    pub quiet: bool,
    /// Whether it takes our king forward, onto one of the last three ranks.
    pub racing: bool,
    /// Its history score. For a quiet move below the root, this includes its prior.
    pub score: i32,
}

impl Candidate {
    /// Describes `mv`, which `picker` has just returned.
    #[inline(always)]
    pub fn new(node: &Node, history: &MoveHistory, picker: &MovePicker, mv: Move, move_count: i32) -> Self {
        // The first move is neither pruned nor reduced, so its other fields are never needed and hold placeholders.
        if move_count == 1 {
            return Self { mv, move_count, quiet: false, racing: false, score: 0 };
        }
        let position = node.position;
        let quiet = position.is_quiet(mv);
        let score = if quiet { picker.quiet_score() } else { history.noisy(position, mv) };
        Self { mv, move_count, quiet, racing: is_racing(position, mv), score }
    }
}

/// Whether the move that led to `child` lets the opponent's king reach its goal at once.
#[inline(always)]
pub fn loses_race(child: &PositionWithAttacks) -> bool {
    child.winning_step().is_some() && child.halfmove_clock() < FIFTY_MOVES
}
