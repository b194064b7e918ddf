//! Proven results (mate scores), which share a scale with evaluations so that the search can compare them directly.

use crate::eval::Value;
use crate::eval::wdl::estimate;
use crate::rules::{MAX_PLY, Score};

pub const DRAW: Value = 0;
/// The value of a game that is already won at the root.
const WIN: Value = 32_000;
/// Lies beyond every value, and so serves as the edge of a full window.
pub const INFINITY: Value = WIN + 1;
/// The slowest win that a search can report. It is well past `MAX_PLY`, because a TT entry or an endgame table adds
/// its own distance to the ply at which it is found.
const SLOWEST_WIN: Value = WIN - 8 * MAX_PLY as Value;

/// The value of winning `ply` plies from the root. A sooner win is worth more.
pub const fn win_at(ply: usize) -> Value {
    WIN - ply as Value
}

/// The value of losing `ply` plies from the root.
pub const fn loss_at(ply: usize) -> Value {
    -win_at(ply)
}

pub const fn is_win(value: Value) -> bool {
    value >= SLOWEST_WIN
}

pub const fn is_loss(value: Value) -> bool {
    value <= -SLOWEST_WIN
}

/// Whether `value` is a forced win or loss, and not an evaluation.
pub const fn is_proven(value: Value) -> bool {
    value.abs() >= SLOWEST_WIN
}

/// The plies from the root to the end of the game, for a proven value.
pub const fn distance(value: Value) -> u32 {
    (WIN - value.abs()).unsigned_abs()
}

/// Counts a proven result from the node at `ply` instead of the root, so that it holds wherever the position recurs.
pub const fn to_tt(value: Value, ply: usize) -> Value {
    if is_proven(value) { value + value.signum() * ply as Value } else { value }
}

/// Undoes [`to_tt`] for an entry that is found at `ply`.
pub const fn from_tt(value: Value, ply: usize) -> Value {
    if is_proven(value) { value - value.signum() * ply as Value } else { value }
}

/// Converts a value to the score that users see. `ends_in_draw` says that its line reaches the fifty-move draw.
pub fn to_score(value: Value, ends_in_draw: bool) -> Score {
    if is_win(value) {
        Score::WinIn(distance(value))
    } else if is_loss(value) {
        Score::LossIn(distance(value))
    } else if value == DRAW && ends_in_draw {
        Score::Centipawns(0)
    } else {
        estimate(value)
    }
}

/// Checks in debug builds that a window is in range and not empty, and that only a PV node has a wide one.
#[inline]
#[track_caller]
pub fn debug_assert_window<const PV: bool>(alpha: Value, beta: Value) {
    debug_assert!(-INFINITY <= alpha && alpha < beta && beta <= INFINITY, "({alpha}, {beta}) is no window");
    debug_assert!(PV || alpha + 1 == beta, "a non-PV node has the window ({alpha}, {beta})");
}
