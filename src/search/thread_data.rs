//! What a thread keeps from one search to the next.

use bytemuck::Zeroable;

use super::evaluator::EvalCache;
use super::update::Histories;
use crate::eval::nnue::SumsBuffer;

/// The tables that a thread fills as it searches. They start as zeros.
#[derive(Zeroable)]
pub struct Tables {
    pub histories: Histories,
    pub eval_cache: EvalCache,
}

// With more alignment the allocator would write the zeros itself, which nearly doubles the time to start.
const _: () = assert!(align_of::<Tables>() <= 8);

/// The memory of one search thread.
pub struct ThreadData {
    pub tables: Box<Tables>,
    pub sums_buffer: SumsBuffer,
}

impl ThreadData {
    /// The size of what [`ThreadData::new`] allocates.
    pub const BYTES: usize = size_of::<Tables>();

    /// Returns `None` if there is not enough memory.
    pub fn new() -> Option<Self> {
        let tables = bytemuck::try_zeroed_box().ok()?;
        Some(Self { tables, sums_buffer: SumsBuffer::default() })
    }

    /// Forgets everything learned.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.tables);
    }
}
