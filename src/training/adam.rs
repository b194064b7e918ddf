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
