//! Following a wrong count down to the position that causes it.

use super::{Counter, Error};
use crate::rules::{Move, Position};

/// Another generator's answer to `go perft`.
#[derive(Default)]
pub struct Divided {
    /// The moves as it spells them, with their counts.
    pub lines: Vec<(String, u64)>,
    pub total: u64,
}

/// Where two generators part.
pub struct Difference {
    /// The moves that lead there from the root.
    pub moves: Vec<Move>,
    pub position: Position,
    pub fault: Fault,
}

pub enum Fault {
    /// It lacks some legal moves, or lists others: illegal ones, or legal ones twice.
    Moves { missing: Vec<Move>, extra: Vec<String> },
    /// Its count is wrong, but all is well when it is asked for the moves one by one.
    Count { depth: u32, expected: u64, found: u64 },
}

/// Compares counts from `root`, and descends where they differ. `ask` gives the other generator's counts after some
/// moves from the root, at some depth.
pub fn first_difference<E: From<Error>>(
    counter: &Counter,
    root: &Position,
    mut depth: u32,
    mut ask: impl FnMut(&[Move], u32) -> Result<Divided, E>,
) -> Result<Result<u64, Difference>, E> {
    let (mut position, mut moves) = (root.clone(), Vec::new());
    // What it counted for this position from one ply above.
    let mut claimed = None;
    let fault = loop {
        if depth == 0 {
            match claimed {
                Some(found) => break Fault::Count { depth, expected: 1, found },
                None => return Ok(Ok(1)),
            }
        }
        let theirs = ask(&moves, depth)?;
        let mut unmatched = counter.divide(&position, depth)?;
        let expected = unmatched.iter().map(|&(_, nodes)| nodes).sum();

        let (mut extra, mut miscounted) = (Vec::new(), Vec::new());
        for (name, found) in theirs.lines {
            let parsed = position.parse_move(&name).ok();
            match unmatched.iter().position(|&(mv, _)| Some(mv) == parsed).map(|index| unmatched.remove(index)) {
                Some((mv, nodes)) if nodes != found => miscounted.push((mv, nodes, found)),
                Some(_) => {}
                None => extra.push(name),
            }
        }
        if !unmatched.is_empty() || !extra.is_empty() {
            break Fault::Moves { missing: unmatched.into_iter().map(|(mv, _)| mv).collect(), extra };
        }
        // The smallest tree is the quickest to ask about.
        let Some((mv, _, found)) = miscounted.into_iter().min_by_key(|&(_, nodes, _)| nodes) else {
            match claimed.unwrap_or(theirs.total) {
                found if found == expected => return Ok(Ok(expected)),
                found => break Fault::Count { depth, expected, found },
            }
        };
        position.play_unchecked(mv);
        moves.push(mv);
        (depth, claimed) = (depth - 1, Some(found));
    };
    Ok(Err(Difference { moves, position, fault }))
}
