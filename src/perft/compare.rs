//! Following another move generator's wrong count down to the position that causes it.

use super::{Counter, Error};
use crate::rules::{Move, Position};

/// Another generator's answer to `go perft`.
#[derive(Default)]
pub struct Divided {
    /// The moves as it spells them, with their counts.
    pub lines: Vec<(String, u64)>,
    /// The total that it gives.
    pub total: u64,
}

/// The result of comparing another generator with ours.
pub enum Comparison {
    /// Both count this many nodes.
    Agree(u64),
    /// The other generator is wrong somewhere.
    Differ(Box<Difference>),
}

/// A position in which another generator is wrong.
pub struct Difference {
    /// The moves that lead there from the root.
    pub moves: Vec<Move>,
    /// The position after those moves.
    pub position: Position,
    /// What the generator gets wrong there.
    pub fault: Fault,
}

/// What another generator gets wrong in one position.
pub enum Fault {
    /// Its list of moves is wrong.
    Moves {
        /// The legal moves that it leaves out.
        missing: Vec<Move>,
        /// The moves that it lists although they are illegal, or lists a second time.
        extra: Vec<String>,
    },
    /// Its count for the position is wrong, although each move and the count below each move are right.
    Count {
        /// The depth of the count.
        depth: u32,
        /// Our count.
        expected: u64,
        /// Its count.
        found: u64,
    },
}

/// Compares another generator's counts from `root` with ours, and follows a wrong count down to its cause.
///
/// `ask(moves, depth)` must give the other generator's answer for the position after `moves` from `root`.
pub fn first_difference<E: From<Error>>(
    counter: &Counter,
    root: &Position,
    mut depth: u32,
    mut ask: impl FnMut(&[Move], u32) -> Result<Divided, E>,
) -> Result<Comparison, E> {
    let mut position = root.clone();
    let mut moves = Vec::new();
    // The count that the other generator gave for `position` when it was asked about the parent.
    let mut count_from_parent = None;
    let fault = loop {
        if depth == 0 {
            match count_from_parent {
                Some(found) => break Fault::Count { depth, expected: 1, found },
                None => return Ok(Comparison::Agree(1)),
            }
        }
        let theirs = ask(&moves, depth)?;
        let ours = counter.divide(&position, depth)?;
        let expected = ours.iter().map(|&(_, nodes)| nodes).sum();

        let Mismatches { missing, extra, miscounted } = Mismatches::find(&position, ours, theirs.lines);
        if !missing.is_empty() || !extra.is_empty() {
            break Fault::Moves { missing, extra };
        }
        // The smallest tree is the quickest to ask about.
        let Some(miscount) = miscounted.into_iter().min_by_key(|miscount| miscount.expected) else {
            let found = count_from_parent.unwrap_or(theirs.total);
            if found == expected {
                return Ok(Comparison::Agree(expected));
            }
            break Fault::Count { depth, expected, found };
        };
        position.play_unchecked(miscount.mv);
        moves.push(miscount.mv);
        depth -= 1;
        count_from_parent = Some(miscount.found);
    };
    Ok(Comparison::Differ(Box::new(Difference { moves, position, fault })))
}

/// A legal move below which the two generators count differently.
struct Miscount {
    mv: Move,
    expected: u64,
    found: u64,
}

/// All the ways in which another generator's divide differs from ours.
pub(super) struct Mismatches {
    pub missing: Vec<Move>,
    pub extra: Vec<String>,
    miscounted: Vec<Miscount>,
}

impl Mismatches {
    /// The mismatches in the moves alone, whatever their counts.
    pub fn of_moves(position: &Position, theirs: &Divided) -> Self {
        let ours = position.legal_moves().iter().map(|&mv| (mv, 1)).collect();
        Self::find(position, ours, theirs.lines.iter().map(|(name, _)| (name.clone(), 1)).collect())
    }

    fn find(position: &Position, mut ours: Vec<(Move, u64)>, theirs: Vec<(String, u64)>) -> Self {
        let mut extra = Vec::new();
        let mut miscounted = Vec::new();
        for (name, found) in theirs {
            let parsed = position.parse_move(&name).ok();
            let Some(index) = ours.iter().position(|&(mv, _)| Some(mv) == parsed) else {
                extra.push(name);
                continue;
            };
            // Removing the move makes a second mention of it count as extra.
            let (mv, expected) = ours.remove(index);
            if found != expected {
                miscounted.push(Miscount { mv, expected, found });
            }
        }
        let missing = ours.into_iter().map(|(mv, _)| mv).collect();
        Self { missing, extra, miscounted }
    }
}
