//! The static evaluation as a search uses it: updated along the line, and remembered.

use bytemuck::Zeroable;

use crate::eval::nnue::Accumulators;
use crate::eval::{Network, Value, classical};
use crate::platform::cpu::Cpu;
use crate::platform::memory::prefetch;
use crate::rules::{Move, Position, PositionWithAttacks};

/// Few enough to stay near the processor. More hit more often, and are slower.
const SLOTS: usize = 1 << 13;

/// Recent evaluations: each iteration revisits the positions of the last, and the table has no room for them.
///
/// A slot is part of a key, and the value. The rare position that takes another's costs only a wrong guess.
#[derive(Zeroable)]
pub struct EvalCache([(u16, i16); SLOTS]);

pub struct Evaluator<'a> {
    /// None for the classical evaluation.
    accumulators: Option<Accumulators<'a>>,
    cache: &'a mut EvalCache,
    /// Mixed into the cache's keys, so that one evaluation is never given another's values.
    salt: u64,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: Option<&'a Network>, cache: &'a mut EvalCache) -> Self {
        let salt = network.map_or(0, |network| network.checksum().into());
        Self { accumulators: network.map(Accumulators::new), cache, salt }
    }

    /// Starts loading the slot of `key`.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.cache.0[(key ^ self.salt) as usize % SLOTS]);
    }

    /// Records that `mv`, or a pass, is played in `position` at `ply`.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, position: &Position, mv: Option<Move>) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.descend(ply, position, mv);
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &PositionWithAttacks, ply: usize) -> Value {
        let key = position.key() ^ self.salt;
        let (slot, check) = (&mut self.cache.0[key as usize % SLOTS], (key >> 16) as u16);
        if slot.0 != check {
            let value = match &mut self.accumulators {
                Some(accumulators) => accumulators.evaluate_on(cpu, position, ply),
                None => classical::evaluate_on(cpu, position),
            };
            *slot = (check, value as i16);
        }
        slot.1.into()
    }
}
