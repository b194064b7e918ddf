//! Cutting a count into parts, which are the units of shards, checkpoints and progress bars.

use std::fmt;

use arrayvec::ArrayVec;

use super::perft;
use crate::rules::{Move, Position};

/// The most moves that a part may begin with.
const MAX_PLIES: usize = 6;

/// The most parts of a count that is split by default.
const USUAL_PARTS: u64 = 30_000;
/// The most parts of any count, which keeps their memory to a few megabytes.
const MAX_PARTS: u64 = 60_000;

/// A part shallower than this would be mostly overhead.
const USUAL_PART_DEPTH: u32 = 4;

/// All the move sequences that begin with certain moves. It prints as those moves.
#[derive(Clone, Default)]
pub struct Part {
    moves: ArrayVec<Move, MAX_PLIES>,
}

impl Part {
    /// The moves with which every sequence of the part begins.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after this part's moves from `root`, and how much of `depth` is left to count from there.
    pub fn subtree(&self, root: &Position, depth: u32) -> (Position, u32) {
        let mut position = root.clone();
        for &mv in &self.moves {
            position.play_unchecked(mv);
        }
        (position, depth - self.moves.len() as u32)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.moves.iter().map(Move::to_string).collect();
        f.write_str(&names.join(" "))
    }
}

/// A count cannot be split as deep as was asked, because it is too shallow or would have too many parts.
#[derive(Debug, thiserror::Error)]
#[error("cannot split this count {wanted} plies deep: the most is {most}")]
pub struct SplitError {
    wanted: u32,
    most: u32,
}

/// Cuts a count of `depth` from `root` into parts that are `plies` moves long, or of a suitable length if that is
/// `None`.
///
/// The parts are ordered by the names of their moves, and not as the generator yields them, so that shards agree
/// whichever build counts them.
pub fn split(root: &Position, depth: u32, plies: Option<u32>) -> Result<Vec<Part>, SplitError> {
    let plies = match plies {
        Some(wanted) => {
            let most = deepest_split(root, depth.min(wanted), MAX_PARTS);
            if most < wanted {
                return Err(SplitError { wanted, most });
            }
            wanted
        }
        None if depth == 0 => 0,
        // Even a shallow count is split by its first move, which gives the lines of a divide.
        None => deepest_split(root, depth.saturating_sub(USUAL_PART_DEPTH), USUAL_PARTS).max(1),
    };
    let mut parts = Vec::new();
    extend(root, plies, &mut Part::default(), &mut parts);
    Ok(parts)
}

/// How many plies deep `root` can be split, up to `max_plies`, before it has more than `max_parts` parts.
fn deepest_split(root: &Position, max_plies: u32, max_parts: u64) -> u32 {
    let max_plies = max_plies.min(MAX_PLIES as u32);
    let mut plies = 0;
    while plies < max_plies && perft(root, plies + 1).is_ok_and(|parts| parts <= max_parts) {
        plies += 1;
    }
    plies
}

/// Adds to `parts` every way to continue `part`, which has led to `position`, by `plies` more moves.
fn extend(position: &Position, plies: u32, part: &mut Part, parts: &mut Vec<Part>) {
    if plies == 0 {
        parts.push(part.clone());
        return;
    }
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_key(|mv| [mv.from(), mv.to()].map(|square| (square.file(), square.rank())));
    for mv in moves {
        part.moves.push(mv);
        extend(&position.after(mv), plies - 1, part, parts);
        part.moves.pop();
    }
}
