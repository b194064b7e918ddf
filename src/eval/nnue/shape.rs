//! The size of a network, and where each of its weights lies in the file.

use std::ops::Range;

use super::features::{OUTPUTS, PLACEMENTS};
use super::layers::{Block, Row};
use super::tactics::INPUTS;

/// The largest number of units in a network's hidden layer.
pub const MAX_HIDDEN: usize = 2048;

/// The weights form a matrix with a column for each hidden unit. It has a row for each input, then this row of biases,
/// and then a row for each side of each output.
pub const BIAS_ROW: usize = INPUTS;
/// The number of rows of that matrix.
pub const NETWORK_ROWS: usize = output_row(OUTPUTS, 0);

/// The rows of the tactical inputs.
pub const TACTICAL_INPUTS: Range<usize> = PLACEMENTS..INPUTS;
const TACTICAL_ROWS: usize = INPUTS - PLACEMENTS;
const OTHER_ROWS: usize = NETWORK_ROWS - TACTICAL_ROWS;

/// The row of an output's weights for the units of the side to move (side 0) or of its opponent (side 1).
pub const fn output_row(output: usize, side: usize) -> usize {
    BIAS_ROW + 1 + 2 * output + side
}

/// Whether a hidden layer can have this many units: a multiple of 32, from 32 to [`MAX_HIDDEN`].
pub fn is_valid_width(hidden: usize) -> bool {
    (1..=MAX_HIDDEN).contains(&hidden) && hidden.is_multiple_of(Block::LEN)
}

/// The size of a network's hidden layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of units for each side.
    pub hidden: usize,
    /// How many of them, counted from the first, see the tactical features.
    pub tactical: usize,
}

impl Shape {
    /// Whether the width is [valid](is_valid_width), and the tactical units are all the units or a smaller multiple
    /// of 128.
    pub fn is_valid(self) -> bool {
        let is_whole_stripes = (1..self.hidden).contains(&self.tactical) && self.tactical.is_multiple_of(Row::LEN);
        is_valid_width(self.hidden) && (self.tactical == self.hidden || is_whole_stripes)
    }

    /// The number of blocks that all the stripes take, without their tactical weights. Those follow them in the file.
    pub(crate) fn stripe_blocks(self) -> usize {
        self.hidden.div_ceil(Row::LEN) * OTHER_ROWS * Row::BLOCKS
    }

    /// The number of blocks that all the weights take.
    pub(crate) fn blocks(self) -> usize {
        self.stripe_blocks() + self.tactical.div_ceil(Row::LEN) * TACTICAL_ROWS * Row::BLOCKS
    }

    /// Which of the file's blocks of weights holds the weight in `row` of `unit`, if the network has such a weight.
    pub(crate) fn block_of(self, row: usize, unit: usize) -> Option<usize> {
        let stripe = unit / Row::LEN;
        let (units, first_block) = if TACTICAL_INPUTS.contains(&row) {
            (self.tactical, self.stripe_blocks() + (stripe * TACTICAL_ROWS + row - PLACEMENTS) * Row::BLOCKS)
        } else {
            let row_in_stripe = if row < PLACEMENTS { row } else { row - TACTICAL_ROWS };
            (self.hidden, (stripe * OTHER_ROWS + row_in_stripe) * Row::BLOCKS)
        };
        (unit < units).then_some(first_block + unit % Row::LEN / Block::LEN)
    }
}
