//! Some of the positions that a search evaluates, for self-play to label.
//!
//! Most of them follow a poor move, so they differ from the positions of games.

use crate::eval::Value;
use crate::rules::Position;

/// One position in this many is kept.
const PERIOD: u64 = 128;
/// The most positions that are kept from one search.
const MAX_PER_SEARCH: usize = 64;
/// A position that is evaluated as more one-sided than this is left out, because its exact value hardly matters.
const LOPSIDED: Value = 800;

/// The positions kept from one search. There are none without the feature `train`.
#[derive(Default)]
pub struct Leaves {
    positions: Vec<Position>,
}

impl Leaves {
    /// Keeps `position` if its key is a multiple of [`PERIOD`], its `eval` is not lopsided, and there is room.
    #[inline(always)]
    pub fn offer(&mut self, position: &Position, eval: Value) {
        let is_chosen = cfg!(feature = "train") && position.key().is_multiple_of(PERIOD);
        if is_chosen && eval.abs() <= LOPSIDED && self.positions.len() < MAX_PER_SEARCH {
            self.positions.push(position.clone());
        }
    }

    /// The positions that were kept. One that was evaluated again is listed again.
    #[cfg(feature = "train")]
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }
}
