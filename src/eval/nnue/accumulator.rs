//! The stack of accumulators, which hold the hidden layer's sums at each ply of the line being searched.
//!
//! Updates are lazy. A move only records what it changed, and the sums catch up when a position is evaluated, which
//! many positions never are.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::features::{self, Perspective};
use super::layers::{Block, USUAL_WIDTH, for_each_block};
use super::network::{MAX_HIDDEN, Network};
use super::tactics;
use super::weights::Weights;
use crate::eval::{Value, wdl};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Color, Move, Piece, Position, PositionWithAttacks, Score};

/// The number of plies by which the stack grows when it is full.
const GROWTH: usize = 8;

/// The row that is subtracted for the victim of a move that captures nothing.
static ZERO_ROW: [Block; MAX_HIDDEN / Block::LEN] = [Block([0; Block::LEN]); MAX_HIDDEN / Block::LEN];

/// A move, with the pieces that it involves.
#[derive(Clone, Copy)]
struct Change {
    mv: Move,
    color: Color,
    piece: Piece,
    captured: Option<Piece>,
}

#[derive(Clone, Copy, Default)]
struct Ply {
    /// The move that led here. There is none at the root, or after a null move.
    change: Option<Change>,
    /// The perspectives in which White's and Red's sums were computed, or `None` if they have not been yet.
    perspectives: Option<[Perspective; 2]>,
}

/// Both sides' accumulators at each ply of a line, for evaluating the positions of a search.
///
/// ```
/// use crossroads::eval::nnue::Accumulators;
/// use crossroads::{Network, Position};
///
/// let network = Network::embedded();
/// let mut accumulators = Accumulators::new(&network);
/// let mut position = Position::default();
/// accumulators.evaluate(&position, 0);
///
/// let mv = position.parse_san("e3")?;
/// accumulators.descend(0, &position, Some(mv));
/// position.play_unchecked(mv);
/// let from_scratch = Accumulators::new(&network).evaluate(&position, 0);
/// assert_eq!(accumulators.evaluate(&position, 1), from_scratch);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Accumulators<'a> {
    weights: Weights<'a>,
    plies: Vec<Ply>,
    /// For each ply, White's accumulator and then Red's.
    sums: Vec<Block>,
    /// Room to add up a hidden layer of an unusual width. One of the usual width is added up in registers.
    scratch: Vec<Block>,
}

impl<'a> Accumulators<'a> {
    /// An empty stack. It serves one root position and the lines that start from it.
    pub fn new(network: &'a Network) -> Self {
        Self::with_weights(network.weights())
    }

    fn with_weights(weights: Weights<'a>) -> Self {
        let scratch = vec![Block::zeroed(); weights.width];
        let mut accumulators = Self { weights, plies: Vec::new(), sums: Vec::new(), scratch };
        accumulators.grow();
        accumulators
    }

    /// Records that `mv` is played in `position`, which is at `ply`. `None` stands for a null move.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, position: &Position, mv: Option<Move>) {
        if ply + 1 == self.plies.len() {
            self.grow();
        }
        let color = position.side_to_move();
        let change = mv.map(|mv| Change { mv, color, piece: position.mover(mv), captured: position.piece_on(mv.to()) });
        self.plies[ply + 1] = Ply { change, perspectives: None };
    }

    /// The value for the side to move in `position`, which must be the position at `ply` of the recorded line.
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> Value {
        dispatch!(|cpu| self.evaluate_on(cpu, &PositionWithAttacks::new(cpu, position.clone()), ply))
    }

    /// The same as [`Self::evaluate`], for a caller that has already chosen an instruction set and found the attacks.
    #[inline(always)]
    pub(crate) fn evaluate_on(&mut self, cpu: impl Cpu, position: &PositionWithAttacks, ply: usize) -> Value {
        if self.weights.width == USUAL_WIDTH {
            return cpu.run(
                #[inline(always)]
                || self.evaluate_in::<true>(cpu, position, ply, &mut [Block::zeroed(); USUAL_WIDTH]),
            );
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let value = cpu.run(
            #[inline(always)]
            || self.evaluate_in::<false>(cpu, position, ply, &mut scratch),
        );
        self.scratch = scratch;
        value
    }

    #[inline(always)]
    fn evaluate_in<const HAS_USUAL_WIDTH: bool>(
        &mut self,
        cpu: impl Cpu,
        position: &PositionWithAttacks,
        ply: usize,
        scratch: &mut [Block],
    ) -> Value {
        let mover = position.side_to_move();
        let width = scratch.len();
        let weights = self.weights.with_width(width);
        self.catch_up(weights, position, ply, scratch);

        // The tactical features are added to a copy, because the next ply must not inherit them.
        let sums = &self.sums[2 * ply * width..][..2 * width];
        scratch.copy_from_slice(&sums[mover as usize * width..][..width]);
        tactics::find(
            cpu,
            position,
            #[inline(always)]
            |input| {
                if HAS_USUAL_WIDTH {
                    weights.add_row(input, scratch);
                } else {
                    // A call keeps the general loop from being compiled again for every kind of feature.
                    cpu.run(
                        #[inline(always)]
                        || weights.add_row(input, scratch),
                    );
                }
            },
        );
        let bucket = features::output_bucket(mover, position.king(mover), position.king(!mover));
        let theirs = &sums[!mover as usize * width..][..width];
        weights.output(cpu, bucket, scratch, theirs)
    }

    #[cold]
    fn grow(&mut self) {
        self.plies.resize(self.plies.len() + GROWTH, Ply::default());
        self.sums.resize(self.plies.len() * 2 * self.weights.width, Block::zeroed());
    }

    /// Computes the sums at `ply`, by applying the moves since the last ply that has them.
    #[inline(always)]
    fn catch_up(&mut self, weights: Weights, position: &Position, ply: usize, scratch: &mut [Block]) {
        let mut computed = ply;
        while self.plies[computed].perspectives.is_none() && computed > 0 {
            computed -= 1;
        }
        let old_perspectives = self.plies[computed].perspectives;
        if let Some(perspectives) = old_perspectives {
            for next in computed + 1..ply + 1 {
                self.update(weights, next, perspectives);
            }
        }

        // When a king crosses the middle of the board, its side's inputs are mirrored, which needs a refresh.
        let perspectives = [
            Perspective::new(Color::White, position.king(Color::White)),
            Perspective::new(Color::Black, position.king(Color::Black)),
        ];
        if old_perspectives != Some(perspectives) {
            for (side, perspective) in perspectives.into_iter().enumerate() {
                if old_perspectives.is_none_or(|old| old[side] != perspective) {
                    self.refresh(weights, position, 2 * ply + side, perspective, scratch);
                }
            }
        }
        self.plies[ply].perspectives = Some(perspectives);
    }

    /// The incremental update: computes the sums at `ply` from those one ply earlier and the move in between.
    #[inline(always)]
    fn update(&mut self, weights: Weights, ply: usize, perspectives: [Perspective; 2]) {
        let width = weights.width;
        let both_plies = &mut self.sums[2 * (ply - 1) * width..][..4 * width];
        let (before, after) = both_plies.split_at_mut(2 * width);
        self.plies[ply].perspectives = Some(perspectives);
        let Some(Change { mv, color, piece, captured }) = self.plies[ply].change else {
            after.copy_from_slice(before);
            return;
        };
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        for (side, perspective) in perspectives.into_iter().enumerate() {
            let before = &before[side * width..][..width];
            let after = &mut after[side * width..][..width];
            let from = weights.row(perspective.input(color, piece, mv.from()));
            let to = weights.row(perspective.input(color, landed, mv.to()));
            // A quiet move subtracts zeros, which costs less than a branch that is hard to predict.
            let victim = weights.row(perspective.input(!color, captured.unwrap_or(Piece::Pawn), mv.to()));
            let taken = &select_unpredictable(captured.is_some(), victim, &ZERO_ROW[..width])[..width];
            for_each_block!(at in 0..width => after[at] = before[at].minus(from[at]).plus(to[at]).minus(taken[at]));
        }
    }

    /// Computes the accumulator with the given index from scratch.
    #[inline(always)]
    fn refresh(
        &mut self,
        weights: Weights,
        position: &Position,
        index: usize,
        perspective: Perspective,
        scratch: &mut [Block],
    ) {
        scratch.copy_from_slice(weights.hidden_biases());
        for (color, piece, square) in position.iter() {
            weights.add_row(perspective.input(color, piece, square), scratch);
        }
        self.sums[index * weights.width..][..weights.width].copy_from_slice(scratch);
    }
}

impl Network {
    /// What `position` is worth to the side to move, without looking ahead. It does not notice that a game is over.
    ///
    /// ```
    /// use crossroads::{Network, Position};
    ///
    /// let queen_ahead: Position = "bknhcv/pppooo/6/6/6/2Q3/OOOPPP/VCHNKB w".parse()?;
    /// assert!(Network::embedded().evaluate(&queen_ahead).wdl().win > 900);
    /// # Ok::<(), crossroads::FenError>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> Score {
        wdl::estimate(Accumulators::new(self).evaluate(position, 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::{Instructions, Portable};

    /// The same weights, with a block of unused units at the start of each row.
    fn widened(usual: Weights) -> Vec<Block> {
        let rows = usual.blocks.chunks_exact(USUAL_WIDTH);
        let output_biases = rows.remainder();
        let mut blocks = Vec::new();
        for row in rows {
            blocks.push(Block::zeroed());
            blocks.extend(row);
        }
        blocks.extend(output_biases);
        blocks
    }

    /// Plays and takes back random moves, and now and then compares the updated value with a fresh, portable one.
    fn check_random_walk(instructions: Instructions, weights: Weights, rng: &mut fastrand::Rng) {
        let network = Network::embedded();
        let mut line = vec![Position::default()];
        let mut accumulators = Accumulators::with_weights(weights);
        for _ in 0..200 {
            if rng.u8(..8) == 0 {
                line.truncate(line.len().saturating_sub(3).max(1));
            }
            let ply = line.len() - 1;
            let mut position = line[ply].clone();
            if rng.u8(..3) == 0 {
                let with_attacks = PositionWithAttacks::new(Portable, position.clone());
                let fresh = Accumulators::new(&network).evaluate_on(Portable, &with_attacks, 0);
                let updated = dispatch!(instructions, |cpu| accumulators.evaluate_on(cpu, &with_attacks, ply));
                assert_eq!(updated, fresh, "{position}");
            }
            let Some(&mv) = rng.choice(position.legal_moves().iter()) else { break };
            let is_null_move = !position.in_check() && rng.u8(..16) == 0;
            if is_null_move {
                accumulators.descend(ply, &position, None);
                position.pass();
            } else {
                accumulators.descend(ply, &position, Some(mv));
                position.play_unchecked(mv);
            }
            line.push(position);
        }
    }

    #[test]
    fn updated_sums_give_the_same_value_as_fresh_ones_at_any_width_on_any_instruction_set() {
        let network = Network::embedded();
        let usual = network.weights();
        assert_eq!(usual.width, USUAL_WIDTH);
        let blocks = widened(usual);
        let wider = Weights { blocks: &blocks, width: USUAL_WIDTH + 1 };

        let mut rng = fastrand::Rng::with_seed(7);
        for instructions in Instructions::available() {
            for _ in 0..15 {
                check_random_walk(instructions, usual, &mut rng);
                check_random_walk(instructions, wider, &mut rng);
            }
        }
    }
}
