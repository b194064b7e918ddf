//! Converts between scores and expected points. The trainers measure their errors in points.

use crate::eval::nnue::weights::VALUE_PER_LOGIT;

/// The points, from 0 to 1, that a logit predicts.
pub fn sigmoid(logit: f32) -> f32 {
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
