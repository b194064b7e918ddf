//! Adam's steps, which follow the recent gradient and are as long for a rare weight as for a common one.

/// How much of the gradient, and of its square, is remembered from one step to the next.
const MEMORY: (f32, f32) = (0.9, 0.999);

/// What to multiply each [`direction`] by, in the step of this number and learning rate.
pub fn step_size(step: u64, rate: f32) -> f32 {
    // The memories start at zero, which makes their early values too small.
    let bias_correction = |memory: f32| 1.0 - memory.powf(step as f32 + 1.0);
    rate * bias_correction(MEMORY.1).sqrt() / bias_correction(MEMORY.0)
}

/// Takes one weight's `slope` into its memories, and returns the way uphill.
#[inline(always)]
pub fn direction(slope: f32, mean: &mut f32, mean_square: &mut f32) -> f32 {
    // The tiny offset keeps the memories of unused weights from becoming subnormal, which is slow.
    let slope = slope + 1e-15;
    *mean = MEMORY.0 * *mean + (1.0 - MEMORY.0) * slope;
    *mean_square = MEMORY.1 * *mean_square + (1.0 - MEMORY.1) * slope * slope;
    *mean / (mean_square.sqrt() + 1e-5)
}
