//! What the search keeps in the transposition table (TT), and when it may believe what it finds there.
//!
//! An ordinary bound is kept only if it does not rest on the path to its position. A proof, which is a forced win or
//! loss, is always kept, so that a win once announced can be played out. If it holds only on the present path, it is
//! stored under [that path's key](super::stack::Stack::path_key).
//!
//! A proof that rests on no earlier position can still be spoiled by one, because the winner must not bring about a
//! third occurrence. As with the endgame tables in `proof`, the *barrier* is the length of the longest proof that cannot
//! meet this danger. It is found from the quickest known loss of each position on the path: a proof that is shorter
//! than that loss cannot pass through the position.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::Query;
use super::proof::NO_BARRIER;
use super::stack::SHORTEST_CYCLE;
use super::transposition::{Bounds, Entry, Topic, TranspositionTable};
use super::value::{distance, is_loss, is_proven, is_win};
use super::worker::Worker;
use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{FIFTY_MOVES, MAX_PLY, Position};

/// A win or loss that holds on the present path. A search may still find a quicker end.
#[derive(Clone, Copy)]
pub struct KnownResult {
    pub value: Value,
    /// The plies before the node that the result rests on.
    pub rests_on: u32,
}

impl KnownResult {
    /// Breaks with the result if it answers `query`, and otherwise narrows the window to the values that are still
    /// possible. The result itself stays inside the window, so that its own line can become the principal variation.
    pub fn narrow_window(self, query: &mut Query) -> ControlFlow<Value> {
        if is_win(self.value) {
            if self.value >= query.beta {
                return Break(self.value);
            }
            query.alpha = query.alpha.max(self.value - 1);
        } else {
            if self.value <= query.alpha {
                return Break(self.value);
            }
            query.beta = query.beta.min(self.value + 1);
        }
        Continue(())
    }

    /// Whether `value` is this result, or the same one sooner.
    pub fn is_matched_by(self, value: Value) -> bool {
        if is_win(self.value) { value >= self.value } else { value <= self.value }
    }
}

/// What the TT knows of a node.
#[derive(Default)]
pub struct Recalled {
    /// The result of the latest search. It is never a proof.
    pub entry: Option<Entry>,
    pub known: Option<KnownResult>,
}

impl Recalled {
    /// Adds the win or loss of an endgame table, unless a quicker end is known.
    #[inline(always)]
    pub fn with_table(mut self, table_bound: Option<Value>) -> Self {
        if let Some(value) = table_bound
            && self.known.is_none_or(|known| distance(value) <= distance(known.value))
        {
            self.known = Some(KnownResult { value, rests_on: 0 });
        }
        self
    }
}

impl<C: Cpu> Worker<'_, C> {
    /// Looks up the node at `ply`, which is searched with this `beta`.
    #[inline(always)]
    pub fn recall(&mut self, position: &Position, ply: usize, beta: Value) -> Recalled {
        let entry = self.tt.probe(position.key(), ply);
        if is_proven(beta) || entry.is_some_and(|entry| is_proven(entry.value)) {
            return self.recall_proofs(position, ply, entry);
        }
        Recalled { entry, known: None }
    }

    /// The rare part of [`Worker::recall`]: chooses the shortest proof that holds, and puts its move first.
    #[inline(never)]
    fn recall_proofs(&mut self, position: &Position, ply: usize, mut entry: Option<Entry>) -> Recalled {
        let mut known = None;
        let mut proof_move = None;
        if let Some(proof) = entry.filter(Entry::is_proof) {
            if self.proof_holds(position, ply, proof.value) {
                known = Some(KnownResult { value: proof.value, rests_on: 0 });
                proof_move = proof.best_move;
            }
            let later = self.tt.probe(Topic::BesideProof.key(position.key()), ply);
            entry = Some(later.unwrap_or(proof).without_proof());
        }

        let path_key = self.stack.path_key(ply, position.halfmove_clock());
        if let Some(proof) = self.tt.probe(path_key, ply).filter(Entry::is_proof)
            && known.is_none_or(|known| distance(proof.value) < distance(known.value))
        {
            known = Some(KnownResult { value: proof.value, rests_on: proof.depth as u32 });
            proof_move = proof.best_move;
            entry = entry.or(Some(Entry { bound: Bounds::empty(), ..proof }));
        }

        let entry = entry.map(|entry| Entry { best_move: proof_move.or(entry.best_move), ..entry });
        Recalled { entry, known }
    }

    /// Stores the result of the node at `ply`, and returns it with the bound that holds on every path.
    #[inline(always)]
    pub fn remember(&mut self, position: &Position, ply: usize, mut entry: Entry) -> Entry {
        let rests_on = self.stack[ply].rests_on;
        if entry.is_proof() && (rests_on > 0 || !self.proof_holds(position, ply, entry.value)) {
            self.remember_for_this_path(position, ply, entry);
        }
        // The value may be wrong on another path to this position, but the move is still worth keeping.
        if rests_on > 0 || (self.stack[ply].path_dependent && !entry.is_proof()) {
            entry.bound = Bounds::empty();
        }
        self.tt.store(position.key(), ply, entry);
        entry
    }

    /// Stores a proof under its path's key. A proof holds at any depth, so that field says what it rests on instead.
    #[inline(never)]
    fn remember_for_this_path(&mut self, position: &Position, ply: usize, proof: Entry) {
        if is_loss(proof.value) && self.stack[ply].rests_on > 0 {
            if self.tt.probe(position.key(), ply).is_some_and(|entry| entry.is_proof()) {
                // Announced wins may lead through the position's own proof, and a lower barrier would hide the rest of
                // them. So this loss is taken to rest on the whole path, and no proof for every path is built on it.
                self.stack[ply].rests_on = FIFTY_MOVES;
            } else {
                // A longer proof may be built on this loss, so the barrier needs it for as long as that proof is kept.
                self.tt.store(Topic::LossOnSomePath.key(position.key()), ply, Entry { depth: MAX_PLY as i32, ..proof });
            }
        }
        let path_key = self.stack.path_key(ply, position.halfmove_clock());
        self.tt.store(path_key, ply, Entry { depth: self.stack[ply].rests_on as i32, ..proof });
    }

    /// Whether neither the fifty-move count nor a repetition can spoil a proof of `value` for the node at `ply`.
    fn proof_holds(&mut self, position: &Position, ply: usize, value: Value) -> bool {
        let plies = distance(value) - ply as u32;
        position.halfmove_clock() + plies <= FIFTY_MOVES && plies <= self.barrier_at(ply)
    }

    /// The barrier that the positions before `ply` set.
    fn barrier_at(&mut self, ply: usize) -> u32 {
        if self.stack.follows_irreversible(ply) {
            NO_BARRIER
        } else if ply == 0 {
            let shared = self.monitor.shared;
            let occurrences = shared.game_keys.chunk_by(u64::eq);
            occurrences.map(|keys| barrier_of(self.tt, keys[0], keys.len())).fold(shared.barrier, u32::min)
        } else {
            self.barrier_below(ply - 1)
        }
    }

    /// The barrier that the positions up to and including `ply` set. It is worked out when it is first needed.
    pub fn barrier_below(&mut self, ply: usize) -> u32 {
        if let Some(barrier) = self.stack[ply].barrier {
            return barrier;
        }
        let key = self.stack[ply].key;
        let occurrences = 1 + self.stack.earlier_occurrences(ply).count;
        let barrier = self.barrier_at(ply).min(barrier_of(self.tt, key, occurrences));
        self.stack[ply].barrier = Some(barrier);
        barrier
    }
}

/// The barrier that one position sets, once it has this many `occurrences`.
fn barrier_of(tt: &TranspositionTable, key: u64, occurrences: usize) -> u32 {
    let plies_to_loss = |key| {
        let loss = tt.probe(key, 0).filter(|entry| entry.is_proof() && is_loss(entry.value));
        loss.map_or(NO_BARRIER, |entry| distance(entry.value))
    };
    let on_some_path = plies_to_loss(Topic::LossOnSomePath.key(key));
    if occurrences >= 2 {
        on_some_path.min(plies_to_loss(key))
    } else {
        // The position may occur once more. A proof that needs it twice has a whole cycle between the two visits.
        on_some_path.saturating_add(SHORTEST_CYCLE as u32 - 1)
    }
}
