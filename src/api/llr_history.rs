//! The course of an SPRT's log-likelihood ratio (LLR), for the page to plot.

use crate::results::Report;

/// A plot has no room for more points, and each takes some time to compute.
const MAX_POINTS: usize = 256;

/// The LLR after every so many games. The gap doubles whenever there are too many points.
#[derive(Clone)]
pub(super) struct LlrHistory {
    /// Each point is a number of games, and the LLR after them.
    points: Vec<(u64, f64)>,
    gap: u64,
}

impl Default for LlrHistory {
    fn default() -> Self {
        // Most tests count pairs of games, so a smaller gap would show nothing more.
        Self { points: Vec::new(), gap: 2 }
    }
}

impl LlrHistory {
    /// Adds a point if one is due. It is called after each game that `report` counts.
    pub fn record(&mut self, report: &Report) {
        if report.standings.games().is_multiple_of(self.gap) {
            self.points.extend(current_point(report));
        }
        if self.points.len() > MAX_POINTS {
            self.gap *= 2;
            self.points.retain(|(games, _)| games.is_multiple_of(self.gap));
        }
    }

    /// The points up to the report's last game. There are none if the report has no LLR.
    pub fn points(&self, report: &Report) -> Vec<(u64, f64)> {
        let Some(last) = current_point(report) else { return Vec::new() };
        let earlier = self.points.iter().copied().filter(|&(games, _)| games < last.0);
        earlier.chain([last]).collect()
    }
}

fn current_point(report: &Report) -> Option<(u64, f64)> {
    Some((report.standings.games(), report.llr()?))
}
