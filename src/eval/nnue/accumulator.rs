//! The hidden layer's sums along the line being searched.
//!
//! A move only records what it changed. The sums catch up when a position is evaluated, which many never are.

use bytemuck::Zeroable;

use super::features::{self, View};
use super::layers::{Block, USUAL_WIDTH, for_each_block};
use super::network::Network;
use super::tactics;
use super::weights::Weights;
use crate::eval::{Value, wdl};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{ByColor, Color, Move, Piece, Position, Score};

/// A move, with the pieces that it involves.
#[derive(Clone, Copy)]
struct Change {
    mv: Move,
    color: Color,
    piece: Piece,
    captured: Option<Piece>,
}

impl Change {
    /// Whether the move takes `color`'s king to the other half of the board, which changes all its inputs.
    #[inline(always)]
    fn turns_view(self, color: Color) -> bool {
        (self.color, self.piece) == (color, Piece::King)
            && View::new(color, self.mv.from()) != View::new(color, self.mv.to())
    }
}

#[derive(Clone, Copy, Default)]
struct Ply {
    /// What led here: nothing at the root or after a pass.
    change: Option<Change>,
    is_current: ByColor<bool>,
}

/// Both sides' sums at each ply of a line.
pub struct Accumulators<'a> {
    weights: Weights<'a>,
    plies: Vec<Ply>,
    /// One hidden layer after another, by ply.
    sums: ByColor<Vec<Block>>,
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
        let mut accumulators = Self { weights, plies: Vec::new(), sums: ByColor::default(), scratch };
        accumulators.grow();
        accumulators
    }

    /// Records that `mv`, or a pass, is played in `position` at `ply`.
    #[inline]
    pub fn descend(&mut self, ply: usize, position: &Position, mv: Option<Move>) {
        if ply + 1 == self.plies.len() {
            self.grow();
        }
        let color = position.side_to_move();
        let change = mv.map(|mv| Change { mv, color, piece: position.mover(mv), captured: position.piece_on(mv.to()) });
        self.plies[ply + 1] = Ply { change, is_current: ByColor::default() };
    }

    /// The value for the side to move in `position`, which is where the recorded line stands at `ply`.
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> Value {
        dispatch!(|cpu| self.evaluate_on(cpu, position, ply))
    }

    #[inline(always)]
    fn evaluate_on(&mut self, cpu: impl Cpu, position: &Position, ply: usize) -> Value {
        if self.weights.width == USUAL_WIDTH {
            return self.evaluate_in(cpu, position, ply, &mut [Block::zeroed(); USUAL_WIDTH]);
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let value = self.evaluate_in(cpu, position, ply, &mut scratch);
        self.scratch = scratch;
        value
    }

    #[inline(always)]
    fn evaluate_in(&mut self, cpu: impl Cpu, position: &Position, ply: usize, scratch: &mut [Block]) -> Value {
        let (mover, width) = (position.side_to_move(), scratch.len());
        // The same weights, but with a width that the compiler knows wherever it knows the length of `scratch`.
        let weights = Weights { width, ..self.weights };
        for color in Color::ALL {
            self.catch_up(weights, position, ply, color);
        }
        scratch.copy_from_slice(&self.sums[mover][ply * width..][..width]);
        tactics::find(
            cpu,
            mover,
            position.us(),
            position.them(),
            #[inline(always)]
            |input| weights.add_row(input, scratch),
        );
        let output = features::output(mover, position.king(mover), position.king(!mover));
        weights.output(cpu, output, scratch, &self.sums[!mover][ply * width..][..width])
    }

    #[cold]
    fn grow(&mut self) {
        self.plies.push(Ply::default());
        for sums in &mut self.sums.0 {
            sums.resize(self.plies.len() * self.weights.width, Block::zeroed());
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, weights: Weights, position: &Position, ply: usize, color: Color) {
        let view = View::new(color, position.king(color));
        let mut known = ply;
        while !self.plies[known].is_current[color] {
            if known == 0 || self.plies[known].change.is_some_and(|change| change.turns_view(color)) {
                return self.refresh(weights, position, ply, color, view);
            }
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            self.update(weights, next, color, view);
        }
    }

    #[inline(always)]
    fn update(&mut self, weights: Weights, ply: usize, color: Color, view: View) {
        let width = weights.width;
        let (before, after) = self.sums[color][(ply - 1) * width..][..2 * width].split_at_mut(width);
        self.plies[ply].is_current[color] = true;
        let Some(Change { mv, color, piece, captured }) = self.plies[ply].change else {
            return after.copy_from_slice(before);
        };
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        let (left, arrived) = (view.input(color, piece, mv.from()), view.input(color, landed, mv.to()));
        let (left, arrived) = (weights.row(left), weights.row(arrived));
        for_each_block!(at in 0..width => after[at] = before[at].minus(left[at]).plus(arrived[at]));
        if let Some(captured) = captured {
            let taken = weights.row(view.input(!color, captured, mv.to()));
            for_each_block!(at in 0..width => after[at] = after[at].minus(taken[at]));
        }
    }

    #[inline(always)]
    fn refresh(&mut self, weights: Weights, position: &Position, ply: usize, color: Color, view: View) {
        let sums = &mut self.sums[color][ply * weights.width..][..weights.width];
        sums.copy_from_slice(weights.hidden_biases());
        for (color, piece, square) in position.iter() {
            weights.add_row(view.input(color, piece, square), sums);
        }
        self.plies[ply].is_current[color] = true;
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
    use crate::platform::cpu::Portable;

    #[test]
    fn updated_sums_give_the_same_value_as_fresh_ones_at_any_width_on_either_instruction_set() {
        let (network, mut rng) = (Network::embedded(), fastrand::Rng::with_seed(7));
        let usual = network.weights();
        assert_eq!(usual.width, USUAL_WIDTH);
        let padded: Vec<_> =
            usual.blocks.chunks(USUAL_WIDTH).flat_map(|row| [&[Block::zeroed()], row].concat()).collect();
        let wider = Weights { blocks: &padded, width: USUAL_WIDTH + 1 };
        for weights in [usual, wider].repeat(60) {
            let (mut line, mut accumulators) = (vec![Position::default()], Accumulators::with_weights(weights));
            for _ in 0..200 {
                line.truncate(line.len().saturating_sub(if rng.u8(..8) == 0 { 3 } else { 0 }).max(1));
                let (ply, mut position) = (line.len() - 1, line[line.len() - 1].clone());
                if rng.u8(..3) == 0 {
                    let fresh_and_portable = Accumulators::new(&network).evaluate_on(Portable, &position, 0);
                    assert_eq!(accumulators.evaluate(&position, ply), fresh_and_portable, "{position}");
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
