//! The search stack: one frame for each ply from the root to the current node, and the repetitions along that line.

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut, Range};

use super::correction::CorrectionKeys;
use super::history::{Context, PieceTo};
use crate::eval::Value;
use crate::rules::{Bitboard, MAX_PLY, Move};

/// There are two spare frames, because a node resets the cutoff count two plies below its own.
const FRAMES: usize = MAX_PLY + 2;
/// The plies that it takes to come back to a position.
pub const SHORTEST_CYCLE: usize = 4;

/// What the search knows about one ply.
#[derive(Clone, Default)]
pub struct Frame {
    key: u64,
    /// How many plies back an earlier position could equal this one. It exceeds the ply if a position of the game
    /// before the root could.
    reversible_plies: usize,
    /// A Bloom filter of those positions' keys, which saves most nodes from comparing them one by one.
    earlier_keys: u128,
    /// The move that led here.
    pub piece_to: PieceTo,
    /// Whether that move was quiet.
    pub after_quiet: bool,
    /// The plies by which that move's search was reduced.
    pub reduction: i32,
    pub context: Context,
    /// The static evaluation, unless the side to move is in check or faces a race.
    pub eval: Option<Value>,
    /// The correction history keys of the last evaluation at this ply.
    pub correction_keys: CorrectionKeys,
    /// The number of beta cutoffs at this ply since the grandparent began.
    pub cutoffs: u32,
    /// Whether the value holds on this path only: it rests on repeating a position above, or on the fifty-move count.
    pub path_dependent: bool,
    /// The principal variation from this ply on.
    pub pv: Vec<Move>,
}

/// The frames of one thread, indexed by ply.
pub struct Stack<'a> {
    frames: Box<[Frame; FRAMES]>,
    /// The keys of the game before the root, sorted so that a long game costs no more than a short one.
    game_keys: &'a [u64],
}

impl<'a> Stack<'a> {
    pub fn new(key: u64, game_keys: &'a [u64]) -> Self {
        let frames = vec![Frame::default(); FRAMES].try_into();
        let mut frames: Box<[Frame; FRAMES]> = frames.unwrap_or_else(|_| unreachable!("the length is right"));
        let root = &mut frames[0];
        root.key = key;
        root.reversible_plies = 1;
        root.earlier_keys = game_keys.iter().fold(0, |filter, &key| filter | filter_bits(key));
        Self { frames, game_keys }
    }

    /// Starts the frame below `ply`, for the position with this `key`.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, key: u64, irreversible: bool) -> &mut Frame {
        let parent = &self[ply];
        let reversible_plies = select_unpredictable(irreversible, 0, parent.reversible_plies + 1);
        let earlier_keys = select_unpredictable(irreversible, 0, parent.earlier_keys | filter_bits(parent.key));
        let frame = &mut self[ply + 1];
        frame.key = key;
        frame.reversible_plies = reversible_plies;
        frame.earlier_keys = earlier_keys;
        frame.reduction = 0;
        frame.path_dependent = false;
        frame.pv.clear();
        frame
    }

    /// How often the position at `ply` has occurred before. If twice or more, the game is over, and the plies since
    /// its first occurrence are marked as path dependent.
    #[inline(always)]
    pub fn earlier_occurrences(&mut self, ply: usize) -> usize {
        let may_repeat = filter_bits(self[ply].key) & !self[ply].earlier_keys == 0;
        if may_repeat { self.count_occurrences(ply) } else { 0 }
    }

    fn count_occurrences(&mut self, ply: usize) -> usize {
        let Frame { key, reversible_plies, .. } = self[ply];
        let mut count = 0;
        let mut first_dependent_ply = ply;
        for earlier_ply in self.equal_plies(ply) {
            count += 1;
            first_dependent_ply = earlier_ply + 1;
        }
        if reversible_plies > ply {
            let start = self.game_keys.partition_point(|&earlier| earlier < key);
            let in_game = self.game_keys[start..].iter().take(2).filter(|&&earlier| earlier == key).count();
            if in_game > 0 {
                count += in_game;
                first_dependent_ply = 0;
            }
        }
        if count >= 2 {
            self.mark_path_dependent(first_dependent_ply..ply);
        }
        count
    }

    /// The earlier plies of the line that have the same position as `ply`, the latest first.
    fn equal_plies(&self, ply: usize) -> impl Iterator<Item = usize> {
        let furthest_back = self[ply].reversible_plies.min(ply);
        let same_side_plies = (SHORTEST_CYCLE..=furthest_back).step_by(2).map(move |back| ply - back);
        same_side_plies.filter(move |&earlier| self[earlier].key == self[ply].key)
    }

    /// Whether the position at `ply` repeats one of the line, while the position just before it does not.
    pub fn closes_cycle(&self, ply: usize) -> bool {
        self.equal_plies(ply).next().is_some() && self.equal_plies(ply - 1).next().is_none()
    }

    /// Whether no earlier position can occur again from `ply` on.
    pub fn follows_irreversible(&self, ply: usize) -> bool {
        self[ply].reversible_plies == 0
    }

    /// Keeps the values of these plies from giving TT cutoffs.
    pub fn mark_path_dependent(&mut self, plies: Range<usize>) {
        for frame in &mut self.frames[plies] {
            frame.path_dependent = true;
        }
    }

    /// The history context of the node at `ply`, in which the opponent attacks the squares `attacked`.
    #[inline(always)]
    pub fn context(&self, ply: usize, attacked: Bitboard) -> Context {
        Context { attacked, their_move: self.move_before(ply, 0), our_move: self.move_before(ply, 1) }
    }

    /// The move that led to the position `back` plies before `ply`.
    #[inline(always)]
    pub fn move_before(&self, ply: usize, back: usize) -> PieceTo {
        // The root's frame holds `PieceTo::NONE`, which also stands for every move before it.
        self[ply.saturating_sub(back)].piece_to
    }

    /// The static evaluation `back` plies before `ply`, if there was one.
    #[inline(always)]
    pub fn eval_before(&self, ply: usize, back: usize) -> Option<Value> {
        self[ply.checked_sub(back)?].eval
    }

    /// Makes `mv`, followed by the line below it, the principal variation of `ply`.
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        let (above, below) = self.frames.split_at_mut(ply + 1);
        let pv = &mut above[ply].pv;
        pv.clear();
        pv.push(mv);
        pv.extend(below[0].pv.iter().copied());
    }
}

/// The two bits that `key` sets in a Bloom filter, one in each half.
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
