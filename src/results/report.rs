//! All that `crossroads report` and the page say of some games: the standings, the test, and what was left out.

use std::collections::HashSet;

use super::entry::Entry;
use super::sprt::Sprt;
use super::standings::{Added, Standings};

/// What some games add up to. It serializes as the object that `crossroads report --json` prints.
#[derive(Clone, Default)]
pub struct Report {
    /// The totals of the games that are counted.
    pub standings: Standings,
    /// A test that replaces any that the games name.
    pub chosen_test: Option<Sprt>,
    /// How many games could not be read, or break the rules. Whoever reads the games counts these.
    pub bad: u64,
    /// How many games have no result.
    pub unfinished: u64,
    runs: HashSet<Run>,
    /// The first test that a game names.
    named_test: Option<Sprt>,
    named_tests_differ: bool,
}

/// One run of `crossroads match`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Run {
    fingerprint: String,
    seed: u64,
}

impl Report {
    /// Counts a game, unless it is unfinished or a copy.
    pub fn add(&mut self, entry: &Entry) -> Added {
        let added = self.standings.add(entry);
        match added {
            Added::New => self.note_origin(entry),
            Added::Copy => {}
            Added::Unfinished => self.unfinished += 1,
        }
        added
    }

    /// The chosen test, or else the one that the games agree on.
    pub fn test(&self) -> Option<Sprt> {
        let agreed_test = if self.named_tests_differ { None } else { self.named_test };
        self.chosen_test.or(agreed_test)
    }

    /// The test's log-likelihood ratio, if there is a test and the games are a match of two.
    pub fn llr(&self) -> Option<f64> {
        let [first, _] = self.standings.duel()?;
        Some(self.test()?.llr(&first.total))
    }

    /// Whether the games name more than one test.
    pub fn named_tests_differ(&self) -> bool {
        self.named_tests_differ
    }

    /// How many runs of `crossroads match` played the games.
    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    /// Remembers which run played a game, and for which test.
    fn note_origin(&mut self, entry: &Entry) {
        if let Some(test) = entry.sprt {
            let first_test = *self.named_test.get_or_insert(test);
            self.named_tests_differ |= test != first_test;
        }
        if let Some(origin) = &entry.origin {
            self.runs.insert(Run { fingerprint: origin.fingerprint.clone(), seed: origin.seed });
        }
    }
}
