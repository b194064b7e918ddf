//! The hidden layer's sums along the line being searched.
//!
//! A move only records what it changed. The sums catch up when a position is evaluated, which many never are.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::features::{self, View};
use super::layers::{Block, USUAL_WIDTH, for_each_block};
use super::network::{MAX_HIDDEN, Network};
use super::tactics;
use super::weights::Weights;
use crate::eval::{Value, wdl};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Color, Move, Piece, Position, PositionWithAttacks, Score};

/// What a move that captures nothing takes away.
static NO_ROW: [Block; MAX_HIDDEN / Block::LEN] = [Block([0; Block::LEN]); MAX_HIDDEN / Block::LEN];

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
    /// What led here: nothing at the root or after a pass.
    change: Option<Change>,
    /// Each side's view when its sums were made, if they are current.
    views: Option<[View; 2]>,
}

/// Both sides' sums at each ply of a line.
pub struct Accumulators<'a> {
    weights: Weights<'a>,
    plies: Vec<Ply>,
    /// White's hidden layer and then Red's, by ply.
    sums: Vec<Block>,
    /// Room to add up a hidden layer of an unusual width.
    scratch: Vec<Block>,
}

impl<'a> Accumulators<'a> {
    /// Sums for one root position and the lines from it.
    pub fn new(network: &'a Network) -> Self {
        Self::with_weights(network.weights())
    }

    fn with_weights(weights: Weights<'a>) -> Self {
        let scratch = vec![Block::zeroed(); weights.width];
        let mut accumulators = Self { weights, plies: Vec::new(), sums: Vec::new(), scratch };
        accumulators.grow();
        accumulators
    }

    /// Records that `mv`, or a pass, is played in `position` at `ply`.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, position: &Position, mv: Option<Move>) {
        if ply + 1 == self.plies.len() {
            self.grow();
        }
        let color = position.side_to_move();
        let change = mv.map(|mv| Change { mv, color, piece: position.mover(mv), captured: position.piece_on(mv.to()) });
        self.plies[ply + 1] = Ply { change, views: None };
    }

    /// The value for the side to move in `position`, which is where the recorded line stands at `ply`.
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> Value {
        dispatch!(|cpu| self.evaluate_on(cpu, &PositionWithAttacks::new(cpu, position.clone()), ply))
    }

    #[inline(always)]
    pub(crate) fn evaluate_on(&mut self, cpu: impl Cpu, state: &PositionWithAttacks, ply: usize) -> Value {
        if self.weights.width == USUAL_WIDTH {
            return cpu.run(
                #[inline(always)]
                || self.evaluate_in(cpu, state, ply, &mut [Block::zeroed(); USUAL_WIDTH]),
            );
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let value = cpu.run(
            #[inline(always)]
            || self.evaluate_in(cpu, state, ply, &mut scratch),
        );
        self.scratch = scratch;
        value
    }

    #[inline(always)]
    fn evaluate_in(&mut self, cpu: impl Cpu, state: &PositionWithAttacks, ply: usize, scratch: &mut [Block]) -> Value {
        let (mover, width) = (state.side_to_move(), scratch.len());
        let weights = self.weights.with_width(width);
        self.catch_up(weights, state, ply, scratch);

        let sums = &self.sums[2 * ply * width..][..2 * width];
        scratch.copy_from_slice(&sums[mover as usize * width..][..width]);
        tactics::find(
            cpu,
            state,
            #[inline(always)]
            |input| weights.add_row(input, scratch),
        );
        let output = features::output(mover, state.king(mover), state.king(!mover));
        weights.output(cpu, output, scratch, &sums[!mover as usize * width..][..width])
    }

    #[cold]
    fn grow(&mut self) {
        self.plies.resize(self.plies.len() + 8, Ply::default());
        self.sums.resize(self.plies.len() * 2 * self.weights.width, Block::zeroed());
    }

    #[inline(always)]
    fn catch_up(&mut self, weights: Weights, position: &Position, ply: usize, scratch: &mut [Block]) {
        let mut known = ply;
        while self.plies[known].views.is_none() && known > 0 {
            known -= 1;
        }
        let old_views = self.plies[known].views;
        if let Some(views) = old_views {
            for next in known + 1..ply + 1 {
                self.update(weights, next, views);
            }
        }
        // A king that has changed halves changes all its side's inputs.
        let views = [
            View::new(Color::White, position.king(Color::White)),
            View::new(Color::Black, position.king(Color::Black)),
        ];
        if old_views != Some(views) {
            for (side, view) in views.into_iter().enumerate() {
                if old_views.is_none_or(|old| old[side] != view) {
                    self.refresh(weights, position, 2 * ply + side, view, scratch);
                }
            }
        }
        self.plies[ply].views = Some(views);
    }

    #[inline(always)]
    fn update(&mut self, weights: Weights, ply: usize, views: [View; 2]) {
        let width = weights.width;
        let (before, after) = self.sums[2 * (ply - 1) * width..][..4 * width].split_at_mut(2 * width);
        self.plies[ply].views = Some(views);
        let Some(Change { mv, color, piece, captured }) = self.plies[ply].change else {
            return after.copy_from_slice(before);
        };
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        for (side, view) in views.into_iter().enumerate() {
            let (before, after) = (&before[side * width..][..width], &mut after[side * width..][..width]);
            let left = weights.row(view.input(color, piece, mv.from()));
            let arrived = weights.row(view.input(color, landed, mv.to()));
            let victim = weights.row(view.input(!color, captured.unwrap_or(Piece::Pawn), mv.to()));
            let taken = &select_unpredictable(captured.is_some(), victim, &NO_ROW[..width])[..width];
            for_each_block!(at in 0..width => after[at] = before[at].minus(left[at]).plus(arrived[at]).minus(taken[at]));
        }
    }

    #[inline(always)]
    fn refresh(&mut self, weights: Weights, position: &Position, layer: usize, view: View, sums: &mut [Block]) {
        sums.copy_from_slice(weights.hidden_biases());
        for (color, piece, square) in position.iter() {
            weights.add_row(view.input(color, piece, square), sums);
        }
        self.sums[layer * weights.width..][..weights.width].copy_from_slice(sums);
    }
}

impl Network {
    /// What `position` is worth to the side to move, without looking ahead: it sees no threat and no ending.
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

    #[test]
    fn updated_sums_give_the_same_value_as_fresh_ones_at_any_width_on_any_instruction_set() {
        let (network, mut rng) = (Network::embedded(), fastrand::Rng::with_seed(7));
        let usual = network.weights();
        assert_eq!(usual.width, USUAL_WIDTH);
        let rows = usual.blocks.chunks_exact(USUAL_WIDTH);
        let biases = rows.remainder().iter().copied();
        let padded: Vec<_> = rows.flat_map(|row| [&[Block::zeroed()], row].concat()).chain(biases).collect();
        let wider = Weights { blocks: &padded, width: USUAL_WIDTH + 1 };
        let cases = Instructions::available().flat_map(|set| [(set, usual), (set, wider)].repeat(15));
        for (instructions, weights) in cases {
            let (mut line, mut accumulators) = (vec![Position::default()], Accumulators::with_weights(weights));
            for _ in 0..200 {
                line.truncate(line.len().saturating_sub(if rng.u8(..8) == 0 { 3 } else { 0 }).max(1));
                let (ply, mut position) = (line.len() - 1, line[line.len() - 1].clone());
                if rng.u8(..3) == 0 {
                    let fresh_and_portable = Accumulators::new(&network).evaluate_on(
                        Portable,
                        &PositionWithAttacks::new(Portable, position.clone()),
                        0,
                    );
                    let state = PositionWithAttacks::new(Portable, position.clone());
                    let updated = dispatch!(instructions, |cpu| accumulators.evaluate_on(cpu, &state, ply));
                    assert_eq!(updated, fresh_and_portable, "{position}");
                }
                let Some(&mv) = rng.choice(position.legal_moves().iter()) else { break };
                let mv = (position.in_check() || rng.u8(..16) != 0).then_some(mv);
                accumulators.descend(ply, &position, mv);
                match mv {
                    Some(mv) => position.play_unchecked(mv),
                    None => position.pass(),
                }
                line.push(position);
            }
        }
    }
}
