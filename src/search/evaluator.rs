//! The static evaluation as the search uses it, with incrementally updated accumulators and an evaluation cache.

use std::mem;

use bytemuck::Zeroable;

use crate::eval::nnue::{AccumulatorBuffer, Accumulators};
use crate::eval::{Network, Value, classical};
use crate::platform::cpu::Cpu;
use crate::platform::memory::prefetch;
use crate::rules::{Move, Position, PositionWithAttacks};

/// The cache is small enough to stay in the processor's second level. A larger one hits more often, but is slower overall.
const SLOTS: usize = 1 << 15;

#[derive(Clone, Copy, Zeroable)]
struct Slot {
    /// Sixteen bits of the key. On the rare collision a position gets another's value, which is only a bad guess.
    check: u16,
    value: i16,
}

/// Recent evaluations. Each iteration revisits the positions of the last, and a TT entry has no room for them.
#[derive(Zeroable)]
pub struct EvalCache {
    slots: [Slot; SLOTS],
}

/// Evaluates the positions along one thread's line.
pub struct Evaluator<'a> {
    /// The network's accumulators, or `None` for the classical evaluation.
    accumulators: Option<Accumulators<'a>>,
    /// The accumulators take their memory from here, and it is put back when the evaluator is dropped.
    accumulator_buffer: &'a mut AccumulatorBuffer,
    cache: &'a mut EvalCache,
    /// Mixed into the cache's keys, so that a change of network does not bring back the old one's values.
    salt: u64,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        network: Option<&'a Network>,
        root: &Position,
        cache: &'a mut EvalCache,
        accumulator_buffer: &'a mut AccumulatorBuffer,
    ) -> Self {
        let salt = network.map_or(0, |network| network.checksum().into());
        let accumulators =
            network.map(|network| Accumulators::with_buffer(network, root, mem::take(accumulator_buffer)));
        Self { accumulators, accumulator_buffer, cache, salt }
    }

    /// Starts loading the slot of `key`.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.cache.slots[(key ^ self.salt) as usize % SLOTS]);
    }

    /// Follows `mv` from `position`, which is at `ply`, to `child`.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, position: &Position, mv: Move, child: &Position) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.descend(ply, position, mv, child);
        }
    }

    /// Follows a null move at `ply`.
    pub fn descend_by_null_move(&mut self, ply: usize) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.descend_by_null_move(ply);
        }
    }

    /// The uncorrected evaluation of the node at `ply`, for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &PositionWithAttacks, ply: usize) -> Value {
        let key = position.key() ^ self.salt;
        let slot = &mut self.cache.slots[key as usize % SLOTS];
        let check = (key >> 16) as u16;
        if slot.check != check {
            let value = match &mut self.accumulators {
                Some(accumulators) => accumulators.evaluate_on(cpu, position, ply),
                None => classical::evaluate_on(cpu, position),
            };
            *slot = Slot { check, value: value as i16 };
        }
        slot.value.into()
    }
}

impl Drop for Evaluator<'_> {
    fn drop(&mut self) {
        if let Some(accumulators) = self.accumulators.take() {
            *self.accumulator_buffer = accumulators.into_buffer();
        }
    }
}
