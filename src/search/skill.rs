//! Playing below full strength.
//!
//! A weak player here looks at few positions and misjudges each move by a random amount. It never misjudges a proven
//! result, and most often errs between moves that are close, so its mistakes are plausible. Both handicaps are
//! independent of the hardware.

use std::ops::RangeInclusive;

use crate::eval::Value;

/// The level at which there is no handicap.
const FULL_LEVEL: i32 = 20;

/// The handicaps and the rating of one level. The levels between two rungs of the ladder are interpolated.
struct Rung {
    level: f64,
    elo: f64,
    nodes: f64,
    noise: f64,
}

/// Levels 2 and 8 are set by matches against Fairy-Stockfish at the same level. From level 2 up, the ratings are about
/// those that it gives its own levels.
const LADDER: [Rung; 5] = [
    Rung { level: -20.0, elo: 500.0, nodes: 1.0, noise: 400.0 },
    Rung { level: 2.0, elo: 1600.0, nodes: 60.0, noise: 108.0 },
    Rung { level: 8.0, elo: 2110.0, nodes: 300.0, noise: 59.0 },
    Rung { level: 14.0, elo: 2550.0, nodes: 12_000.0, noise: 14.0 },
    Rung { level: 19.0, elo: 2850.0, nodes: 200_000.0, noise: 3.0 },
];

/// How well to play.
///
/// ```
/// use crossroads::search::{Searcher, Skill};
///
/// let mut searcher = Searcher::new();
/// searcher.settings_mut().skill = Skill::from_elo(1500);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// No deeper iteration starts after this many nodes.
    pub(super) nodes: u64,
    /// The typical error in judging a move.
    noise: f64,
}

impl Skill {
    /// No handicap.
    pub const FULL: Self = Self { nodes: u64::MAX, noise: 0.0 };

    /// The ratings that [`Skill::from_elo`] tells apart.
    pub const ELO_RANGE: RangeInclusive<u32> = LADDER[0].elo as u32..=LADDER[LADDER.len() - 1].elo as u32;

    /// A level from -20 to 20, which is full strength.
    pub fn level(level: i32) -> Self {
        if level >= FULL_LEVEL { Self::FULL } else { Self::on_ladder(level.into(), |rung| rung.level) }
    }

    /// The skill that plays at this rating.
    pub fn from_elo(elo: u32) -> Self {
        Self::on_ladder(elo.into(), |rung| rung.elo)
    }

    /// Interpolates between the two rungs around `height`, which is a level or a rating as `height_of` says.
    fn on_ladder(height: f64, height_of: impl Fn(&Rung) -> f64) -> Self {
        let above = LADDER.partition_point(|rung| height_of(rung) < height).clamp(1, LADDER.len() - 1);
        let low = &LADDER[above - 1];
        let high = &LADDER[above];
        let share = ((height - height_of(low)) / (height_of(high) - height_of(low))).clamp(0.0, 1.0);
        let geometric = |low: f64, high: f64| low * (high / low).powf(share);
        Self { nodes: geometric(low.nodes, high.nodes).round() as u64, noise: geometric(low.noise, high.noise) }
    }

    /// Draws the error for one move. With Gumbel noise, the chance of picking a move falls exponentially with what
    /// it gives away.
    pub(super) fn random_error(self, rng: &mut fastrand::Rng) -> Value {
        // The tails are cut off, which keeps the error finite.
        let uniform = rng.f64().clamp(1e-4, 1.0 - 1e-4);
        let gumbel = -(-uniform.ln()).ln();
        (gumbel * self.noise) as Value
    }
}
