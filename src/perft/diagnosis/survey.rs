//! Checking a generator on whole suites: every position at one depth, and only then the next depth.

use super::examine::Diagnosis;
use super::generator::{Generator, NoAnswer};
use super::mistake::Mistake;
use crate::perft::compare::Mismatches;
use crate::perft::suite::{Case, Count};
use crate::perft::{Counter, Divided};

/// Mistakes are quickest to find in shallow counts. So where a suite gives only deeper ones, we add our own up to here.
const SHALLOW_DEPTH: u32 = 3;

/// One count to ask for.
#[derive(Clone, Copy)]
pub struct Check {
    /// The index of the position among the survey's cases.
    pub case: usize,
    /// The depth, and the right count.
    pub count: Count,
}

/// The first check of a position that came out wrong.
pub struct Failure {
    /// What was asked.
    pub check: Check,
    /// The generator's total, unless it crashed or refused. The total may be right while the moves are wrong.
    pub found: Option<u64>,
    /// Whether a [`Mistake`] accounts for it. None does if the suite itself is wrong, if the generator gives only
    /// totals, or if the time ran out first.
    pub is_explained: bool,
}

/// How a position has fared so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unchecked,
    Passed,
    Failed,
}

/// A check of one generator on many positions.
///
/// Take the [`checks`](Survey::checks) of each depth in turn, [`run`](Survey::run) them, and then report the
/// [`new_causes`](Survey::new_causes).
pub struct Survey<'a> {
    counter: &'a Counter<'a>,
    cases: Vec<&'a Case>,
    states: Vec<State>,
    failures: Vec<Failure>,
    diagnosis: Diagnosis<'a>,
}

impl<'a> Survey<'a> {
    /// A survey of these cases, in which nothing is checked yet.
    pub fn new(counter: &'a Counter<'a>, cases: Vec<&'a Case>) -> Self {
        let states = vec![State::Unchecked; cases.len()];
        Self { counter, cases, states, failures: Vec::new(), diagnosis: Diagnosis::new(counter) }
    }

    /// The greatest depth that any case has a count for.
    pub fn max_depth(&self) -> u32 {
        self.cases.iter().flat_map(|case| &case.counts).map(|count| count.depth).max().unwrap_or(0)
    }

    /// The checks of one depth, smallest first. Positions that have failed are left out, as they would only fail again.
    pub fn checks(&self, depth: u32) -> Result<Vec<Check>, NoAnswer> {
        let mut checks = Vec::new();
        for (index, case) in self.cases.iter().enumerate().filter(|&(index, _)| self.states[index] != State::Failed) {
            let mut counts: Vec<_> = case.counts.iter().copied().filter(|count| count.depth == depth).collect();
            let goes_deeper = case.counts.iter().any(|count| count.depth > depth);
            if counts.is_empty() && goes_deeper && (1..=SHALLOW_DEPTH).contains(&depth) {
                counts.push(Count { depth, nodes: self.counter.count(&case.position, depth)? });
            }
            checks.extend(counts.into_iter().map(|count| Check { case: index, count }));
        }
        checks.sort_by_key(|check| check.count.nodes);
        Ok(checks)
    }

    /// Asks the generator for one count. If that is wrong, it records a failure and looks for the mistakes behind it.
    pub fn run(&mut self, generator: &mut dyn Generator, check: Check) -> Result<(), NoAnswer> {
        if self.states[check.case] == State::Failed {
            return Ok(());
        }
        let position = &self.cases[check.case].position;
        let Count { depth, nodes } = check.count;
        let answer = match depth {
            0 => Ok(Divided { lines: Vec::new(), total: 1 }),
            _ => generator.divide(position, &[], depth),
        };
        let gives_only_total = answer.as_ref().is_ok_and(|answer| answer.lines.is_empty() && answer.total > 0);
        let found = match &answer {
            Ok(answer) => {
                // A missing move and an extra one can cancel out in the total.
                let Mismatches { missing, extra, .. } = Mismatches::of_moves(position, answer);
                if answer.total == nodes && (gives_only_total || (missing.is_empty() && extra.is_empty())) {
                    self.states[check.case] = State::Passed;
                    return Ok(());
                }
                Some(answer.total)
            }
            Err(NoAnswer::Failed(_)) => None,
            Err(_) => return answer.map(drop),
        };

        self.states[check.case] = State::Failed;
        if gives_only_total {
            self.failures.push(Failure { check, found, is_explained: false });
            return Ok(());
        }
        // The failure is recorded even if the time runs out while it is examined.
        let verdict = self.diagnosis.examine(generator, position, depth, answer);
        let is_explained = verdict.as_ref().is_ok_and(|verdict| !verdict.agrees());
        self.failures.push(Failure { check, found, is_explained });
        verdict.map(drop)
    }

    /// The number of positions that have been checked, with no count wrong.
    pub fn passed(&self) -> usize {
        self.states.iter().filter(|&&state| state == State::Passed).count()
    }

    /// The failures so far, at most one for each position.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// Whether any mistake has been found.
    pub fn has_mistakes(&self) -> bool {
        self.diagnosis.has_mistakes()
    }

    /// As [`Diagnosis::new_causes`].
    pub fn new_causes(&mut self) -> Vec<&Mistake> {
        self.diagnosis.new_causes()
    }
}
