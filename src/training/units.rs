//! The vector of floats that the trainers compute with.

use bytemuck::{Pod, Zeroable};

/// The trainer cuts the network's hidden layer into *slices* of this many units, so that the work on one fits in the
/// cache. The policy's hidden layer is a single slice.
pub const SLICE_UNITS: usize = 64;

/// One number for each unit of a slice. It is aligned so that no load straddles two cache lines.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Units(pub [f32; SLICE_UNITS]);

impl Units {
    pub const ZERO: Self = Self([0.0; SLICE_UNITS]);

    #[inline(always)]
    pub fn add(&mut self, amounts: &Self) {
        for unit in 0..SLICE_UNITS {
            self.0[unit] += amounts.0[unit];
        }
    }

    /// The sum of the numbers. Adding in lanes first avoids a long chain of additions that each wait for the last.
    #[inline(always)]
    pub fn total(&self) -> f32 {
        const LANES: usize = 8;
        let mut lane_sums = [0.0; LANES];
        let (chunks, _) = self.0.as_chunks::<LANES>();
        for chunk in chunks {
            for lane in 0..LANES {
                lane_sums[lane] += chunk[lane];
            }
        }
        lane_sums.iter().sum()
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut products = *self;
        for unit in 0..SLICE_UNITS {
            products.0[unit] *= other.0[unit];
        }
        products.total()
    }
}
