//! Recent static evaluations. Each iteration revisits the positions of the last, and the table has no room for them.

use bytemuck::Zeroable;

use crate::eval::Value;

/// Few enough to stay near the processor. More hit more often, and are slower.
const SLOTS: usize = 1 << 13;

/// Part of a key, and the value. As in the table, the rare position that takes another's costs only a wrong guess.
#[derive(Zeroable)]
pub struct Cache([(u16, i16); SLOTS]);

impl Cache {
    #[inline]
    pub fn get_or_insert(&mut self, key: u64, evaluate: impl FnOnce() -> Value) -> Value {
        let (slot, check) = (&mut self.0[key as usize % SLOTS], (key >> 16) as u16);
        if slot.0 != check {
            *slot = (check, evaluate() as i16);
        }
        slot.1.into()
    }
}
