//! What a thread keeps from one search to the next.

use bytemuck::Zeroable;

use super::evaluator::EvalCache;
use super::update::Histories;
use crate::eval::nnue::AccumulatorBuffer;

/// The tables that a thread fills as it searches. They start as zeros.
#[derive(Zeroable)]
pub struct ThreadTables {
    pub histories: Histories,
    pub eval_cache: EvalCache,
}

// With more alignment the allocator would write the zeros itself, which nearly doubles the time to start.
const _: () = assert!(align_of::<ThreadTables>() <= 8);

/// The tables and the buffer that outlive a search.
pub struct ThreadData {
    pub tables: Box<ThreadTables>,
    pub accumulator_buffer: AccumulatorBuffer,
}

impl ThreadData {
    /// The size of what [`ThreadData::new`] allocates.
    pub const BYTES: usize = size_of::<ThreadTables>();

    /// Returns `None` if there is not enough memory.
    pub fn new() -> Option<Self> {
        let tables = bytemuck::try_zeroed_box().ok()?;
        Some(Self { tables, accumulator_buffer: AccumulatorBuffer::default() })
    }

    /// Forgets everything learned.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.tables);
    }
}
