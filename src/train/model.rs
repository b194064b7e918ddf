//! The network in floating point: its output, its gradient, and its rounding to the engine's integers.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::sample::{MAX_PIECES, Sample};
use crate::cpu::dispatch;
use crate::eval::nnue::features::{self, INPUTS, OUTPUTS, View};
use crate::eval::nnue::layers::{Block, HIDDEN_ONE, OUTPUT_ONE};
use crate::eval::nnue::network::{Network, NetworkError, VALUE_PER_LOGIT};
use crate::types::{ByColor, Piece, Square};

/// The largest weight that the engine's integers hold.
pub const MAX_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;

/// The rows of the hidden layer's width that precede each part of the parameters.
const HIDDEN_BIAS_ROW: usize = INPUTS;
const OUTPUT_ROWS: usize = HIDDEN_BIAS_ROW + 1;
/// An extra output that is added to all the others, so that the rare ones learn from every position.
const SHARED: usize = OUTPUTS;
const ROWS: usize = OUTPUT_ROWS + 2 * (OUTPUTS + 1);

/// One number for each parameter: the weights themselves, their gradient, or the optimiser's memory of it.
#[derive(Clone, PartialEq)]
pub struct Parameters {
    hidden: usize,
    pub values: Vec<f32>,
}

/// A sample as the network sees it, mover first.
struct Inputs {
    active: [ArrayVec<usize, MAX_PIECES>; 2],
    output: usize,
}

impl Inputs {
    #[inline(always)]
    fn new(sample: &Sample) -> Self {
        let pieces: ArrayVec<_, MAX_PIECES> = sample.pieces().collect();
        let mut kings = ByColor([Square::from_index(0); 2]);
        pieces
            .iter()
            .filter(|(_, piece, _)| *piece == Piece::King)
            .for_each(|&(color, _, square)| kings[color] = square);
        let mover = sample.side_to_move();
        let active = [mover, !mover].map(|color| {
            let view = View::new(color, kings[color]);
            pieces.iter().map(|&(color, piece, square)| view.input(color, piece, square)).collect()
        });
        Self { active, output: features::output(mover, kings[mover], kings[!mover]) }
    }
}

/// The working memory of one sample's way through the network and back.
struct Pass {
    /// Each side's hidden sums, after clipping.
    clipped: [Vec<f32>; 2],
    scratch: Vec<f32>,
}

impl Pass {
    fn new(hidden: usize) -> Self {
        Self { clipped: [vec![0.0; hidden], vec![0.0; hidden]], scratch: vec![0.0; hidden] }
    }
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The points, from 0 to 1, that a score predicts.
pub fn expected_points(score: f32) -> f32 {
    sigmoid(score / VALUE_PER_LOGIT as f32)
}

/// The inverse of [`expected_points`].
pub fn score_expecting(points: f32) -> f32 {
    (points / (1.0 - points)).ln() * VALUE_PER_LOGIT as f32
}

impl Parameters {
    pub fn zeros(hidden: usize) -> Self {
        Self { hidden, values: vec![0.0; ROWS * hidden + OUTPUTS] }
    }

    pub fn random(hidden: usize, rng: &mut fastrand::Rng) -> Self {
        let mut weights = Self::zeros(hidden);
        let mut fill = |rows: Range<usize>, middle: f32, spread: f32| {
            let values = &mut weights.values[rows.start * hidden..rows.end * hidden];
            values.fill_with(|| middle + spread * (2.0 * rng.f32() - 1.0));
        };
        fill(0..INPUTS, 0.0, 0.05);
        // A unit that starts below zero has no gradient.
        fill(HIDDEN_BIAS_ROW..OUTPUT_ROWS, 0.2, 0.1);
        fill(OUTPUT_ROWS + 2 * SHARED..ROWS, 0.0, 0.2);
        weights
    }

    pub fn hidden(&self) -> usize {
        self.hidden
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.hidden..][..self.hidden]
    }

    #[inline(always)]
    fn add_to_row(&mut self, row: usize, amounts: &[f32]) {
        add(&mut self.values[row * self.hidden..][..self.hidden], amounts);
    }

    #[inline(always)]
    fn output_weights(&self, output: usize, side: usize) -> impl Iterator<Item = f32> {
        let (own, shared) = (self.row(OUTPUT_ROWS + 2 * output + side), self.row(OUTPUT_ROWS + 2 * SHARED + side));
        own.iter().zip(shared).map(|(own, shared)| own + shared)
    }

    /// Returns the logit, and leaves in `pass` what the gradient needs.
    #[inline(always)]
    fn forward(&self, inputs: &Inputs, pass: &mut Pass) -> f32 {
        pass.scratch.fill(0.0);
        for (side, sums) in pass.clipped.iter_mut().enumerate() {
            sums.copy_from_slice(self.row(HIDDEN_BIAS_ROW));
            for &input in &inputs.active[side] {
                add(sums, self.row(input));
            }
            for ((sum, product), weight) in
                sums.iter_mut().zip(&mut pass.scratch).zip(self.output_weights(inputs.output, side))
            {
                *sum = sum.clamp(0.0, 1.0);
                *product += *sum * *sum * weight;
            }
        }
        // Folding the products first spares a long chain of additions that must each wait for the last.
        let (first, rest) = pass.scratch.split_at_mut(Block::LEN);
        rest.chunks(Block::LEN).for_each(|products| add(first, products));
        first.iter().sum::<f32>() + self.values[ROWS * self.hidden + inputs.output]
    }

    /// Adds to `gradient` the slope of a loss whose slope by the logit is `error`.
    #[inline(always)]
    fn backward(&self, inputs: &Inputs, pass: &mut Pass, error: f32, gradient: &mut Self) {
        gradient.values[ROWS * self.hidden + inputs.output] += error;
        let slopes = &mut pass.scratch;
        for (side, clipped) in pass.clipped.iter().enumerate() {
            for (slope, &sum) in slopes.iter_mut().zip(clipped) {
                *slope = error * sum * sum;
            }
            gradient.add_to_row(OUTPUT_ROWS + 2 * inputs.output + side, slopes);
            gradient.add_to_row(OUTPUT_ROWS + 2 * SHARED + side, slopes);

            for ((slope, &sum), weight) in slopes.iter_mut().zip(clipped).zip(self.output_weights(inputs.output, side))
            {
                *slope = if sum < 1.0 { 2.0 * error * sum * weight } else { 0.0 };
            }
            gradient.add_to_row(HIDDEN_BIAS_ROW, slopes);
            for &input in &inputs.active[side] {
                gradient.add_to_row(input, slopes);
            }
        }
    }

    /// The squared error of the expected points, summed over `samples`. The target is the search's score, blended
    /// with `result_weight` of the game's result. The loss's gradient is added to `gradient`, if one is given.
    pub fn loss(&self, samples: &[Sample], result_weight: f32, mut gradient: Option<&mut Self>) -> f64 {
        let mut pass = Pass::new(self.hidden);
        let mut loss = 0.0;
        dispatch!(|_cpu| for sample in samples {
            let inputs = Inputs::new(sample);
            let expected = sigmoid(self.forward(&inputs, &mut pass));
            let by_score = expected_points(sample.score().into());
            let miss = expected - (by_score + result_weight * (sample.result() - by_score));
            loss += f64::from(miss * miss);
            if let Some(gradient) = &mut gradient {
                self.backward(&inputs, &mut pass, 2.0 * miss * expected * (1.0 - expected), gradient);
            }
        });
        loss
    }

    /// Rounds the weights to the engine's integers.
    pub fn quantize(&self) -> Result<Network, NetworkError> {
        let (hidden_one, output_one) = (f32::from(HIDDEN_ONE), f32::from(OUTPUT_ONE));
        let hidden_layer = self.values[..OUTPUT_ROWS * self.hidden].iter();
        let mut weights: Vec<i16> = hidden_layer.map(|weight| (weight * hidden_one).round() as i16).collect();
        for (output, side) in (0..OUTPUTS).flat_map(|output| [(output, 0), (output, 1)]) {
            let row = self.output_weights(output, side);
            weights.extend(row.map(|weight| (weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * output_one).round() as i16));
        }
        let biases = &self.values[ROWS * self.hidden..];
        let biases = std::array::from_fn(|output| (biases[output] * hidden_one * output_one).round() as i32);
        Network::from_weights(self.hidden, &weights, biases)
    }
}

#[inline(always)]
fn add(sums: &mut [f32], amounts: &[f32]) {
    for (sum, amount) in sums.iter_mut().zip(amounts) {
        *sum += amount;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::eval::nnue::Accumulators;

    const FENS: [&str; 2] = ["3c1v/1k1o2/p1n1o1/1pO3/3P1o/1H1NK1/4P1/VC4 b", "1c4/6/2o1K1/1p4/1k2P1/6/3H2/5V w"];

    fn weights() -> Parameters {
        let (mut rng, mut weights) = (fastrand::Rng::with_seed(3), Parameters::zeros(64));
        // Whole 64ths and half of one in the bias keep every sum off the clipping points, where there is no slope.
        weights.values.fill_with(|| f32::from(rng.i8(-14..=17)) / 64.0);
        weights.add_to_row(HIDDEN_BIAS_ROW, &[0.5 / 64.0; 64]);
        weights
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let samples = FENS.map(|fen| Sample::new(&fen.parse().unwrap(), -400));
        let (mut weights, mut gradient) = (weights(), Parameters::zeros(64));
        weights.loss(&samples, 0.3, Some(&mut gradient));
        let (mut squared_miss, mut squared_slope) = (0.0, 0.0);
        for index in (0..weights.values.len()).filter(|&index| index % 7 == 0 || gradient.values[index] != 0.0) {
            let weight = weights.values[index];
            let [above, below] = [1e-3, -1e-3].map(|step| {
                weights.values[index] = weight + step;
                weights.loss(&samples, 0.3, None)
            });
            weights.values[index] = weight;
            let slope = (above - below) / 2e-3;
            squared_miss += (slope - f64::from(gradient.values[index])).powi(2);
            squared_slope += slope * slope;
        }
        assert!(squared_miss < 1e-5 * squared_slope, "{squared_miss} against {squared_slope}");
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        let weights = weights();
        let network = weights.quantize().unwrap();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let exact =
                weights.forward(&Inputs::new(&Sample::new(&position, 0)), &mut Pass::new(64)) * VALUE_PER_LOGIT as f32;
            let rounded = Accumulators::new(&network).evaluate(&position, 0) as f32;
            assert!((exact - rounded).abs() < 12.0, "{exact} against {rounded}");
        }
    }
}
