//! A batch of samples as the network sees it: the rows of weights that each accumulator adds up.

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::sample::{MAX_PIECES, Sample};
use crate::eval::nnue::features::{self, Perspective};
use crate::eval::nnue::shape::BIAS_ROW;
use crate::eval::nnue::tactics;
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Position, PositionWithAttacks};

/// The number of samples whose features one thread finds at a time.
const SAMPLES_PER_TASK: usize = 256;

/// Many short lists of numbers, stored end to end.
#[derive(Default)]
pub struct Lists {
    items: Vec<u16>,
    /// Where each list ends among the items.
    ends: Vec<u32>,
}

impl Lists {
    /// The list with this `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u16] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.items[start as usize..self.ends[index] as usize]
    }

    /// Makes a list of the items that were added since the last one ended.
    fn end_list(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    fn append(&mut self, other: &Self) {
        let offset = self.items.len() as u32;
        self.items.extend(&other.items);
        self.ends.extend(other.ends.iter().map(|end| offset + end));
    }

    /// For each number below `count`, the indices of the lists that hold it. This is a counting sort.
    fn transposed(&self, count: usize) -> Self {
        let mut next = vec![0; count];
        for &item in &self.items {
            next[usize::from(item)] += 1;
        }
        let mut start = 0;
        for next in &mut next {
            let length = *next;
            *next = start;
            start += length;
        }

        let mut items = vec![0; self.items.len()];
        for index in 0..self.ends.len() {
            for &item in self.get(index) {
                let next = &mut next[usize::from(item)];
                items[*next as usize] = index as u16;
                *next += 1;
            }
        }
        Self { items, ends: next }
    }
}

/// The inputs of some samples.
///
/// Each sample has two accumulators. Those of the sides to move are numbered first, and then their opponents'.
pub struct Batch {
    /// The rows of each accumulator: the biases, the pieces, and for a side to move the tactical features.
    rows: Lists,
    /// The output bucket of each sample.
    pub buckets: Vec<usize>,
}

impl Batch {
    /// Finds the features of `samples`, on the threads of the current rayon pool.
    pub fn new(samples: &[Sample]) -> Self {
        assert!(2 * samples.len() <= usize::from(u16::MAX), "accumulators are numbered in 16 bits");
        let parts: Vec<_> = samples.par_chunks(SAMPLES_PER_TASK).map(Part::new).collect();
        let mut rows = Lists::default();
        rows.items.reserve(parts.iter().flat_map(|part| &part.rows).map(|rows| rows.items.len()).sum());
        for side in 0..2 {
            for part in &parts {
                rows.append(&part.rows[side]);
            }
        }
        Self { rows, buckets: parts.into_iter().flat_map(|part| part.buckets).collect() }
    }

    /// The number of samples.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.buckets.len()
    }

    /// The number of a sample's accumulator for the side to move (side 0) or for its opponent (side 1).
    #[inline(always)]
    pub fn accumulator(&self, sample: usize, side: usize) -> usize {
        side * self.len() + sample
    }

    /// The rows that a sample's two accumulators add up, with or without the tactical features.
    #[inline(always)]
    pub fn rows(&self, sample: usize, with_tactics: bool) -> [&[u16]; 2] {
        let mover_rows = self.rows.get(self.accumulator(sample, 0));
        let opponent_rows = self.rows.get(self.accumulator(sample, 1));
        // The tactical rows come last, and without them both sides have the same number of rows.
        [if with_tactics { mover_rows } else { &mover_rows[..opponent_rows.len()] }, opponent_rows]
    }

    /// For each input's row and the row of biases, the accumulators that add it up.
    pub fn accumulators_by_row(&self) -> Lists {
        self.rows.transposed(BIAS_ROW + 1)
    }
}

/// One task's share of a batch.
#[derive(Default)]
struct Part {
    /// The rows of the sides to move, and those of their opponents.
    rows: [Lists; 2],
    buckets: Vec<usize>,
}

impl Part {
    fn new(samples: &[Sample]) -> Self {
        let mut part = Self::default();
        dispatch!(|cpu| for sample in samples {
            part.push(cpu, sample);
        });
        part
    }

    #[inline(always)]
    fn push(&mut self, cpu: impl Cpu, sample: &Sample) {
        let mover = sample.side_to_move();
        let pieces: ArrayVec<_, MAX_PIECES> = sample.pieces().collect();
        let position = PositionWithAttacks::new(cpu, Position::from_parts(pieces.iter().copied(), mover, 0, 1));
        for (rows, side) in self.rows.iter_mut().zip([mover, !mover]) {
            let perspective = Perspective::new(side, position.king(side));
            let inputs = pieces.iter().map(|&(color, piece, square)| perspective.input(color, piece, square) as u16);
            rows.items.push(BIAS_ROW as u16);
            rows.items.extend(inputs);
        }

        let [mover_rows, opponent_rows] = &mut self.rows;
        tactics::find(
            cpu,
            &position,
            #[inline(always)]
            |input| mover_rows.items.push(input as u16),
        );
        mover_rows.end_list();
        opponent_rows.end_list();
        self.buckets.push(features::output_bucket(mover, position.king(mover), position.king(!mover)));
    }
}
