//! The network as the trainer computes it, and its loss.

use rayon::prelude::*;

use super::batch::Batch;
use super::parameters::Parameters;
use super::points::{expected_points, sigmoid};
use super::sample::Sample;
use super::slice_pass::SlicePass;
use super::units::SLICE_UNITS;
use crate::platform::cpu::dispatch;

/// How far the network is from the targets of a batch.
pub struct Loss {
    /// The squared error of the expected points, summed over the samples.
    pub total: f64,
    /// Its derivative with respect to each sample's logit.
    pub logit_gradients: Vec<f32>,
}

impl Loss {
    /// The target is the search's score, blended with `result_weight` of the game's result.
    pub fn new(logits: &[f32], samples: &[Sample], result_weight: f32) -> Self {
        let mut total = 0.0;
        let mut logit_gradients = Vec::with_capacity(samples.len());
        for (&logit, sample) in logits.iter().zip(samples) {
            let expected = sigmoid(logit);
            let by_score = expected_points(sample.score().into());
            let target = by_score + result_weight * (sample.result() - by_score);
            let miss = expected - target;
            total += f64::from(miss * miss);
            logit_gradients.push(2.0 * miss * expected * (1.0 - expected));
        }
        Self { total, logit_gradients }
    }
}

/// The working memory of every slice. Each slice is one thread's task, so the number of threads changes no result.
pub struct Model {
    pub passes: Vec<SlicePass>,
}

impl Model {
    pub fn new(weights: &Parameters) -> Self {
        let has_tactics = |index: usize| index * SLICE_UNITS < weights.shape.tactical;
        let slices = weights.slices.iter().enumerate();
        Self { passes: slices.map(|(index, slice)| SlicePass::new(slice, has_tactics(index))).collect() }
    }

    /// The forward pass. Returns each sample's logit.
    pub fn forward(&mut self, weights: &Parameters, batch: &Batch) -> Vec<f32> {
        let slices = self.passes.par_iter_mut().zip(&weights.slices).with_max_len(1);
        slices.for_each(|(pass, slice)| dispatch!(|_cpu| pass.forward(slice, batch)));

        let mut logits: Vec<_> = batch.buckets.iter().map(|&output| weights.output_biases[output]).collect();
        for pass in &self.passes {
            for (logit, part) in logits.iter_mut().zip(&pass.logits) {
                *logit += part;
            }
        }
        logits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::features::PLACEMENTS;
    use crate::eval::nnue::shape::{BIAS_ROW, Shape};
    use crate::eval::nnue::weights::VALUE_PER_LOGIT;
    use crate::rules::Position;
    use crate::training::parameters::{HIDDEN_SCALE, TRAINING_ROWS};

    const FENS: [&str; 2] = ["3c1v/1k1o2/p1n1o1/1pO3/3P1o/1H1NK1/4P1/VC4 b", "1c4/6/2o1K1/1p4/1k2P1/6/3H2/5V w"];
    /// It has slices with and without tactical features, and one that is half empty.
    const SHAPE: Shape = Shape { hidden: 160, tactical: 128 };
    /// The least change of a hidden weight that the forward pass sees.
    const STEP: f32 = 1.0 / HIDDEN_SCALE;

    /// Weights that the engine's integers hold exactly.
    fn weights() -> Parameters {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut weights = Parameters::zeros(SHAPE);
        for row in 0..TRAINING_ROWS {
            let units = if (PLACEMENTS..BIAS_ROW).contains(&row) { SHAPE.tactical } else { SHAPE.hidden };
            for weight in weights.row_mut(row).take(units) {
                // The activation has a kink at 255. Every sum is 1 modulo 4, so a probe of one step never crosses it.
                *weight = match row {
                    ..BIAS_ROW => f32::from(4 * rng.i8(-14..=17)) * STEP,
                    BIAS_ROW => STEP,
                    _ => f32::from(rng.i8(-8..=8)) / 64.0,
                };
            }
        }
        weights
    }

    fn samples() -> [Sample; 2] {
        FENS.map(|fen| Sample::new(&fen.parse().unwrap(), -400))
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let samples = samples();
        let batch = Batch::new(&samples);
        let accumulators_by_row = batch.accumulators_by_row();
        let mut weights = weights();
        let mut model = Model::new(&weights);
        let logit_gradients = Loss::new(&model.forward(&weights, &batch), &samples, 0.3).logit_gradients;
        for (pass, slice) in model.passes.iter_mut().zip(&weights.slices) {
            pass.backward(slice, &batch, &logit_gradients);
        }

        let mut probe = Model::new(&weights);
        let mut squared_miss = 0.0;
        let mut squared_slope = 0.0;
        // Each row is tried at a few units, which differ from row to row.
        for (row, unit) in
            (0..TRAINING_ROWS).flat_map(|row| (row % 53..SHAPE.hidden).step_by(53).map(move |unit| (row, unit)))
        {
            let slice = unit / SLICE_UNITS;
            let gradient = model.passes[slice].gradient(row, &accumulators_by_row);
            // Most weights have no slope, and checking a few of those is enough.
            if gradient.is_none() && row % 7 != 0 {
                continue;
            }
            let weight = weights.slices[slice][row].0[unit % SLICE_UNITS];
            let [above, below, _restored] = [STEP, -STEP, 0.0].map(|step| {
                weights.slices[slice][row].0[unit % SLICE_UNITS] = weight + step;
                probe.passes[slice].set_row(row, &weights.slices[slice][row]);
                Loss::new(&probe.forward(&weights, &batch), &samples, 0.3).total
            });
            let slope = (above - below) / f64::from(2.0 * STEP);
            let claimed = gradient.map_or(0.0, |gradient| gradient.0[unit % SLICE_UNITS]);
            squared_miss += (slope - f64::from(claimed)).powi(2);
            squared_slope += slope * slope;
        }
        assert!(squared_miss < 1e-5 * squared_slope, "{squared_miss} against {squared_slope}");
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        let weights = weights();
        let network = weights.quantize();
        let logits = Model::new(&weights).forward(&weights, &Batch::new(&samples()));
        for (fen, logit) in FENS.into_iter().zip(logits) {
            // Only the engine's last division makes a difference.
            let exact = logit * VALUE_PER_LOGIT as f32;
            let rounded = network.value(&fen.parse().unwrap());
            assert!((exact - rounded as f32).abs() < 1.1, "{exact} against {rounded}");
        }
    }

    #[test]
    fn a_widened_network_starts_with_the_same_scores() {
        let network = weights().quantize();
        let mut wider = Parameters::random(Shape { hidden: 288, tactical: 256 }, &mut fastrand::Rng::with_seed(4));
        wider.inherit(&network);
        let wider = wider.quantize();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let [old, new] = [&network, &wider].map(|network| network.value(&position));
            assert_eq!(old, new);
        }
    }
}
