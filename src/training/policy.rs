//! Trains the policy to predict the search's best move. The loss is the cross-entropy of a softmax over the quiet moves.

use super::adam::Update;
use super::dataset::{DatasetError, Split};
use super::sample::Sample;
use super::units::{SLICE_UNITS, Units};
use crate::eval::policy::features::{self, MOVE_INPUTS, MoveFeatures, PER_MOVE, POSITION_INPUTS};
use crate::eval::policy::{GATE_ONE, LOGIT_ONE, Policy, UNIT_ONE, UNITS, Weights};
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{Move, PositionWithAttacks};

/// The learning rate of the first step. It falls linearly to zero.
const LEARNING_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.05;
/// The weights start at random within this distance of zero.
const INITIAL_RANGE: f32 = 0.04;
/// The engine keeps a hidden unit's sum in a byte, which saturates here. It does so after each addition, and the trainer
/// only after the last, which seldom makes a difference.
const MAX_ACTIVATION: f32 = i8::MAX as f32 / UNIT_ONE as f32;

const _: () = assert!(UNITS == SLICE_UNITS, "the hidden layer is one vector of `Units`");

/// A policy in training. Its [bytes](Self::to_bytes) are the file `src/eval/policy/default.policy`.
pub struct TrainedPolicy {
    position_rows: Vec<Row>,
    move_rows: Vec<Row>,
}

/// The weights of one input, with their gradient in the current batch and the optimiser's moving averages.
struct Row {
    weights: Units,
    gradient: Units,
    mean: Units,
    mean_square: Units,
}

impl Row {
    fn random(rng: &mut fastrand::Rng) -> Self {
        let weights = Units(std::array::from_fn(|_| INITIAL_RANGE * (2.0 * rng.f32() - 1.0)));
        Self { weights, gradient: Units::ZERO, mean: Units::ZERO, mean_square: Units::ZERO }
    }
}

/// How well a policy predicts the best move.
#[derive(Clone, Copy, Debug)]
pub struct Accuracy {
    /// The mean cross-entropy.
    pub loss: f64,
    /// The share of the positions in which the best move has a higher logit than every other.
    pub first_choice: f64,
}

/// A position, its quiet moves, and which of them the search found best.
struct Example {
    position: PositionWithAttacks,
    moves: Vec<Move>,
    best: usize,
}

impl Example {
    /// There is none if the sample has no best move, or if its position or its move is not legal.
    #[inline(always)]
    fn new(cpu: impl Cpu, sample: &Sample) -> Option<Self> {
        let best_move = sample.best_move()?;
        let position = sample.position()?;
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|&mv| position.is_quiet(mv));
        let best = moves.iter().position(|&mv| mv == best_move)?;
        Some(Self { position: PositionWithAttacks::new(cpu, position), moves, best })
    }
}

impl TrainedPolicy {
    /// Trains a policy from scratch, in `epochs` passes over `data`.
    ///
    /// `on_batch` is called with the size of each batch when it is done.
    pub fn fit(data: &mut Split, epochs: u32, mut on_batch: impl FnMut(usize)) -> Result<Self, DatasetError> {
        if !data.has_best_moves {
            return Err(DatasetError::NoBestMoves);
        }
        let mut policy = Self::random();
        data.for_each_step(epochs, LEARNING_RATE, |batch, step, learning_rate| {
            dispatch!(|cpu| {
                for sample in batch {
                    if let Some(example) = Example::new(cpu, sample) {
                        policy.add_gradient(cpu, &example);
                    }
                }
                policy.step(step, learning_rate);
            });
            on_batch(batch.len());
        })?;
        Ok(policy)
    }

    fn random() -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let position_rows = (0..POSITION_INPUTS).map(|_| Row::random(&mut rng)).collect();
        let move_rows = (0..MOVE_INPUTS).map(|_| Row::random(&mut rng)).collect();
        Self { position_rows, move_rows }
    }

    /// Adds the gradient of one example's loss to the rows.
    #[inline(always)]
    fn add_gradient(&mut self, cpu: impl Cpu, example: &Example) {
        // The forward pass.
        let mut position_inputs = Vec::new();
        features::of_position(cpu, &example.position, |input| position_inputs.push(input));
        let gates = sum_of_rows(&self.position_rows, &position_inputs);

        let move_features = MoveFeatures::new(&example.position);
        let mut hidden_layers: Vec<([usize; PER_MOVE], Units)> = Vec::with_capacity(example.moves.len());
        let mut logits = Vec::with_capacity(example.moves.len());
        for &mv in &example.moves {
            let inputs = move_features.of_move(cpu, mv);
            let mut activations = sum_of_rows(&self.move_rows, &inputs);
            for activation in &mut activations.0 {
                *activation = activation.clamp(0.0, MAX_ACTIVATION);
            }
            logits.push(activations.dot(&gates));
            hidden_layers.push((inputs, activations));
        }

        // The backward pass. The loss's slope at a logit is the move's chance, less one for the best move.
        let mut slopes = softmax(logits);
        slopes[example.best] -= 1.0;
        let mut gate_gradient = Units::ZERO;
        for ((inputs, activations), slope) in hidden_layers.iter().zip(slopes) {
            let mut unit_gradient = Units::ZERO;
            for unit in 0..UNITS {
                let activation = activations.0[unit];
                let is_clipped = (activation == 0.0) | (activation == MAX_ACTIVATION);
                unit_gradient.0[unit] = if is_clipped { 0.0 } else { slope * gates.0[unit] };
                gate_gradient.0[unit] += slope * activation;
            }
            for &input in inputs {
                self.move_rows[input].gradient.add(&unit_gradient);
            }
        }
        for input in position_inputs {
            self.position_rows[input].gradient.add(&gate_gradient);
        }
    }

    /// Takes one step of AdamW against the gradient, and resets the gradient to zero.
    #[inline(always)]
    fn step(&mut self, step: u64, learning_rate: f32) {
        for (rows, one) in [(&mut self.position_rows, GATE_ONE), (&mut self.move_rows, UNIT_ONE)] {
            let update = Update::new(step, learning_rate, WEIGHT_DECAY, f32::from(i8::MAX) / one as f32);
            for row in rows {
                update.apply(&row.gradient.0, &mut row.weights.0, &mut row.mean.0, &mut row.mean_square.0);
                row.gradient = Units::ZERO;
            }
        }
    }

    /// Rounds the weights to the engine's integers.
    fn quantize(&self) -> Box<Weights> {
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        round(&self.position_rows, GATE_ONE, &mut weights.position_rows);
        round(&self.move_rows, UNIT_ONE, &mut weights.move_rows);
        weights
    }

    /// The weights as the engine embeds them.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytemuck::bytes_of(&*self.quantize()).to_vec()
    }

    /// How well the policy does on `data`, with the engine's own arithmetic. It is `None` if no sample has a best move.
    pub fn validate(&self, data: &mut Split) -> Result<Option<Accuracy>, DatasetError> {
        let weights = self.quantize();
        let mut positions = 0_u64;
        let mut loss = 0.0;
        let mut first_choices = 0;
        data.shuffled(0, |samples| {
            dispatch!(|cpu| for example in samples.iter().filter_map(|sample| Example::new(cpu, sample)) {
                let policy = Policy::new(cpu, &weights, &example.position);
                let logit = |&mv| policy.logit(cpu, mv) as f32 / LOGIT_ONE as f32;
                let chances = softmax(example.moves.iter().map(logit).collect());
                let chance_of_best = chances[example.best];
                positions += 1;
                loss -= f64::from(chance_of_best.ln());
                first_choices += u64::from(chances.iter().filter(|&&chance| chance >= chance_of_best).count() == 1);
            });
        })?;
        let count = positions as f64;
        Ok((positions > 0).then(|| Accuracy { loss: loss / count, first_choice: first_choices as f64 / count }))
    }
}

/// Rounds the weights of `rows` to integers, of which `one` stands for a weight of 1.
fn round(rows: &[Row], one: i32, rounded: &mut [[i8; UNITS]]) {
    for (row, rounded) in rows.iter().zip(rounded) {
        *rounded = row.weights.0.map(|weight| (weight * one as f32).round() as i8);
    }
}

#[inline(always)]
fn sum_of_rows(rows: &[Row], inputs: &[usize]) -> Units {
    let mut sum = Units::ZERO;
    for &input in inputs {
        sum.add(&rows[input].weights);
    }
    sum
}

/// Turns logits into chances that add up to one.
fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    for logit in &mut logits {
        *logit = (*logit - highest).exp();
    }
    let total: f32 = logits.iter().sum();
    logits.into_iter().map(|odds| odds / total).collect()
}
