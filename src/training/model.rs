//! The network in floating point: the forward pass, the loss, and the backward pass that finds its gradient.

use arrayvec::ArrayVec;

use super::parameters::{BIAS_ROW, Parameters, SHARED_OUTPUT, Stripe, Units, add, output_row, output_weights};
use super::sample::{MAX_PIECES, Sample};
use crate::eval::nnue::features::Perspective;
use crate::eval::nnue::layers::Block;
use crate::eval::nnue::weights::VALUE_PER_LOGIT;
use crate::eval::nnue::{features, tactics};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Position, PositionWithAttacks};

/// This many samples go through one stripe of the weights before the next stripe is brought into the cache.
const GROUP: usize = 256;
/// An accumulator adds up at most the biases, a row for each piece, and the tactical features.
const MAX_ROWS: usize = 1 + MAX_PIECES + tactics::MAX_ACTIVE;

/// A sample as the network sees it.
struct Inputs {
    /// The rows that each accumulator adds up, for the side to move and then for its opponent.
    rows: [ArrayVec<u16, MAX_ROWS>; 2],
    /// The output bucket.
    output: usize,
}

impl Inputs {
    #[inline(always)]
    fn new(cpu: impl Cpu, sample: &Sample) -> Self {
        let mover = sample.side_to_move();
        let pieces: ArrayVec<_, MAX_PIECES> = sample.pieces().collect();
        let position = PositionWithAttacks::new(cpu, Position::from_parts(pieces.iter().copied(), mover, 0, 1));
        let mut rows = [ArrayVec::new(), ArrayVec::new()];
        for (rows, side) in rows.iter_mut().zip([mover, !mover]) {
            let perspective = Perspective::new(side, position.king(side));
            rows.push(BIAS_ROW as u16);
            for &(color, piece, square) in &pieces {
                rows.push(perspective.input(color, piece, square) as u16);
            }
        }
        let [movers_rows, _] = &mut rows;
        tactics::find(cpu, &position, |input| movers_rows.push(input as u16));
        Self { rows, output: features::output_bucket(mover, position.king(mover), position.king(!mover)) }
    }

    /// The forward pass through one stripe. Returns the stripe's part of the logit, and leaves each side's activations
    /// in `clipped`, not yet squared.
    #[inline(always)]
    fn forward(&self, stripe: &Stripe, clipped: &mut [Units; 2]) -> f32 {
        let mut products = [0.0; Block::LEN];
        for (side, clipped) in clipped.iter_mut().enumerate() {
            let weights = output_weights(stripe, self.output, side);
            let mut sums = [0.0; Block::LEN];
            for &row in &self.rows[side] {
                add(&mut sums, &stripe[usize::from(row)]);
            }
            for unit in 0..Block::LEN {
                clipped[unit] = sums[unit].clamp(0.0, 1.0);
                products[unit] += clipped[unit] * clipped[unit] * weights[unit];
            }
        }
        // Adding in lanes first avoids one long chain of additions, in which each must wait for the one before.
        const LANES: usize = 8;
        let mut lane_sums = [0.0; LANES];
        let (chunks, _) = products.as_chunks::<LANES>();
        for chunk in chunks {
            for lane in 0..LANES {
                lane_sums[lane] += chunk[lane];
            }
        }
        lane_sums.iter().sum()
    }

    /// The backward pass through one stripe, which adds to `gradient`. `error` is the loss's derivative by the logit.
    #[inline(always)]
    fn backward(&self, stripe: &Stripe, clipped: &[Units; 2], error: f32, gradient: &mut Stripe) {
        for (side, clipped) in clipped.iter().enumerate() {
            let weights = output_weights(stripe, self.output, side);
            // The loss's derivatives by each output weight, and by each sum of the accumulator.
            let mut by_weight = [0.0; Block::LEN];
            let mut by_sum = [0.0; Block::LEN];
            for unit in 0..Block::LEN {
                by_weight[unit] = error * clipped[unit] * clipped[unit];
                by_sum[unit] = if clipped[unit] < 1.0 { 2.0 * error * clipped[unit] * weights[unit] } else { 0.0 };
            }
            add(&mut gradient[output_row(self.output, side)], &by_weight);
            add(&mut gradient[output_row(SHARED_OUTPUT, side)], &by_weight);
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

/// The squared error of the expected points, summed over `samples`.
///
/// The target is the search's score, blended with `result_weight` of the game's result. The loss's gradient is added
/// to `gradient`, if one is given.
pub fn loss(
    weights: &Parameters,
    samples: &[Sample],
    result_weight: f32,
    mut gradient: Option<&mut Parameters>,
) -> f64 {
    // The backward pass needs the activations of each stripe, sample and side.
    let mut clipped = vec![[[Units::default(); 2]; GROUP]; weights.stripes().len()];
    let mut group = Vec::with_capacity(GROUP);
    let mut loss = 0.0;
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
            let target = by_score + result_weight * (sample.result() - by_score);
            let miss = expected - target;
            loss += f64::from(miss * miss);
            errors[index] = 2.0 * miss * expected * (1.0 - expected);
        }

        let Some(gradient) = &mut gradient else { continue };
        for (inputs, error) in group.iter().zip(errors) {
            gradient.output_biases_mut()[inputs.output] += error;
        }
        for (at, stripe) in weights.stripes().iter().enumerate() {
            let stripe_gradient = &mut gradient.stripes_mut()[at];
            for (index, inputs) in group.iter().enumerate() {
                inputs.backward(stripe, &clipped[at][index], errors[index], stripe_gradient);
            }
        }
    });
    loss
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    const FENS: [&str; 2] = ["3c1v/1k1o2/p1n1o1/1pO3/3P1o/1H1NK1/4P1/VC4 b", "1c4/6/2o1K1/1p4/1k2P1/6/3H2/5V w"];

    fn weights() -> Parameters {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut weights = Parameters::zeros(64);
        // The slope is undefined where a sum is exactly 0 or 1. Weights in whole 64ths, with half a 64th added to each
        // bias, keep every sum away from those points.
        weights.values_mut().fill_with(|| f32::from(rng.i8(-14..=17)) / 64.0);
        for bias in weights.row_mut(BIAS_ROW) {
            *bias += 0.5 / 64.0;
        }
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
        let mut weights = weights();
        let mut gradient = Parameters::zeros(64);
        loss(&weights, &samples, 0.3, Some(&mut gradient));
        let mut squared_miss = 0.0;
        let mut squared_slope = 0.0;
        for (index, &claimed) in gradient.values().iter().enumerate() {
            // Most weights have no slope, and checking a few of those is enough.
            if claimed == 0.0 && index % 31 != 0 {
                continue;
            }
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
        // The weights are rounded as the engine's are, so that only its last division makes a difference.
        let mut weights = weights();
        let one = f32::from(crate::eval::nnue::layers::HIDDEN_ONE);
        for row in 0..=BIAS_ROW {
            for weight in weights.row_mut(row) {
                *weight = (*weight * one).round() / one;
            }
        }
        let network = weights.quantize().unwrap();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let exact = value(&weights, &position);
            let rounded = network.value(&position);
            assert!((exact - rounded as f32).abs() < 1.1, "{exact} against {rounded}");
        }
    }

    #[test]
    fn a_widened_network_starts_with_the_same_scores() {
        let network = weights().quantize().unwrap();
        let mut wider = Parameters::random(160, &mut fastrand::Rng::with_seed(4));
        wider.inherit(&network);
        let wider = wider.quantize().unwrap();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let [old, new] = [&network, &wider].map(|network| network.value(&position));
            assert_eq!(old, new);
        }
    }
}
