//! What the search knows of each root move, and how much of that may be reported.

use std::cmp::Reverse;

use super::report::{Bound, Line};
use super::value::{is_loss, is_proven, is_win, to_score};
use crate::eval::Value;
use crate::rules::Move;

/// A move of the root position, with what orders it and steers its next search.
#[derive(Clone)]
pub struct RootMove {
    pub finding: Finding,
    /// The value in this pass over the moves, or `-INFINITY` if the move has not raised alpha.
    pub value: Value,
    /// The last `value` that was not `-INFINITY`. It is the centre of the next aspiration window.
    pub expected: Value,
    /// Whether the move needs no search: it ends the game, lets the reply end it, or is settled by an endgame table.
    pub settled: bool,
    /// The nodes spent on the move in all iterations.
    pub nodes: u64,
}

impl RootMove {
    /// Gives the move a value that has not come from searching it.
    pub fn set_value(&mut self, value: Value) {
        self.value = value;
        self.expected = value;
        self.finding.value = value;
    }

    /// Gives the move a win or loss that has not come from searching it, unless it has a quicker one.
    pub fn offer_proof(&mut self, value: Value, bound: Bound, pv: Vec<Move>) {
        if self.finding.yields_to(value, bound) {
            self.set_value(value);
            self.finding.bound = bound;
            self.finding.pv = pv;
        }
    }
}

/// The latest result of searching a root move.
#[derive(Clone)]
pub struct Finding {
    /// The value, with `bias` added.
    pub value: Value,
    pub bound: Bound,
    /// The move, and the play expected after it.
    pub pv: Vec<Move>,
    pub seldepth: usize,
    /// How far the move is overrated, by a lowered skill level or as an endgame table's likely win.
    pub bias: Value,
}

impl Finding {
    pub fn mv(&self) -> Move {
        self.pv[0]
    }

    /// Whether the move is known to win or to lose. An upper bound on a win proves nothing, nor a lower one on a loss.
    pub fn is_proof(&self) -> bool {
        (is_win(self.value) && self.bound != Bound::Upper) || (is_loss(self.value) && self.bound != Bound::Lower)
    }

    /// Whether a new result should replace this one. A proof gives way only to a shorter one, or to its own full line.
    pub fn yields_to(&self, value: Value, bound: Bound) -> bool {
        if !self.is_proof() || (value == self.value && bound == Bound::Exact) {
            return true;
        }
        if is_win(self.value) {
            value > self.value && bound != Bound::Upper
        } else {
            value < self.value && bound != Bound::Lower
        }
    }
}

/// Adds a root move's bias to `value`. A proven result is never misjudged.
pub fn biased(value: Value, bias: Value) -> Value {
    if is_proven(value) { value } else { value + bias }
}

/// The lines to report when an iteration is cut short. `complete` holds those of the last complete iteration, and
/// `latest` the latest finding for every root move, in the order of the search.
pub fn after_interruption(complete: Vec<Finding>, latest: &[&Finding]) -> Vec<Finding> {
    // In a lost position, defences that were searched to different depths cannot be compared.
    if is_loss(complete[0].value) {
        return complete;
    }

    // Evaluations from different depths cannot be ranked either, so MultiPV takes only proofs from the new iteration.
    let line_count = complete.len();
    let mut lines = if line_count == 1 { vec![latest[0].clone()] } else { complete };
    for &proof in latest.iter().filter(|finding| finding.is_proof()) {
        if let Some(line) = lines.iter_mut().find(|line| line.mv() == proof.mv()) {
            line.clone_from(proof);
        } else if is_win(proof.value) {
            lines.push(proof.clone());
        }
    }

    // A losing move is the best only once the others are known to lose no later.
    if let Some(best_value) = lines.iter().map(|line| line.value).max()
        && is_loss(best_value)
        && let Some(defence) = best_defence(latest)
        && defence.value > best_value
    {
        lines.push(defence.clone());
    }

    lines.sort_by_key(|line| Reverse(line.value));
    lines.truncate(line_count);
    lines
}

/// The first move that is not known to lose, or else the one that loses latest.
fn best_defence<'a>(findings: &[&'a Finding]) -> Option<&'a Finding> {
    findings.iter().copied().min_by_key(|finding| Reverse(if is_loss(finding.value) { finding.value } else { 0 }))
}

/// Converts findings to the lines of a report, without their bias. The fifty-move draw is `plies_to_draw` plies away.
pub fn to_lines(findings: &[Finding], plies_to_draw: usize) -> Vec<Line> {
    let mut lines = Vec::with_capacity(findings.len());
    let mut shown_value = Value::MAX;
    for finding in findings {
        // A lowered skill level may put a worse move first. The scores of a report never rise, so the better move is
        // then shown as worth at least as much.
        let true_value = biased(finding.value, -finding.bias);
        let bound = if true_value > shown_value { Bound::Lower } else { finding.bound };
        shown_value = shown_value.min(true_value);
        lines.push(Line {
            score: to_score(shown_value, finding.pv.len() >= plies_to_draw),
            bound,
            seldepth: finding.seldepth.max(finding.pv.len()) as u32,
            pv: finding.pv.clone(),
        });
    }
    lines
}
