//! The line from the root to the current node, and the repetitions along it.

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut, Range};

use super::correction::CorrectionKeys;
use super::history::{Context, PieceTo};
use crate::eval::Value;
use crate::rules::{Bitboard, MAX_PLY, Move};

/// A node resets a count in the frame two below its own.
const FRAMES: usize = MAX_PLY + 2;
/// The plies that it takes to come back to a position.
pub const SHORTEST_CYCLE: usize = 4;

/// What the search knows about one ply.
#[derive(Clone, Default)]
pub struct Frame {
    key: u64,
    /// How many plies back an earlier position could equal this one. It exceeds the ply if the game's own could.
    reversible: usize,
    /// A Bloom filter of those positions, which spares most nodes the look at each.
    earlier: u128,
    /// The move that led here.
    pub piece_to: PieceTo,
    pub after_quiet: bool,
    /// How much that move's search was reduced.
    pub reduction: i32,
    pub context: Context,
    /// The static evaluation, unless the side to move is in check or must stop the enemy king.
    pub eval: Option<Value>,
    /// Those of the last evaluation at this ply.
    pub correction_keys: CorrectionKeys,
    /// The number of beta cut-offs at this ply since the grandparent began.
    pub cutoffs: u32,
    /// Whether the value holds on this path only: it rests on repeating a position above, or on the fifty-move count.
    pub path_dependent: bool,
    pub pv: Vec<Move>,
}

pub struct Stack<'a> {
    frames: Box<[Frame; FRAMES]>,
    /// The keys of the game before the root, sorted so that a long game costs no more than a short one.
    game_keys: &'a [u64],
}

impl<'a> Stack<'a> {
    pub fn new(key: u64, game_keys: &'a [u64]) -> Self {
        let frames = vec![Frame::default(); FRAMES].try_into();
        let mut frames: Box<[Frame; FRAMES]> = frames.unwrap_or_else(|_| unreachable!("the length is right"));
        (frames[0].key, frames[0].reversible) = (key, 1);
        frames[0].earlier = game_keys.iter().fold(0, |filter, &key| filter | filter_bits(key));
        Self { frames, game_keys }
    }

    /// Records the position after a move from `ply`.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, key: u64, irreversible: bool) -> &mut Frame {
        let parent = &self[ply];
        let extended = (parent.reversible + 1, parent.earlier | filter_bits(parent.key));
        let (reversible, earlier) = select_unpredictable(irreversible, (0, 0), extended);
        let frame = &mut self[ply + 1];
        frame.earlier = earlier;
        (frame.key, frame.reversible, frame.reduction, frame.path_dependent) = (key, reversible, 0, false);
        frame.pv.clear();
        frame
    }

    /// How often the position at `ply` has occurred before. If twice or more, the game is over, and the nodes whose
    /// value now rests on their ancestors are marked.
    #[inline(always)]
    pub fn earlier_occurrences(&mut self, ply: usize) -> usize {
        if filter_bits(self[ply].key) & !self[ply].earlier == 0 { self.count_occurrences(ply) } else { 0 }
    }

    fn count_occurrences(&mut self, ply: usize) -> usize {
        let Frame { key, reversible, .. } = self[ply];
        let (mut count, mut first_dependent) = (0, ply);
        for earlier in self.equal_plies(ply) {
            (count, first_dependent) = (count + 1, earlier + 1);
        }
        if reversible > ply {
            let from_key = &self.game_keys[self.game_keys.partition_point(|&earlier| earlier < key)..];
            for _ in from_key.iter().take(2).filter(|&&earlier| earlier == key) {
                (count, first_dependent) = (count + 1, 0);
            }
        }
        if count >= 2 {
            self.mark_path_dependent(first_dependent..ply);
        }
        count
    }

    /// The earlier plies of the line that have the position at `ply`, the latest first.
    fn equal_plies(&self, ply: usize) -> impl Iterator<Item = usize> {
        let plies = (SHORTEST_CYCLE..=self[ply].reversible.min(ply)).step_by(2).map(move |back| ply - back);
        plies.filter(move |&earlier| self[earlier].key == self[ply].key)
    }

    /// Whether the move to `ply` came back to a position of the line, which the move before it did not.
    pub fn closes_cycle(&self, ply: usize) -> bool {
        self.equal_plies(ply).next().is_some() && self.equal_plies(ply - 1).next().is_none()
    }

    /// Whether no earlier position can occur again from `ply` on.
    pub fn follows_irreversible(&self, ply: usize) -> bool {
        self[ply].reversible == 0
    }

    /// Keeps the values of these plies out of the table.
    pub fn mark_path_dependent(&mut self, plies: Range<usize>) {
        self.frames[plies].iter_mut().for_each(|frame| frame.path_dependent = true);
    }

    #[inline(always)]
    pub fn context(&self, ply: usize, attacked: Bitboard) -> Context {
        Context { attacked, earlier: [self.move_before(ply, 0), self.move_before(ply, 1)] }
    }

    /// The move that led to the position `back` plies before `ply`.
    #[inline(always)]
    pub fn move_before(&self, ply: usize, back: usize) -> PieceTo {
        // No move leads to the root.
        self[ply.saturating_sub(back)].piece_to
    }

    /// The static evaluation `back` plies before `ply`, if there was one.
    #[inline(always)]
    pub fn eval_before(&self, ply: usize, back: usize) -> Option<Value> {
        self[ply.checked_sub(back)?].eval
    }

    /// Makes `mv`, followed by the line below it, the principal variation of `ply`.
    pub fn extend_pv(&mut self, ply: usize, mv: Move) {
        let (above, below) = self.frames.split_at_mut(ply + 1);
        let pv = &mut above[ply].pv;
        pv.clear();
        pv.push(mv);
        pv.extend(below[0].pv.iter().copied());
    }
}

#[inline(always)]
fn filter_bits(key: u64) -> u128 {
    u128::from(1u64 << (key % 64)) << 64 | u128::from(1u64 << (key / 64 % 64))
}

impl Index<usize> for Stack<'_> {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: usize) -> &Frame {
        &self.frames[ply]
    }
}

impl IndexMut<usize> for Stack<'_> {
    #[inline(always)]
    fn index_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[ply]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_move_back_into_the_line_closes_a_cycle() {
        let closing = |keys: &[u64], game_keys: &[u64]| {
            let mut stack = Stack::new(keys[0], game_keys);
            for (ply, &key) in keys[1..].iter().enumerate() {
                stack.descend(ply, key, false);
            }
            Vec::from_iter((0..keys.len()).filter(|&ply| stack.closes_cycle(ply)))
        };
        assert_eq!(closing(&[1, 2, 3, 4, 1, 2, 3, 4, 1], &[]), [4]);
        assert_eq!(closing(&[1, 2, 3, 4, 5, 2, 6, 7, 3], &[]), [5, 8]);
        assert_eq!(closing(&[1, 2, 3, 4, 5], &[3, 5]), [0; 0]);
    }
}
