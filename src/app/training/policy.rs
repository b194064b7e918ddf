//! Fits the policy to the moves of self-play, by the cross-entropy of a softmax over each position's quiet moves.

use anyhow::Result;
use arrayvec::ArrayVec;

use super::adam;
use super::dataset::{BATCH, Part};
use super::parameters::{Units, add, total};
use super::sample::{MAX_PIECES, Sample};
use crate::eval::nnue::layers::Block;
use crate::eval::policy::ONE;
use crate::eval::policy::features::{self, Features, ORIGINS, OUTPUTS};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::movegen::MoveSets;
use crate::rules::{Move, State};

/// The first step's size, from which it falls in a straight line to zero.
const LEARNING_RATE: f32 = 0.012;
const WEIGHT_DECAY: f32 = 0.1;

/// After the engine's rows come two that every move shares, so that rare moves learn from common ones: the hidden
/// biases, and a part of the output weights.
const BIASES: usize = features::ROWS;
const SHARED: usize = BIASES + 1;
const ROWS: usize = SHARED + 1;

const ZEROS: Units = [0.0; Block::LEN];

/// How well some moves were predicted.
#[derive(Default)]
pub struct Accuracy {
    pub moves: u64,
    /// The moves that the policy ranked first.
    pub hits: u64,
    /// The sum of their cross-entropies.
    pub loss: f64,
}

/// One quiet move on its way through the network.
struct Choice {
    mv: Move,
    inputs: [usize; 5],
    output: usize,
    activations: Units,
    weights: Units,
    logit: f32,
}

/// The policy in floating point.
pub struct Weights(Vec<Units>);

impl Weights {
    /// Rows that no position uses stay zero, which lets the file compress.
    fn random() -> Self {
        let (mut rows, mut rng) = (vec![ZEROS; ROWS], fastrand::Rng::with_seed(1));
        rows[..ORIGINS].as_flattened_mut().fill_with(|| 0.1 * (rng.f32() - 0.5));
        rows[BIASES].fill(0.1);
        rows[SHARED] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.4 } else { -0.4 });
        Self(rows)
    }

    /// `data` must be labelled with moves. `on_batch` gets each batch's size.
    pub fn fit(data: &mut Part, epochs: u32, mut on_batch: impl FnMut(usize)) -> Result<Self> {
        let mut weights = Self::random();
        let [mut gradient, mut mean, mut mean_square] = [(); 3].map(|()| vec![ZEROS; ROWS]);
        let (steps, mut step) = (u64::from(epochs) * data.len().div_ceil(BATCH as u64), 0);
        for epoch in 0..epochs {
            data.shuffled(epoch.into(), |samples| {
                for batch in samples.chunks(BATCH) {
                    weights.predict(batch, &mut Accuracy::default(), &mut gradient);
                    let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
                    let (size, kept) = (adam::step_size(step, rate), 1.0 - rate * WEIGHT_DECAY);
                    let memories = mean.as_flattened_mut().iter_mut().zip(mean_square.as_flattened_mut());
                    let slopes = weights.0.as_flattened_mut().iter_mut().zip(gradient.as_flattened_mut());
                    dispatch!(|_cpu| for ((weight, slope), (mean, mean_square)) in slopes.zip(memories) {
                        *weight = kept * *weight - size * adam::direction(std::mem::take(slope), mean, mean_square);
                    });
                    on_batch(batch.len());
                    step += 1;
                }
            })?;
        }
        Ok(weights)
    }

    pub fn validate(&self, data: &mut Part) -> Result<Accuracy> {
        let (mut accuracy, mut unused) = (Accuracy::default(), vec![ZEROS; ROWS]);
        data.shuffled(0, |samples| self.predict(samples, &mut accuracy, &mut unused))?;
        Ok(accuracy)
    }

    /// Adds the samples whose move is known to `accuracy`, and the slopes of their loss to `gradient`.
    fn predict(&self, samples: &[Sample], accuracy: &mut Accuracy, gradient: &mut [Units]) {
        let mut choices = Vec::new();
        dispatch!(|cpu| for sample in samples {
            let Some(played) = sample.played() else { continue };
            let inputs = self.forward(cpu, &State::new(cpu, sample.position()), &mut choices);
            let likeliest = choices.iter().map(|choice| choice.logit).fold(f32::MIN, f32::max);
            let sum: f32 = choices.iter().map(|choice| (choice.logit - likeliest).exp()).sum();

            let mut by_position = ZEROS;
            for choice in &choices {
                let surprise = likeliest + sum.ln() - choice.logit;
                if choice.mv == played {
                    accuracy.moves += 1;
                    accuracy.hits += u64::from(choice.logit == likeliest);
                    accuracy.loss += f64::from(surprise);
                }
                let error = (-surprise).exp() - f32::from(choice.mv == played);
                add(&mut by_position, &choice.backward(error, gradient));
            }
            inputs.iter().for_each(|&input| add(&mut gradient[input], &by_position));
        });
    }

    /// Lists the quiet moves in `choices`, and returns the inputs that they share.
    #[inline(always)]
    fn forward(&self, cpu: impl Cpu, state: &State, choices: &mut Vec<Choice>) -> ArrayVec<usize, { MAX_PIECES + 1 }> {
        let (features, mut moves, mut shared) = (Features::new(state), MoveSets::new(), ArrayVec::from_iter([BIASES]));
        features.of_position(|input| shared.push(input));
        let sums = self.sum(ZEROS, &shared);
        moves.generate(cpu, state);
        choices.clear();
        moves.for_each_quiet(
            #[inline(always)]
            |piece, from, targets| {
                let [first, second] = features.of_origin(cpu, piece, from);
                for to in targets {
                    let [third, fourth, fifth] = features.of_target(cpu, piece, from, to);
                    let (inputs, output) = ([first, second, third, fourth, fifth], features.output(piece, to));
                    let (mut activations, weights) = (self.sum(sums, &inputs), self.sum(self.0[SHARED], &[output]));
                    let mut products = ZEROS;
                    for unit in 0..Block::LEN {
                        activations[unit] = activations[unit].max(0.0);
                        products[unit] = activations[unit] * weights[unit];
                    }
                    let (mv, logit) = (Move::new(from, to, false), total(&products));
                    choices.push(Choice { mv, inputs, output, activations, weights, logit });
                }
            },
        );
        shared
    }

    #[inline(always)]
    fn sum(&self, mut sums: Units, rows: &[usize]) -> Units {
        for &row in rows {
            add(&mut sums, &self.0[row]);
        }
        sums
    }

    /// The engine's rows. Each move has one origin and one output, which take in the shared rows.
    pub fn quantize(&self) -> Vec<Block> {
        let row = |row| match row {
            _ if (ORIGINS..ORIGINS + features::OWN_PLACEMENTS).contains(&row) => self.sum(self.0[row], &[BIASES]),
            OUTPUTS.. => self.sum(self.0[row], &[SHARED]),
            _ => self.0[row],
        };
        (0..features::ROWS).map(|index| Block(row(index).map(|weight| (weight * ONE as f32).round() as i16))).collect()
    }
}

impl Choice {
    /// Adds to `gradient` the slopes of a loss whose slope by the logit is `error`, and returns those by the sums.
    #[inline(always)]
    fn backward(&self, error: f32, gradient: &mut [Units]) -> Units {
        let (mut by_sum, mut by_weight) = (ZEROS, ZEROS);
        for unit in 0..Block::LEN {
            by_weight[unit] = error * self.activations[unit];
            by_sum[unit] = if self.activations[unit] > 0.0 { error * self.weights[unit] } else { 0.0 };
        }
        for row in [self.output, SHARED] {
            add(&mut gradient[row], &by_weight);
        }
        for input in self.inputs {
            add(&mut gradient[input], &by_sum);
        }
        by_sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::policy::Policy;
    use crate::platform::cpu::Portable;
    use crate::rules::Position;

    const FEN: &str = "3c1v/1k1o2/p1n1o1/1pO3/3P1o/1H1NK1/4P1/VC4 b";

    fn weights() -> Weights {
        let (mut rng, mut rows) = (fastrand::Rng::with_seed(3), vec![ZEROS; ROWS]);
        // Whole 64ths and half of one in the bias keep every sum off zero, where there is no slope.
        rows.as_flattened_mut().fill_with(|| f32::from(rng.i8(-16..=16)) / 64.0);
        add(&mut rows[BIASES], &[0.5 / 64.0; Block::LEN]);
        Weights(rows)
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let position: Position = FEN.parse().unwrap();
        let mut sample = Sample::new(&position, 0);
        sample.set_move(Some(position.parse_move("d7d6").unwrap()));
        let (mut weights, mut gradient, mut unused) = (weights(), vec![ZEROS; ROWS], vec![ZEROS; ROWS]);
        weights.predict(&[sample], &mut Accuracy::default(), &mut gradient);
        let (mut squared_miss, mut squared_slope) = (0.0, 0.0);
        for (row, unit) in (0..ROWS).map(|row| (row, row % Block::LEN)) {
            let weight = weights.0[row][unit];
            let [above, below, _] = [4e-3, -4e-3, 0.0].map(|step| {
                let mut accuracy = Accuracy::default();
                weights.0[row][unit] = weight + step;
                weights.predict(&[sample], &mut accuracy, &mut unused);
                accuracy.loss
            });
            let slope = (above - below) / 8e-3;
            squared_miss += (slope - f64::from(gradient[row][unit])).powi(2);
            squared_slope += slope * slope;
        }
        assert!(squared_miss < 1e-4 * squared_slope, "{squared_miss} against {squared_slope}");
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        let (weights, state) = (weights(), State::new(Portable, FEN.parse().unwrap()));
        let (mut choices, mut moves, mut rounded) = (Vec::new(), MoveSets::new(), Vec::new());
        weights.forward(Portable, &state, &mut choices);
        moves.generate(Portable, &state);
        let rows = weights.quantize();
        Policy::with_weights(rows[..].try_into().unwrap(), &state)
            .rate(Portable, &moves, |mv, logit| rounded.push((mv, logit)));
        let exact: Vec<_> =
            choices.iter().map(|choice| (choice.mv, (choice.logit * ONE as f32).floor() as i32)).collect();
        assert!(exact.len() > 10);
        assert_eq!(rounded, exact);
    }
}
