//! The mistakes that have been found, and which of them are worth reporting.

use std::collections::HashSet;

use super::cause::{Cause, Explanation, Rule};
use super::line::Line;
use crate::rules::{Move, Position};

/// A rule that is broken for this many kinds of piece is taken to be broken in code that all pieces share.
const WIDESPREAD_KINDS: usize = 4;

/// One mistake of a generator, in a small position.
pub struct Mistake {
    /// A sentence that names the rule.
    pub rule: String,
    /// The position to give the generator.
    pub position: Position,
    /// The moves to play from it. There are none unless the mistake needs them.
    pub moves: Vec<Move>,
    /// The depth at which the mistake shows after those moves.
    pub depth: u32,
    /// The legal moves that the generator leaves out there.
    pub missing: Vec<Move>,
    /// The moves that it lists there although they are illegal, or lists a second time.
    pub extra: Vec<String>,
    pub(super) cause: Cause,
}

impl Mistake {
    /// A mistake that shows in the count of `depth` at the end of `line`, with no missing or extra moves.
    pub(super) fn new(line: Line, depth: u32, explanation: Explanation) -> Self {
        Self {
            rule: explanation.sentence,
            position: line.root,
            moves: line.moves,
            depth,
            missing: Vec::new(),
            extra: Vec::new(),
            cause: explanation.cause,
        }
    }

    /// Whether the generator crashed or refused, as opposed to counting wrongly.
    pub fn is_failure_to_answer(&self) -> bool {
        self.cause.rule == Rule::Answer
    }
}

/// All the mistakes of one generator.
#[derive(Default)]
pub struct Mistakes {
    /// Many of them may have the same cause.
    list: Vec<Mistake>,
    /// The index of the first one that [`Mistakes::new_causes`] has not looked at.
    first_new: usize,
    /// A later mistake is not reported if one of these causes explains it.
    known_causes: HashSet<Cause>,
}

impl Mistakes {
    pub fn push(&mut self, mistake: Mistake) {
        self.list.push(mistake);
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Whether any of the mistakes breaks `rule`.
    pub fn any_breaks(&self, rule: Rule) -> bool {
        self.list.iter().any(|mistake| mistake.cause.rule == rule)
    }

    /// The smallest example of each cause that was found since the last call, and does not follow from another cause.
    pub fn new_causes(&mut self) -> Vec<&Mistake> {
        let first_new = std::mem::replace(&mut self.first_new, self.list.len());
        // The basic rules come first, so that a cause is known before the mistakes that follow from it.
        self.list[first_new..].sort_by_key(|mistake| (mistake.cause.rule, mistake.position.occupied().len()));

        let all_causes: HashSet<Cause> = self.list.iter().map(|mistake| mistake.cause).collect();
        let is_widespread = |rule| all_causes.iter().filter(|cause| cause.rule == rule).count() >= WIDESPREAD_KINDS;
        let mut examples = Vec::new();
        for mistake in &self.list[first_new..] {
            let cause = mistake.cause;
            let is_new = !self.known_causes.iter().any(|known| known.explains(cause, is_widespread(known.rule)));
            if is_new {
                examples.push(mistake);
            }
            // A piece that moves wrongly also attacks wrongly, so even an unreported mistake of movement can explain
            // later ones. Other unreported mistakes are only consequences, and explain nothing.
            if is_new || cause.rule.is_movement() {
                self.known_causes.insert(cause);
            }
        }
        examples
    }
}
