//! Whether a table's win holds in a game with a history: every defence is tried, until the line is clear of danger.

use std::collections::{HashMap, HashSet};

use crate::rules::{FIFTY_MOVES, Move, Position};
use crate::tablebase::{TableValue, Tablebase};

/// The barrier (see `endgames`) when no decided position has occurred twice.
pub const NO_BARRIER: u32 = u32::MAX;
/// The positions that the proofs of one search may open: about a tenth of a second.
const BUDGET: u32 = 10_000;

/// Whether nothing can interrupt a table's line of `plies` from `position`. A win on the hundredth ply counts.
pub fn is_clear(position: &Position, plies: u32, barrier: u32) -> bool {
    plies <= barrier && position.halfmove_clock() + plies <= FIFTY_MOVES
}

/// The keys of the positions that may not occur again, given the sorted keys of those before `position`.
pub fn twice_seen(earlier: &[u64], position: &Position) -> HashSet<u64> {
    let pairs = earlier.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    pairs.chain(earlier.binary_search(&position.key()).map(|_| position.key())).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The table has no winner, or its lines do not hold. A longer one might.
    Spoiled,
    /// The budget or the time ran out.
    Unfinished,
}

/// The plies to the end of the game.
type Distance = Result<u32, Failure>;

pub struct Prover<'a> {
    tablebase: &'a Tablebase,
    twice_seen: HashSet<u64>,
    must_stop: &'a mut dyn FnMut() -> bool,
    budget: u32,
    /// By key and fifty-move count, the distance and the best move of each position that was opened.
    opened: HashMap<(u64, u32), Result<(u32, Move), Failure>>,
}

impl<'a> Prover<'a> {
    pub fn new(tablebase: &'a Tablebase, twice_seen: HashSet<u64>, must_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { tablebase, twice_seen, must_stop, budget: BUDGET, opened: HashMap::new() }
    }

    /// The distance of a move that has `value` in the tables, and its line as far as it is not the table's own.
    pub fn prove_move(
        &mut self,
        position: &Position,
        mv: Move,
        value: TableValue,
        barrier: u32,
    ) -> Result<(u32, Vec<Move>), Failure> {
        let plies = self.after(position, mv, value, barrier)?;
        let (mut line, mut position) = (vec![mv], position.after(mv));
        while let Some(&Ok((_, mv))) = self.opened.get(&(position.key(), position.halfmove_clock())) {
            line.push(mv);
            position.play_unchecked(mv);
        }
        Ok((plies, line))
    }

    fn after(&mut self, position: &Position, mv: Move, value: TableValue, barrier: u32) -> Distance {
        let (child, mover_wins) = (position.after(mv), value > TableValue::Undecided);
        let left = value.plies().ok_or(Failure::Spoiled)? - 1;
        let barrier = if position.is_irreversible(mv) { NO_BARRIER } else { barrier };
        if self.twice_seen.contains(&child.key()) {
            return if mover_wins { Err(Failure::Spoiled) } else { Ok(1) };
        }
        if is_clear(&child, left, barrier) {
            return Ok(1 + left);
        }
        if child.halfmove_clock() >= FIFTY_MOVES {
            return Err(Failure::Spoiled);
        }
        let key = (child.key(), child.halfmove_clock());
        let result = self.opened.get(&key).copied().unwrap_or_else(|| self.open(&child, barrier));
        self.opened.insert(key, result);
        result.map(|(plies, _)| 1 + plies)
    }

    fn open(&mut self, position: &Position, barrier: u32) -> Result<(u32, Move), Failure> {
        if self.budget == 0 || (self.must_stop)() {
            return Err(Failure::Unfinished);
        }
        self.budget -= 1;
        let moves = self.tablebase.probe_moves(position).map_err(|_| Failure::Spoiled)?;
        let moves: Vec<_> =
            moves.into_iter().map(|(mv, value)| Some((mv, value?))).collect::<Option<_>>().ok_or(Failure::Spoiled)?;
        let &(first, best) = moves.first().ok_or(Failure::Spoiled)?;
        if best <= TableValue::Undecided {
            return moves.into_iter().try_fold((0, first), |longest, (mv, value)| {
                let plies = self.after(position, mv, value, barrier)?;
                Ok(if plies > longest.0 { (plies, mv) } else { longest })
            });
        }
        // A slower win could lead in circles, unless its move cannot be taken back.
        for (mv, value) in moves {
            if value == best || (value > TableValue::Undecided && position.is_irreversible(mv)) {
                match self.after(position, mv, value, barrier) {
                    Err(Failure::Spoiled) => {}
                    result => return result.map(|plies| (plies, mv)),
                }
            }
        }
        Err(Failure::Spoiled)
    }
}
