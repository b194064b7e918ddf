//! Decides whether an endgame table's win holds in a game that has a history.
//!
//! A table knows nothing of the game so far. Its winner brings the end nearer with every ply, so its line repeats
//! nothing by itself. The line holds unless the fifty-move count runs out, or it meets a position that has already
//! occurred twice.
//!
//! A line can only meet positions that are nearer to the end than its start. The *barrier* is the least distance to
//! the end among the positions that have occurred twice, so a line that is no longer than the barrier is safe.
//!
//! Inside the search tree, only values that are [clear](is_clear) of both dangers are used. At the root, [`Prover`]
//! checks the others by trying every defence until the line is clear.

use std::collections::{HashMap, HashSet};

use crate::rules::{FIFTY_MOVES, Game, Move, Position};
use crate::tablebase::{TableValue, Tablebase};

/// The barrier when no won or lost position has occurred twice.
pub const NO_BARRIER: u32 = u32::MAX;
/// The positions that the proofs of one search may expand. They take about a tenth of a second.
const BUDGET: u32 = 10_000;

/// Whether nothing can interrupt a table's line of `plies` from `position`. A win on the hundredth ply counts.
pub fn is_clear(position: &Position, plies: u32, barrier: u32) -> bool {
    plies <= barrier && position.halfmove_clock() + plies <= FIFTY_MOVES
}

/// The barrier at the end of `game`, given the sorted keys of its earlier positions.
pub fn game_barrier(game: &Game, earlier_keys: &[u64], tablebase: Option<&Tablebase>) -> u32 {
    let Some(tablebase) = tablebase.filter(|tablebase| tablebase.may_hold(game.position())) else { return NO_BARRIER };
    let mut seen_twice = keys_seen_twice(earlier_keys, game.position());
    let mut barrier = NO_BARRIER;
    // The start position is skipped. If it has occurred twice, its second occurrence follows a move.
    let mut position = game.start().clone();
    for &mv in game.moves() {
        position.play_unchecked(mv);
        if seen_twice.remove(&position.key())
            && let Ok(Some(value)) = tablebase.probe(&position)
            && let Some(plies) = value.plies()
        {
            barrier = barrier.min(plies);
        }
    }
    barrier
}

/// The keys of the positions that must not occur again, given the sorted keys of those before `position`.
pub fn keys_seen_twice(earlier_keys: &[u64], position: &Position) -> HashSet<u64> {
    let equal_pairs = earlier_keys.windows(2).filter(|pair| pair[0] == pair[1]);
    let mut keys: HashSet<u64> = equal_pairs.map(|pair| pair[0]).collect();
    if earlier_keys.binary_search(&position.key()).is_ok() {
        keys.insert(position.key());
    }
    keys
}

/// Why a table's value was not proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The table has no winner, or its lines do not hold. A longer line might.
    Spoiled,
    /// The budget or the time ran out.
    Unfinished,
}

/// A table's win or loss that holds in this game.
pub struct Proof {
    /// The plies to the end of the game.
    pub plies: u32,
    /// The best play, up to the point from which the table's own line is clear.
    pub line: Vec<Move>,
}

/// The best move of an expanded position.
#[derive(Clone, Copy)]
struct BestMove {
    mv: Move,
    /// The plies to the end of the game, this move included.
    plies: u32,
}

/// Tells positions apart by their fifty-move count too, since a proof depends on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ProofKey {
    key: u64,
    halfmove_clock: u32,
}

impl ProofKey {
    fn of(position: &Position) -> Self {
        Self { key: position.key(), halfmove_clock: position.halfmove_clock() }
    }
}

/// Proves the table values of root moves, within one budget for all of them.
pub struct Prover<'a> {
    tablebase: &'a Tablebase,
    seen_twice: HashSet<u64>,
    must_stop: &'a mut dyn FnMut() -> bool,
    budget: u32,
    expanded: HashMap<ProofKey, Result<BestMove, Failure>>,
}

impl<'a> Prover<'a> {
    pub fn new(tablebase: &'a Tablebase, seen_twice: HashSet<u64>, must_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { tablebase, seen_twice, must_stop, budget: BUDGET, expanded: HashMap::new() }
    }

    /// Proves that `mv` wins or loses as its `value` in the tables says.
    pub fn prove_move(
        &mut self,
        position: &Position,
        mv: Move,
        value: TableValue,
        barrier: u32,
    ) -> Result<Proof, Failure> {
        let plies = self.distance(position, mv, value, barrier)?;
        let mut line = vec![mv];
        let mut position = position.after(mv);
        while let Some(Ok(best)) = self.expanded.get(&ProofKey::of(&position)) {
            line.push(best.mv);
            position.play_unchecked(best.mv);
        }
        Ok(Proof { plies, line })
    }

    /// The plies to the end of the game if `mv`, which has `value` in the tables, is played. The move itself counts.
    fn distance(&mut self, position: &Position, mv: Move, value: TableValue, barrier: u32) -> Result<u32, Failure> {
        let child = position.after(mv);
        let mover_wins = value > TableValue::Undecided;
        let plies_left = value.plies().ok_or(Failure::Spoiled)? - 1;
        let barrier = if position.is_irreversible(mv) { NO_BARRIER } else { barrier };

        // A third occurrence loses on the spot.
        if self.seen_twice.contains(&child.key()) {
            return if mover_wins { Err(Failure::Spoiled) } else { Ok(1) };
        }
        if is_clear(&child, plies_left, barrier) {
            return Ok(1 + plies_left);
        }
        if child.halfmove_clock() >= FIFTY_MOVES {
            return Err(Failure::Spoiled);
        }

        let key = ProofKey::of(&child);
        let best = match self.expanded.get(&key) {
            Some(&known) => known,
            None => self.expand(&child, barrier),
        };
        self.expanded.insert(key, best);
        Ok(1 + best?.plies)
    }

    /// Finds a win that holds if the side to move is winning, or else its longest defence.
    fn expand(&mut self, position: &Position, barrier: u32) -> Result<BestMove, Failure> {
        if self.budget == 0 || (self.must_stop)() {
            return Err(Failure::Unfinished);
        }
        self.budget -= 1;

        // The tables list the moves best first. A proof needs the value of every one.
        let mut moves = Vec::new();
        for (mv, value) in self.tablebase.probe_moves(position).map_err(|_| Failure::Spoiled)? {
            moves.push((mv, value.ok_or(Failure::Spoiled)?));
        }
        let &(first_move, best_value) = moves.first().ok_or(Failure::Spoiled)?;

        // The defender loses only if every move does.
        if best_value <= TableValue::Undecided {
            let mut longest = BestMove { mv: first_move, plies: 0 };
            for (mv, value) in moves {
                let plies = self.distance(position, mv, value, barrier)?;
                if plies > longest.plies {
                    longest = BestMove { mv, plies };
                }
            }
            return Ok(longest);
        }

        // The winner needs one move. A slower win could lead in circles, unless its move cannot be taken back.
        for (mv, value) in moves {
            if value == best_value || (value > TableValue::Undecided && position.is_irreversible(mv)) {
                match self.distance(position, mv, value, barrier) {
                    Ok(plies) => return Ok(BestMove { mv, plies }),
                    Err(Failure::Unfinished) => return Err(Failure::Unfinished),
                    Err(Failure::Spoiled) => {}
                }
            }
        }
        Err(Failure::Spoiled)
    }
}
