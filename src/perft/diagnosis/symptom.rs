//! One wrong entry in a generator's list of moves.

use super::cause::{Explanation, Rule};
use super::{extra, missing};
use crate::perft::Divided;
use crate::perft::compare::Mismatches;
use crate::rules::{Move, Position};

#[derive(Clone, PartialEq, Eq)]
pub enum Symptom {
    /// This legal move is not listed.
    Missing(Move),
    /// The move of this name is illegal, or is listed twice.
    Extra(String),
}

impl Symptom {
    /// One symptom for each missing or extra move. A move with the right squares and a wrong letter after them is in
    /// both lists, and counts only as extra.
    pub fn list(missing: &[Move], extra: &[String]) -> Vec<Self> {
        let mut symptoms: Vec<_> = extra.iter().cloned().map(Self::Extra).collect();
        for &mv in missing {
            let squares = format!("{}{}", mv.from(), mv.to());
            if !extra.iter().any(|name| name.starts_with(&squares)) {
                symptoms.push(Self::Missing(mv));
            }
        }
        symptoms
    }

    /// Whether a generator's answer for `position` has this symptom.
    pub fn shows_in(&self, position: &Position, answer: &Divided) -> bool {
        let Mismatches { missing, extra, .. } = Mismatches::of_moves(position, answer);
        match self {
            Self::Missing(mv) => missing.contains(mv),
            Self::Extra(name) => extra.contains(name),
        }
    }

    /// Whether this symptom of `original` would break the same rule in `position`. Shrinking must not turn one fault
    /// into another.
    pub fn means_the_same(&self, original: &Position, position: &Position) -> bool {
        match self {
            Self::Missing(mv) => position.is_legal(*mv),
            Self::Extra(name) => {
                let old_rule = extra::explain(original, name).cause.rule;
                let new_rule = extra::explain(position, name).cause.rule;
                // A move against two pins or checks may shrink to one that breaks only one of them.
                let is_compound = matches!(old_rule, Rule::BothPins | Rule::BothChecks);
                new_rule == old_rule || (is_compound && new_rule.forbids_exposure())
            }
        }
    }

    /// The rule that is broken. For a missing move that is only a guess until the position has been shrunk.
    pub fn explain(&self, position: &Position, lists_nothing: bool) -> Explanation {
        match self {
            Self::Missing(mv) => missing::explain(position, *mv, lists_nothing),
            Self::Extra(name) => extra::explain(position, name),
        }
    }
}
