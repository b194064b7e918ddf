//! What is known of one root move, and what of that may be reported.

use std::cmp::Reverse;

use super::value::{is_loss, is_proven, is_win, to_score};
use super::{Bound, Line};
use crate::eval::Value;
use crate::rules::Move;

/// A root move's value, as a handicapped player sees it, and the play behind it.
#[derive(Clone)]
pub struct Finding {
    pub value: Value,
    pub bound: Bound,
    /// The move, and the play expected after it.
    pub pv: Vec<Move>,
    pub seldepth: usize,
    /// How far the player overrates the move.
    pub bias: Value,
}

impl Finding {
    pub fn mv(&self) -> Move {
        self.pv[0]
    }

    /// Whether the move is known to win, or to lose, within its distance. A bound the other way proves nothing.
    pub fn is_proof(&self) -> bool {
        (is_win(self.value) && self.bound != Bound::Upper) || (is_loss(self.value) && self.bound != Bound::Lower)
    }

    /// Whether a new result is to replace this one. A proof gives way only to a shorter one, or to its own full line.
    pub fn yields_to(&self, value: Value, bound: Bound) -> bool {
        let shorter = if self.value > 0 {
            value > self.value && bound != Bound::Upper
        } else {
            value < self.value && bound != Bound::Lower
        };
        !self.is_proof() || shorter || (value, bound) == (self.value, Bound::Exact)
    }
}

/// A proven result is never misjudged.
pub fn biased(value: Value, bias: Value) -> Value {
    if is_proven(value) { value } else { value + bias }
}

/// The lines to report when an iteration is cut short, from those of the last `complete` one and the `latest` finding
/// for every move, in the order of the search.
pub fn after_interruption(complete: Vec<Finding>, latest: &[&Finding]) -> Vec<Finding> {
    // Defences that were searched to different depths cannot be compared.
    if is_loss(complete[0].value) {
        return complete;
    }
    // Nor can estimates, so several lines take only proofs from the unfinished iteration.
    let wanted = complete.len();
    let mut lines = if wanted == 1 { vec![latest[0].clone()] } else { complete };
    for &proof in latest.iter().filter(|finding| finding.is_proof()) {
        match lines.iter_mut().find(|line| line.mv() == proof.mv()) {
            Some(line) => line.clone_from(proof),
            None if is_win(proof.value) => lines.push(proof.clone()),
            None => {}
        }
    }
    // A losing move is the best only once the others are known to lose no later.
    if let Some(best) = lines.iter().map(|line| line.value).max().filter(|&best| is_loss(best)) {
        let hope = latest.iter().min_by_key(|finding| Reverse(if is_loss(finding.value) { finding.value } else { 0 }));
        lines.extend(hope.filter(|hope| hope.value > best).map(|&hope| hope.clone()));
    }
    lines.sort_by_key(|line| Reverse(line.value));
    lines.truncate(wanted);
    lines
}

/// The findings as the world sees them, best first. `plies_to_draw` is what the fifty-move count leaves.
pub fn to_lines(findings: &[Finding], plies_to_draw: usize) -> Vec<Line> {
    let mut above = Value::MAX;
    let line = |finding: &Finding| {
        // A handicapped player may prefer a worse move, and then the better one is worth at least as much.
        let own = biased(finding.value, -finding.bias);
        let bound = if own > above { Bound::Lower } else { finding.bound };
        above = above.min(own);
        let score = to_score(above, finding.pv.len() >= plies_to_draw);
        Line { score, bound, seldepth: finding.seldepth.max(finding.pv.len()) as u32, pv: finding.pv.clone() }
    };
    findings.iter().map(line).collect()
}
