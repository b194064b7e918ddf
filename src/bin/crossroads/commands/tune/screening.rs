//! A two-level factorial experiment: every pair of games counts towards the match of each constant's high value against
//! its low one, since the other constants favour either side equally often.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crossroads::results::{Estimate, Sample};

/// For each constant, the pairs in which its high value scored 0 to 4 half-points.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screening(BTreeMap<String, [u32; 5]>);

impl Screening {
    /// Counts a pair in which the high value won `lead` games more than the low one.
    pub fn add(&mut self, name: &str, lead: i32) {
        let count = &mut self.0.entry(name.into()).or_default()[(2 + lead) as usize];
        *count = count.saturating_add(1);
    }

    /// What the high value gains over the low one, once they have met.
    pub fn elo(&self, name: &str) -> Option<Estimate> {
        self.0.get(name).map(|counts| Sample(&counts.map(u64::from)).elo())
    }
}
