//! The Adam optimiser. It follows a moving average of the gradient, and scales each weight's step so that a rarely
//! used weight learns as fast as a common one.

/// The decay of the moving average of the gradient.
const BETA_1: f32 = 0.9;
/// The decay of the moving average of the gradient's square.
const BETA_2: f32 = 0.999;
/// Keeps the division by the root mean square away from zero.
const EPSILON: f32 = 1e-5;
/// Added to every slope, so that the averages of unused weights do not become subnormal numbers, which are slow.
const SUBNORMAL_GUARD: f32 = 1e-15;

/// What to multiply each [`direction`] by in the given step, which counts from zero.
pub fn step_size(step: u64, learning_rate: f32) -> f32 {
    // The averages start at zero, which makes their early values too small.
    let bias_correction = |beta: f32| 1.0 - beta.powf(step as f32 + 1.0);
    learning_rate * bias_correction(BETA_2).sqrt() / bias_correction(BETA_1)
}

/// Adds one weight's `slope` to its moving averages, and returns the direction in which the loss rises.
#[inline(always)]
pub fn direction(slope: f32, mean: &mut f32, mean_square: &mut f32) -> f32 {
    let slope = slope + SUBNORMAL_GUARD;
    *mean = BETA_1 * *mean + (1.0 - BETA_1) * slope;
    *mean_square = BETA_2 * *mean_square + (1.0 - BETA_2) * slope * slope;
    *mean / (mean_square.sqrt() + EPSILON)
}

/// How one step of AdamW, which is Adam with weight decay, changes a weight.
#[derive(Clone, Copy)]
pub struct Update {
    step_size: f32,
    /// What the weight decay multiplies the weight by.
    decay: f32,
    /// The largest weight that the engine's integers hold.
    max_weight: f32,
}

impl Update {
    pub fn new(step: u64, learning_rate: f32, weight_decay: f32, max_weight: f32) -> Self {
        Self { step_size: step_size(step, learning_rate), decay: 1.0 - learning_rate * weight_decay, max_weight }
    }

    #[inline(always)]
    pub fn apply<const N: usize>(
        self,
        gradient: &[f32; N],
        weights: &mut [f32; N],
        mean: &mut [f32; N],
        mean_square: &mut [f32; N],
    ) {
        for at in 0..N {
            let direction = direction(gradient[at], &mut mean[at], &mut mean_square[at]);
            let weight = self.decay * weights[at] - self.step_size * direction;
            weights[at] = weight.clamp(-self.max_weight, self.max_weight);
        }
    }
}
