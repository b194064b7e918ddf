//! Proven results on the same scale as evaluations, so that the search compares them directly.

use crate::eval::Value;
use crate::eval::wdl::estimate;
use crate::rules::{MAX_PLY, Score};

pub const DRAW: Value = 0;
/// Past this the game is decided and evaluations say little. Nothing is pruned, so that the shortest win is found.
pub const DECIDED: Value = 1600;
const WIN: Value = 32_000;
pub const INFINITY: Value = WIN + 1;
/// The slowest win that a search can report. A table entry can add its own distance to the ply that finds it.
const SLOWEST_WIN: Value = WIN - 8 * MAX_PLY as Value;

/// The value of winning `ply` plies from the root: the sooner the better.
pub const fn win_at(ply: usize) -> Value {
    WIN - ply as Value
}

pub const fn loss_at(ply: usize) -> Value {
    -win_at(ply)
}

pub const fn is_win(value: Value) -> bool {
    value >= SLOWEST_WIN
}

pub const fn is_loss(value: Value) -> bool {
    value <= -SLOWEST_WIN
}

pub const fn is_proven(value: Value) -> bool {
    value.abs() >= SLOWEST_WIN
}

/// The plies to the end of the game, for a proven value.
pub const fn distance(value: Value) -> u32 {
    (WIN - value.abs()).unsigned_abs()
}

/// Brings a proven result `plies` nearer, to count it from a node instead of the root. Negative `plies` undo that.
pub const fn nearer(value: Value, plies: i32) -> Value {
    if is_proven(value) { value + value.signum() * plies } else { value }
}

/// `drawn` says that the line behind the value ends in the fifty-move draw.
pub fn to_score(value: Value, drawn: bool) -> Score {
    match value {
        _ if is_win(value) => Score::WinIn(distance(value)),
        _ if is_loss(value) => Score::LossIn(distance(value)),
        DRAW if drawn => Score::Centipawns(0),
        _ => estimate(value),
    }
}
