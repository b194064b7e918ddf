//! The network in floating point: its output, its loss and the loss's gradient.

use arrayvec::ArrayVec;

use super::parameters::{BIAS_ROW, Parameters, SHARED, Stripe, Units, add, output_row, output_weights};
use super::sample::{MAX_PIECES, Sample};
use crate::eval::nnue::features::Perspective;
use crate::eval::nnue::layers::Block;
use crate::eval::nnue::weights::VALUE_PER_LOGIT;
use crate::eval::nnue::{features, tactics};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Position, PositionWithAttacks};

/// The samples that go through one stripe before the next stripe is fetched.
const GROUP: usize = 256;

/// A sample as the network sees it, mover first.
struct Inputs {
    /// The rows that each side's sums add up.
    rows: [ArrayVec<u16, { 1 + MAX_PIECES + tactics::MAX_ACTIVE }>; 2],
    output: usize,
}

impl Inputs {
    #[inline(always)]
    fn new(cpu: impl Cpu, sample: &Sample) -> Self {
        let mover = sample.side_to_move();
        let pieces: ArrayVec<_, MAX_PIECES> = sample.pieces().collect();
        let state = PositionWithAttacks::new(cpu, Position::from_parts(pieces.iter().copied(), mover, 0, 1));
        let mut rows = [ArrayVec::new(), ArrayVec::new()];
        for (rows, color) in rows.iter_mut().zip([mover, !mover]) {
            let view = Perspective::new(color, state.king(color));
            rows.push(BIAS_ROW as u16);
            rows.extend(pieces.iter().map(|&(color, piece, square)| view.input(color, piece, square) as u16));
        }
        tactics::find(cpu, &state, |input| rows[0].push(input as u16));
        Self { rows, output: features::output_bucket(mover, state.king(mover), state.king(!mover)) }
    }

    /// Returns a stripe's part of the logit, and leaves in `clipped` each side's activations before squaring.
    #[inline(always)]
    fn forward(&self, stripe: &Stripe, clipped: &mut [Units; 2]) -> f32 {
        let mut products = [0.0; Block::LEN];
        for (side, clipped) in clipped.iter_mut().enumerate() {
            let (mut sums, weights) = ([0.0; Block::LEN], output_weights(stripe, self.output, side));
            for &row in &self.rows[side] {
                add(&mut sums, &stripe[usize::from(row)]);
            }
            for unit in 0..Block::LEN {
                clipped[unit] = sums[unit].clamp(0.0, 1.0);
                products[unit] += clipped[unit] * clipped[unit] * weights[unit];
            }
        }
        // Folding first spares a long chain of additions that must each wait for the last.
        let mut folded = [0.0; 8];
        for products in products.as_chunks::<8>().0 {
            (0..8).for_each(|lane| folded[lane] += products[lane]);
        }
        folded.iter().sum()
    }

    /// Adds to `gradient` a stripe's slopes of a loss whose slope by the logit is `error`.
    #[inline(always)]
    fn backward(&self, stripe: &Stripe, clipped: &[Units; 2], error: f32, gradient: &mut Stripe) {
        for (side, clipped) in clipped.iter().enumerate() {
            let weights = output_weights(stripe, self.output, side);
            let (mut by_weight, mut by_sum) = ([0.0; Block::LEN], [0.0; Block::LEN]);
            for unit in 0..Block::LEN {
                by_weight[unit] = error * clipped[unit] * clipped[unit];
                by_sum[unit] = if clipped[unit] < 1.0 { 2.0 * error * clipped[unit] * weights[unit] } else { 0.0 };
            }
            add(&mut gradient[output_row(self.output, side)], &by_weight);
            add(&mut gradient[output_row(SHARED, side)], &by_weight);
            for &row in &self.rows[side] {
                add(&mut gradient[usize::from(row)], &by_sum);
            }
        }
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

/// The squared error of the expected points, summed over `samples`. The target is the search's score, blended with
/// `result_weight` of the game's result. The loss's gradient is added to `gradient`, if one is given.
pub fn loss(
    weights: &Parameters,
    samples: &[Sample],
    result_weight: f32,
    mut gradient: Option<&mut Parameters>,
) -> f64 {
    let mut clipped = vec![[[[0.0; Block::LEN]; 2]; GROUP]; weights.stripes().len()];
    let (mut group, mut loss) = (Vec::with_capacity(GROUP), 0.0);
    dispatch!(|cpu| for samples in samples.chunks(GROUP) {
        group.clear();
        for sample in samples {
            group.push(Inputs::new(cpu, sample));
        }

        let mut logits = [0.0; GROUP];
        for (stripe, clipped) in weights.stripes().iter().zip(&mut clipped) {
            for (index, inputs) in group.iter().enumerate() {
                logits[index] += inputs.forward(stripe, &mut clipped[index]);
            }
        }

        let mut errors = [0.0; GROUP];
        for (index, (inputs, sample)) in group.iter().zip(samples).enumerate() {
            let expected = sigmoid(logits[index] + weights.output_biases()[inputs.output]);
            let by_score = expected_points(sample.score().into());
            let miss = expected - (by_score + result_weight * (sample.result() - by_score));
            loss += f64::from(miss * miss);
            errors[index] = 2.0 * miss * expected * (1.0 - expected);
        }

        let Some(gradient) = &mut gradient else { continue };
        for (inputs, error) in group.iter().zip(errors) {
            gradient.output_biases_mut()[inputs.output] += error;
        }
        for ((stripe, clipped), gradient) in weights.stripes().iter().zip(&clipped).zip(gradient.stripes_mut()) {
            for (index, inputs) in group.iter().enumerate() {
                inputs.backward(stripe, &clipped[index], errors[index], gradient);
            }
        }
    });
    loss
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::Accumulators;
    use crate::platform::cpu::Portable;
    use crate::rules::Position;

    const FENS: [&str; 2] = ["3c1v/1k1o2/p1n1o1/1pO3/3P1o/1H1NK1/4P1/VC4 b", "1c4/6/2o1K1/1p4/1k2P1/6/3H2/5V w"];

    fn weights() -> Parameters {
        let (mut rng, mut weights) = (fastrand::Rng::with_seed(3), Parameters::zeros(64));
        // Whole 64ths and half of one in the bias keep every sum off the clipping points, where there is no slope.
        weights.values_mut().fill_with(|| f32::from(rng.i8(-14..=17)) / 64.0);
        weights.row_mut(BIAS_ROW).for_each(|bias| *bias += 0.5 / 64.0);
        weights
    }

    fn value(weights: &Parameters, position: &Position) -> f32 {
        let inputs = Inputs::new(Portable, &Sample::new(position, 0));
        let parts = weights.stripes().iter().map(|stripe| inputs.forward(stripe, &mut Default::default()));
        (parts.sum::<f32>() + weights.output_biases()[inputs.output]) * VALUE_PER_LOGIT as f32
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let samples = FENS.map(|fen| Sample::new(&fen.parse().unwrap(), -400));
        let (mut weights, mut gradient) = (weights(), Parameters::zeros(64));
        loss(&weights, &samples, 0.3, Some(&mut gradient));
        let (mut squared_miss, mut squared_slope) = (0.0, 0.0);
        for (index, &claimed) in
            gradient.values_mut().iter().enumerate().filter(|&(at, &slope)| at % 31 == 0 || slope != 0.0)
        {
            let weight = weights.values_mut()[index];
            let [above, below] = [1e-3, -1e-3].map(|step| {
                weights.values_mut()[index] = weight + step;
                loss(&weights, &samples, 0.3, None)
            });
            weights.values_mut()[index] = weight;
            let slope = (above - below) / 2e-3;
            squared_miss += (slope - f64::from(claimed)).powi(2);
            squared_slope += slope * slope;
        }
        assert!(squared_miss < 1e-5 * squared_slope, "{squared_miss} against {squared_slope}");
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        // In whole steps of the engine's integers, so that only the last division rounds.
        let (mut weights, one) = (weights(), f32::from(crate::eval::nnue::layers::HIDDEN_ONE));
        for row in 0..=BIAS_ROW {
            weights.row_mut(row).for_each(|weight| *weight = (*weight * one).round() / one);
        }
        let network = weights.quantize().unwrap();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let (exact, rounded) = (value(&weights, &position), Accumulators::new(&network).evaluate(&position, 0));
            assert!((exact - rounded as f32).abs() < 1.1, "{exact} against {rounded}");
        }
    }

    #[test]
    fn a_wider_heir_starts_with_the_same_scores() {
        let network = weights().quantize().unwrap();
        let mut heir = Parameters::random(160, &mut fastrand::Rng::with_seed(4));
        heir.inherit(&network);
        let heir = heir.quantize().unwrap();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let [old, new] = [&network, &heir].map(|network| Accumulators::new(network).evaluate(&position, 0));
            assert_eq!(old, new);
        }
    }
}
