//! The positions of a training run, and their labels.

use super::model::{expected_points, score_expecting};
use super::sample::Sample;

/// One position in this many is held out for validation.
const HELD_OUT: usize = 50;

#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
}

impl Dataset {
    /// Adds one file. Its first positions are held out as a run, since positions of one game resemble each other.
    ///
    /// A share of each score, `td_lambda`, is replaced by that of the game's next position, itself already blended.
    /// The later searches saw further, so this deepens the labels at no cost.
    pub fn add(&mut self, mut samples: Vec<Sample>, td_lambda: f32) {
        for index in (1..samples.len()).rev() {
            let (later, sample) = (samples[index], &mut samples[index - 1]);
            if later.could_follow(sample) {
                let sign = if later.side_to_move() == sample.side_to_move() { 1.0 } else { -1.0 };
                let (own, next) =
                    (expected_points(sample.score().into()), expected_points(sign * f32::from(later.score())));
                sample.set_score(score_expecting(own + td_lambda * (next - own)).round() as i16);
            }
        }
        let (validation, training) = samples.split_at(samples.len().div_ceil(HELD_OUT));
        self.validation.extend(validation);
        self.training.extend(training);
    }
}
