//! A screening, which measures what each constant is worth without changing any.
//!
//! It is a two-level factorial experiment. Every pair of games counts towards each constant's match of its high value
//! against its low one, because the other constants favour either side equally often.

use std::collections::BTreeMap;

use crossroads::results::{Estimate, Sample};
use serde::{Deserialize, Serialize};

/// The results so far.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Screening {
    /// For each constant, the number of pairs in which its high value scored 0, 1, 2, 3 and 4 half-points.
    pentanomials: BTreeMap<String, [u32; 5]>,
}

impl Screening {
    /// Counts a pair in which the high value won `lead` games more than the low one.
    pub fn add(&mut self, name: &str, lead: i32) {
        let half_points = (2 + lead) as usize;
        let count = &mut self.pentanomials.entry(name.into()).or_default()[half_points];
        *count = count.saturating_add(1);
    }

    /// The Elo that the high value gains over the low one, or `None` before they have played.
    pub fn elo(&self, name: &str) -> Option<Estimate> {
        self.pentanomials.get(name).map(|counts| Sample(&counts.map(u64::from)).elo())
    }
}
