//! The network in floating point: its output, its gradient, and its rounding to the engine's integers.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::sample::{MAX_PIECES, Sample};
use crate::cpu::dispatch;
use crate::eval::nnue::features::{self, INPUTS, OUTPUTS, View};
use crate::eval::nnue::network::{Block, HIDDEN_ONE, Network, NetworkError, OUTPUT_ONE, VALUE_PER_LOGIT};
use crate::types::{ByColor, Piece, Square};

/// As many floats as stay in registers while rows are summed.
type Lanes = [f32; Block::LEN];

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

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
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
    fn lanes(&self, row: usize, block: usize) -> &Lanes {
        &self.values.as_chunks().0[row * (self.hidden / Block::LEN) + block]
    }

    #[inline(always)]
    fn add(&mut self, row: usize, block: usize, amounts: &Lanes) {
        let lanes = &mut self.values.as_chunks_mut().0[row * (self.hidden / Block::LEN) + block];
        *lanes = sum(lanes, amounts);
    }

    #[inline(always)]
    fn output_weights(&self, output: usize, side: usize, block: usize) -> Lanes {
        sum(self.lanes(OUTPUT_ROWS + 2 * output + side, block), self.lanes(OUTPUT_ROWS + 2 * SHARED + side, block))
    }

    /// Returns the logit, and leaves both sides' clipped hidden sums in `clipped`.
    #[inline(always)]
    fn forward(&self, inputs: &Inputs, clipped: &mut [Vec<Lanes>; 2]) -> f32 {
        let mut total = [0.0; Block::LEN];
        for (side, clipped) in clipped.iter_mut().enumerate() {
            for (block, clipped) in clipped.iter_mut().enumerate() {
                let mut sums = *self.lanes(HIDDEN_BIAS_ROW, block);
                for &input in &inputs.active[side] {
                    sums = sum(&sums, self.lanes(input, block));
                }
                let weights = self.output_weights(inputs.output, side, block);
                for lane in 0..Block::LEN {
                    clipped[lane] = sums[lane].clamp(0.0, 1.0);
                    total[lane] += clipped[lane] * clipped[lane] * weights[lane];
                }
            }
        }
        total.iter().sum::<f32>() + self.values[ROWS * self.hidden + inputs.output]
    }

    /// Adds to `gradient` the slope of a loss whose slope by the logit is `error`.
    #[inline(always)]
    fn backward(&self, inputs: &Inputs, clipped: &[Vec<Lanes>; 2], error: f32, gradient: &mut Self) {
        gradient.values[ROWS * self.hidden + inputs.output] += error;
        for (side, clipped) in clipped.iter().enumerate() {
            for (block, clipped) in clipped.iter().enumerate() {
                let weights = self.output_weights(inputs.output, side, block);
                let (mut by_weight, mut by_sum) = ([0.0; Block::LEN], [0.0; Block::LEN]);
                for lane in 0..Block::LEN {
                    by_weight[lane] = error * clipped[lane] * clipped[lane];
                    by_sum[lane] = if clipped[lane] < 1.0 { 2.0 * error * clipped[lane] * weights[lane] } else { 0.0 };
                }
                gradient.add(OUTPUT_ROWS + 2 * inputs.output + side, block, &by_weight);
                gradient.add(OUTPUT_ROWS + 2 * SHARED + side, block, &by_weight);
                gradient.add(HIDDEN_BIAS_ROW, block, &by_sum);
                for &input in &inputs.active[side] {
                    gradient.add(input, block, &by_sum);
                }
            }
        }
    }

    /// The squared error of the expected points, summed over `samples`. The target is the search's score, blended
    /// with `result_weight` of the game's result. The loss's gradient is added to `gradient`, if one is given.
    pub fn loss(&self, samples: &[Sample], result_weight: f32, mut gradient: Option<&mut Self>) -> f64 {
        let mut clipped = [(); 2].map(|()| vec![[0.0; Block::LEN]; self.hidden / Block::LEN]);
        let mut loss = 0.0;
        dispatch!(|_cpu| for sample in samples {
            let inputs = Inputs::new(sample);
            let expected = sigmoid(self.forward(&inputs, &mut clipped));
            let by_score = sigmoid(f32::from(sample.score()) / VALUE_PER_LOGIT as f32);
            let miss = expected - (by_score + result_weight * (sample.result() - by_score));
            loss += f64::from(miss * miss);
            if let Some(gradient) = &mut gradient {
                self.backward(&inputs, &clipped, 2.0 * miss * expected * (1.0 - expected), gradient);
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
            let row = (0..self.hidden / Block::LEN).flat_map(|block| self.output_weights(output, side, block));
            weights.extend(row.map(|weight| (weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * output_one).round() as i16));
        }
        let biases = &self.values[ROWS * self.hidden..];
        let biases = std::array::from_fn(|output| (biases[output] * hidden_one * output_one).round() as i32);
        Network::from_weights(self.hidden, &weights, biases)
    }
}

#[inline(always)]
fn sum(first: &Lanes, second: &Lanes) -> Lanes {
    let mut sum = *first;
    for lane in 0..Block::LEN {
        sum[lane] += second[lane];
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::eval::nnue::Accumulators;

    const FENS: [&str; 2] = ["3c1v/1k1o2/p1n1o1/1pO3/3P1o/1H1NK1/4P1/VC4 b", "1c4/6/2o1K1/1p4/1k2P1/6/3H2/5V w"];

    fn weights() -> Parameters {
        let (mut rng, mut weights) = (fastrand::Rng::with_seed(3), Parameters::zeros(64));
        weights.values.fill_with(|| 0.5 * (rng.f32() - 0.45));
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
        assert!(squared_miss < 1e-3 * squared_slope, "{squared_miss} against {squared_slope}");
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        let weights = weights();
        let network = weights.quantize().unwrap();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let mut clipped = [(); 2].map(|()| vec![[0.0; Block::LEN]; 2]);
            let exact =
                weights.forward(&Inputs::new(&Sample::new(&position, 0)), &mut clipped) * VALUE_PER_LOGIT as f32;
            let rounded = Accumulators::new(&network).evaluate(&position, 0) as f32;
            assert!((exact - rounded).abs() < 12.0, "{exact} against {rounded}");
        }
    }
}
