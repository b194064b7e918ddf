//! The hidden layer's sums along the line being searched.
//!
//! A move only records what it changed. The sums catch up when a position is evaluated, which many never are.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::features::{self, View};
use super::layers::Block;
use super::motifs;
use super::network::Network;
use crate::board::Position;
use crate::cpu::{Cpu, dispatch};
use crate::eval::Value;
use crate::types::{ByColor, Color, Move, Piece, Square};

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
    network: &'a Network,
    plies: Vec<Ply>,
    /// One hidden layer after another, by ply.
    sums: ByColor<Vec<Block>>,
    /// The mover's sums in the position being evaluated, once its motifs are added.
    with_motifs: Vec<Block>,
}

impl<'a> Accumulators<'a> {
    /// Sums for one root position and the lines from it.
    pub fn new(network: &'a Network) -> Self {
        let with_motifs = vec![Block::zeroed(); network.width()];
        let mut accumulators = Self { network, plies: Vec::new(), sums: ByColor::default(), with_motifs };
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
        for color in Color::ALL {
            self.catch_up(position, ply, color);
        }
        let (mover, width) = (position.side_to_move(), self.network.width());
        let output = features::output(mover, position.king(mover), position.king(!mover));
        let mut active = motifs::Active::new();
        motifs::find(cpu, mover, position.us(), position.them(), &mut active);
        self.network.add_rows(&self.sums[mover][ply * width..][..width], &active, &mut self.with_motifs);
        self.network.judge(cpu, output, &self.with_motifs, &self.sums[!mover][ply * width..][..width])
    }

    #[cold]
    fn grow(&mut self) {
        self.plies.push(Ply::default());
        for sums in &mut self.sums.0 {
            sums.resize(self.plies.len() * self.network.width(), Block::zeroed());
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position, ply: usize, color: Color) {
        let view = View::new(color, position.king(color));
        let mut known = ply;
        while !self.plies[known].is_current[color] {
            if known == 0 || self.plies[known].change.is_some_and(|change| change.turns_view(color)) {
                return self.refresh(position, ply, color, view);
            }
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            self.update(next, color, view);
        }
    }

    #[inline(always)]
    fn update(&mut self, ply: usize, color: Color, view: View) {
        let (network, width) = (self.network, self.network.width());
        let (before, after) = self.sums[color][(ply - 1) * width..][..2 * width].split_at_mut(width);
        self.plies[ply].is_current[color] = true;
        let Some(Change { mv, color, piece, captured }) = self.plies[ply].change else {
            return after.copy_from_slice(before);
        };
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        let (left, arrived) = (view.input(color, piece, mv.from()), view.input(color, landed, mv.to()));
        let (left, arrived) = (network.row(left), network.row(arrived));
        for ((after, before), (&left, &arrived)) in after.iter_mut().zip(before).zip(left.iter().zip(arrived)) {
            *after = before.minus(left).plus(arrived);
        }
        if let Some(captured) = captured {
            for (sum, &weights) in after.iter_mut().zip(network.row(view.input(!color, captured, mv.to()))) {
                *sum = sum.minus(weights);
            }
        }
    }

    #[inline(always)]
    fn refresh(&mut self, position: &Position, ply: usize, color: Color, view: View) {
        let (network, width) = (self.network, self.network.width());
        let inputs: ArrayVec<_, { Square::SLOTS }> =
            position.pieces().map(|(color, piece, square)| view.input(color, piece, square) as u16).collect();
        network.add_rows(network.hidden_biases(), &inputs, &mut self.sums[color][ply * width..][..width]);
        self.plies[ply].is_current[color] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;

    #[test]
    fn updated_sums_give_the_same_value_as_fresh_ones_on_either_instruction_set() {
        let (network, mut rng) = (Network::embedded(), fastrand::Rng::with_seed(7));
        for _ in 0..60 {
            let (mut line, mut accumulators) = (vec![Position::default()], Accumulators::new(&network));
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
