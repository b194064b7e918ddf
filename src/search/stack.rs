//! The search stack: one frame for each ply from the root to the current node, and the repetitions along that line.

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

use super::correction::CorrectionKeys;
use super::history::{Context, PieceTo};
use crate::eval::Value;
use crate::rules::{Bitboard, MAX_PLY, Move};

/// There are two spare frames, because a node resets the cutoff count two plies below its own.
const FRAMES: usize = MAX_PLY + 2;
/// The plies that it takes to come back to a position.
pub const SHORTEST_CYCLE: usize = 4;
/// An odd factor that spreads a small number over all the bits of a key.
const BIT_MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The earlier occurrences of a position.
#[derive(Clone, Copy, Default)]
pub struct Occurrences {
    pub count: usize,
    /// How many plies back the first one may be.
    pub plies_back: u32,
    /// Whether one of them is the root or comes after it.
    pub in_line: bool,
}

/// What the search knows about one ply.
#[derive(Clone, Default)]
pub struct Frame {
    pub key: u64,
    /// How many plies back an earlier position could equal this one. It exceeds the ply if a position of the game
    /// before the root could.
    reversible_plies: usize,
    /// A Bloom filter of those positions' keys, which saves most nodes from comparing them one by one.
    earlier_keys: u128,
    /// The sum of those keys.
    earlier_keys_sum: u64,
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
    /// What the correction history added to that evaluation.
    pub correction: Value,
    /// The number of beta cutoffs at this ply since the grandparent began.
    pub cutoffs: u32,
    /// Whether the fifty-move draw or an endgame table's repetition is so near that only a proof is worth keeping.
    pub path_dependent: bool,
    /// The plies before the node that its value rests on, by a repetition or the fifty-move count. It is set whenever
    /// the node returns, and is zero for a value that does not rest on the path.
    pub rests_on: u32,
    /// The barrier for the TT's proofs below this ply, once it is known. `recall` explains it.
    pub barrier: Option<u32>,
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
        root.earlier_keys_sum = game_keys.iter().fold(0, |sum, &key| sum.wrapping_add(key));
        Self { frames, game_keys }
    }

    /// Starts the frame below `ply`, for the position with this `key`.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, key: u64, irreversible: bool) -> &mut Frame {
        let parent = &self[ply];
        let reversible_plies = select_unpredictable(irreversible, 0, parent.reversible_plies + 1);
        let earlier_keys = select_unpredictable(irreversible, 0, parent.earlier_keys | filter_bits(parent.key));
        let earlier_keys_sum = select_unpredictable(irreversible, 0, parent.earlier_keys_sum.wrapping_add(parent.key));
        let frame = &mut self[ply + 1];
        frame.key = key;
        frame.reversible_plies = reversible_plies;
        frame.earlier_keys = earlier_keys;
        frame.earlier_keys_sum = earlier_keys_sum;
        frame.reduction = 0;
        frame.barrier = None;
        frame.pv.clear();
        frame
    }

    /// The occurrences of the position at `ply` before that ply. With two, the game is over.
    #[inline(always)]
    pub fn earlier_occurrences(&self, ply: usize) -> Occurrences {
        let Frame { key, reversible_plies, earlier_keys, .. } = self[ply];
        let may_repeat = filter_bits(key) & !earlier_keys == 0;
        if may_repeat { self.count_occurrences(key, ply, reversible_plies) } else { Occurrences::default() }
    }

    /// The earlier occurrences of the position with this `key`, if the move at `ply` were to lead to it.
    pub fn occurrences_below(&self, ply: usize, key: u64) -> Occurrences {
        let Frame { reversible_plies, earlier_keys, .. } = self[ply];
        let may_repeat = filter_bits(key) & !earlier_keys == 0;
        if may_repeat { self.count_occurrences(key, ply + 1, reversible_plies + 1) } else { Occurrences::default() }
    }

    fn count_occurrences(&self, key: u64, ply: usize, reversible_plies: usize) -> Occurrences {
        let mut occurrences = Occurrences::default();
        for earlier_ply in self.plies_with_key(key, ply, reversible_plies) {
            occurrences.count += 1;
            occurrences.plies_back = (ply - earlier_ply) as u32;
            occurrences.in_line = true;
        }
        if reversible_plies > ply {
            let start = self.game_keys.partition_point(|&earlier| earlier < key);
            let in_game = self.game_keys[start..].iter().take(2).filter(|&&earlier| earlier == key).count();
            if in_game > 0 {
                occurrences.count += in_game;
                occurrences.plies_back = (ply + self.game_keys.len()) as u32;
            }
        }
        occurrences
    }

    /// The plies of the line that have this `key`, up to `reversible_plies` before `ply`. The latest comes first.
    fn plies_with_key(&self, key: u64, ply: usize, reversible_plies: usize) -> impl Iterator<Item = usize> {
        let same_side_plies = (SHORTEST_CYCLE..=reversible_plies.min(ply)).step_by(2).map(move |back| ply - back);
        same_side_plies.filter(move |&earlier| self[earlier].key == key)
    }

    /// Whether the position at `ply` has occurred earlier in the line.
    fn repeats_line(&self, ply: usize) -> bool {
        self.plies_with_key(self[ply].key, ply, self[ply].reversible_plies).next().is_some()
    }

    /// Whether the position at `ply` repeats one of the line, while the position just before it does not.
    pub fn closes_cycle(&self, ply: usize) -> bool {
        self.repeats_line(ply) && !self.repeats_line(ply - 1)
    }

    /// Whether no earlier position can occur again from `ply` on.
    pub fn follows_irreversible(&self, ply: usize) -> bool {
        self[ply].reversible_plies == 0
    }

    /// A key for the position at `ply` together with everything else that can affect its result: the earlier positions
    /// that could occur again, and the fifty-move count.
    pub fn path_key(&self, ply: usize, halfmove_clock: u32) -> u64 {
        let Frame { key, earlier_keys_sum, .. } = self[ply];
        let path = earlier_keys_sum.wrapping_add(u64::from(halfmove_clock) + 1);
        key ^ path.wrapping_mul(BIT_MIXER)
    }

    /// The plies before `ply` that the value of its child rests on.
    #[inline(always)]
    pub fn child_rests_on(&self, ply: usize) -> u32 {
        self[ply + 1].rests_on.saturating_sub(1)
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
