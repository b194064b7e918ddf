//! A count cut into parts: the units of shards, checkpoints and progress.

use std::fmt;

use arrayvec::ArrayVec;

use super::perft;
use crate::rules::{Move, Position};

const MAX_PLIES: usize = 6;

/// Bounds on the number of parts, which keep their memory to a few megabytes.
const USUAL_PARTS: u64 = 30_000;
const MAX_PARTS: u64 = 60_000;

/// A part shallower than this would be mostly overhead.
const USUAL_PART_DEPTH: u32 = 4;

/// All the sequences that begin with these moves. It prints as the moves.
#[derive(Clone, Default)]
pub struct Part(ArrayVec<Move, MAX_PLIES>);

impl Part {
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// What is left to count of a tree after this part's moves.
    pub fn subtree(&self, root: &Position, depth: u32) -> (Position, u32) {
        (self.0.iter().fold(root.clone(), |position, &mv| position.after(mv)), depth - self.0.len() as u32)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot split this count {wanted} plies deep: the most is {most}")]
pub struct TooFine {
    wanted: u32,
    most: u32,
}

/// Cuts a tree `plies` deep, or as deep as suits it. The order is that of the moves' names, not the generator's, so
/// that shards agree whichever build counts them.
pub fn split(root: &Position, depth: u32, plies: Option<u32>) -> Result<Vec<Part>, TooFine> {
    let deepest = |limit: u32, parts: u64| {
        (1..=limit.min(MAX_PLIES as u32)).take_while(|&plies| perft(root, plies).is_ok_and(|n| n <= parts)).count()
            as u32
    };
    let plies = match plies {
        None => deepest(depth.saturating_sub(USUAL_PART_DEPTH), USUAL_PARTS).max(depth.min(1)),
        Some(wanted) => match deepest(depth.min(wanted), MAX_PARTS) {
            most if most < wanted => return Err(TooFine { wanted, most }),
            _ => wanted,
        },
    };
    let mut parts = Vec::new();
    extend(root, plies, &mut Part::default(), &mut parts);
    Ok(parts)
}

fn extend(position: &Position, plies: u32, part: &mut Part, parts: &mut Vec<Part>) {
    if plies == 0 {
        return parts.push(part.clone());
    }
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_key(|mv| [mv.from(), mv.to()].map(|square| (square.file(), square.rank())));
    for mv in moves {
        part.0.push(mv);
        extend(&position.after(mv), plies - 1, part, parts);
        part.0.pop();
    }
}
