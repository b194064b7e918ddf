//! From a wrong count to the mistakes behind it.

use std::collections::HashMap;

use super::cause::{Cause, Explanation, Rule};
use super::extra::RACE_IS_WON;
use super::generator::{Generator, NoAnswer};
use super::line::Line;
use super::making;
use super::mistake::{Mistake, Mistakes};
use super::shrink::shrink;
use super::symptom::Symptom;
use crate::perft::compare::Mismatches;
use crate::perft::{Comparison, Counter, Difference, Divided, Fault, first_difference};
use crate::rules::{Piece, Position};

/// This many symptoms of one kind are shrunk. Later ones are taken to have the same cause.
const EXAMPLES_PER_KIND: u32 = 3;
/// A wrong sum is shrunk only up to this count, because each step of that repeats the whole count.
const MAX_NODES_TO_SHRINK: u64 = 50_000;

/// The result of one comparison.
pub enum Verdict {
    /// The generator answered.
    Compared(Comparison),
    /// It crashed or refused, as this message says.
    Failed(String),
}

impl Verdict {
    /// Whether the generator answered, and was right.
    pub(super) fn agrees(&self) -> bool {
        matches!(self, Self::Compared(Comparison::Agree(_)))
    }
}

/// Shrinking is slow, so symptoms are first sorted into kinds, and only a few of each kind are shrunk.
#[derive(PartialEq, Eq, Hash)]
struct SymptomKind {
    /// The cause as it appears before shrinking.
    likely_cause: Cause,
    /// For a missing move, the piece that makes it.
    mover: Option<Piece>,
}

/// The symptoms of one kind that have been shrunk.
struct Examples {
    count: u32,
    /// The number of pieces that were left in the smallest.
    fewest_pieces: u32,
}

impl Examples {
    /// Whether a further symptom can be skipped. One with fewer pieces than any example is still worth having.
    fn suffice_for(&self, line: &Line) -> bool {
        self.count >= EXAMPLES_PER_KIND && self.fewest_pieces <= line.pieces()
    }
}

/// Collects the mistakes of one generator.
pub struct Diagnosis<'a> {
    counter: &'a Counter<'a>,
    mistakes: Mistakes,
    examples: HashMap<SymptomKind, Examples>,
}

impl<'a> Diagnosis<'a> {
    /// A diagnosis that takes its right counts from `counter`.
    pub fn new(counter: &'a Counter<'a>) -> Self {
        Self { counter, mistakes: Mistakes::default(), examples: HashMap::new() }
    }

    /// Whether any mistake has been found.
    pub fn has_mistakes(&self) -> bool {
        !self.mistakes.is_empty()
    }

    /// Compares the counts from `root` at each depth up to `depth`, and examines the first that is wrong.
    pub fn deepen(&mut self, generator: &mut dyn Generator, root: &Position, depth: u32) -> Result<Verdict, NoAnswer> {
        let mut verdict = Verdict::Compared(Comparison::Agree(1));
        for depth in 1..=depth {
            let answer = generator.divide(root, &[], depth);
            verdict = self.examine(generator, root, depth, answer)?;
            if !verdict.agrees() {
                break;
            }
        }
        Ok(verdict)
    }

    /// Compares the generator's `answer` for `root` with ours, and records the mistakes behind any difference.
    pub(super) fn examine(
        &mut self,
        generator: &mut dyn Generator,
        root: &Position,
        depth: u32,
        answer: Result<Divided, NoAnswer>,
    ) -> Result<Verdict, NoAnswer> {
        let verdict = self.compare(generator, root, depth, answer)?;
        match &verdict {
            Verdict::Compared(Comparison::Agree(_)) => {}
            Verdict::Compared(Comparison::Differ(difference)) => {
                let has_wrong_moves = self.examine_moves(generator, root, difference)?;
                if !has_wrong_moves {
                    self.examine_sum(generator, root, depth, difference)?;
                }
            }
            Verdict::Failed(message) => self.examine_failure(generator, root, depth, message)?,
        }
        Ok(verdict)
    }

    /// One example of each cause that was found since the last call, and does not follow from another.
    pub fn new_causes(&mut self) -> Vec<&Mistake> {
        self.mistakes.new_causes()
    }

    /// Follows a wrong count in the generator's `answer` down the tree, asking it for the counts on the way.
    fn compare(
        &self,
        generator: &mut dyn Generator,
        root: &Position,
        depth: u32,
        answer: Result<Divided, NoAnswer>,
    ) -> Result<Verdict, NoAnswer> {
        let mut first_answer = Some(answer);
        let comparison = first_difference(self.counter, root, depth, |moves, depth| {
            first_answer.take().unwrap_or_else(|| generator.divide(root, moves, depth))
        });
        match comparison {
            Ok(comparison) => Ok(Verdict::Compared(comparison)),
            Err(NoAnswer::Failed(message)) => Ok(Verdict::Failed(message)),
            Err(other) => Err(other),
        }
    }

    /// Records the mistakes in the generator's list of moves where the difference is. Returns false if that list is
    /// right at depth 1, so that the fault shows only in deeper counts.
    fn examine_moves(
        &mut self,
        generator: &mut dyn Generator,
        root: &Position,
        difference: &Difference,
    ) -> Result<bool, NoAnswer> {
        let line = Line { root: root.clone(), moves: difference.moves.clone() };
        let symptoms = wrong_moves(generator, &line)?;
        if symptoms.is_empty() {
            return Ok(false);
        }
        // Most symptoms also show when the last position is given as a FEN. One that comes from a wrongly made move
        // shows only if the generator plays that move. So each is examined in the shortest tail of the line that has
        // it.
        let mut tails = Vec::new();
        for skipped in (1..=line.moves.len()).rev() {
            let tail = line.skip(skipped);
            let tail_symptoms = wrong_moves(generator, &tail)?;
            tails.push((tail, tail_symptoms));
        }
        for symptom in &symptoms {
            let shortest = tails.iter().find(|(_, tail_symptoms)| tail_symptoms.contains(symptom));
            self.examine_symptom(generator, shortest.map_or(&line, |(tail, _)| tail), symptom)?;
        }
        Ok(true)
    }

    /// Shrinks the line around one symptom and records the mistake, unless there are enough of its kind.
    fn examine_symptom(
        &mut self,
        generator: &mut dyn Generator,
        line: &Line,
        symptom: &Symptom,
    ) -> Result<(), NoAnswer> {
        let original = line.end();
        let missing_move = match symptom {
            Symptom::Missing(mv) if line.moves.is_empty() => Some(*mv),
            _ => None,
        };
        let kind = SymptomKind {
            likely_cause: explain(line, symptom, false).cause,
            mover: missing_move.map(|mv| original.mover(mv)),
        };
        if self.examples.get(&kind).is_some_and(|examples| examples.suffice_for(line)) {
            return Ok(());
        }

        let small = shrink(line.clone(), missing_move, |line| {
            let position = line.end();
            if !symptom.means_the_same(&original, &position) {
                return Ok(false);
            }
            Ok(line.ask(generator, 1)?.is_some_and(|answer| symptom.shows_in(&position, &answer)))
        })?;
        let examples = self.examples.entry(kind).or_insert(Examples { count: 0, fewest_pieces: u32::MAX });
        examples.count += 1;
        examples.fewest_pieces = examples.fewest_pieces.min(small.pieces());

        let answer = small.ask(generator, 1)?.unwrap_or_default();
        let explanation = explain(&small, symptom, answer.lines.is_empty());
        let Mismatches { missing, extra, .. } = Mismatches::of_moves(&small.end(), &answer);
        self.mistakes.push(Mistake { missing, extra, ..Mistake::new(small, 1, explanation) });
        Ok(())
    }

    /// Records a count that is wrong although every list of moves is right at depth 1.
    fn examine_sum(
        &mut self,
        generator: &mut dyn Generator,
        root: &Position,
        depth: u32,
        difference: &Difference,
    ) -> Result<(), NoAnswer> {
        let position = &difference.position;
        let is_after_race = position.is_home(!position.side_to_move());
        let rule = if is_after_race { Rule::RaceEnds } else { Rule::Sum };
        if self.mistakes.any_breaks(rule) {
            return Ok(());
        }
        // The generator may count this position rightly as a root, and wrongly inside a tree. So the example starts one
        // move earlier, or at the original root if even that count is right.
        let plies = difference.moves.len().saturating_sub(1);
        let parent = Line { root: root.clone(), moves: difference.moves[..plies].to_vec() }.end();
        let parent_depth = depth - plies as u32;
        let (mut line, depth) = if self.has_wrong_sum(generator, &parent, parent_depth)? {
            (Line::at(parent), parent_depth)
        } else {
            (Line::at(root.clone()), depth)
        };
        if self.counter.count(&line.root, depth)? <= MAX_NODES_TO_SHRINK {
            line = shrink(line, None, |line| self.has_wrong_sum(generator, &line.root, depth))?;
        }

        let advice = if is_after_race {
            RACE_IS_WON
        } else {
            "check how moves are unmade, the hash table, and any shortcut at the last ply"
        };
        let sentence =
            format!("The moves are right one ply at a time, but the count at depth {depth} is not: {advice}.");
        self.mistakes.push(Mistake::new(line, depth, Explanation::new(rule, None, sentence)));
        Ok(())
    }

    /// Whether the count from `root` is wrong, and no missing or extra move accounts for it.
    fn has_wrong_sum(&self, generator: &mut dyn Generator, root: &Position, depth: u32) -> Result<bool, NoAnswer> {
        let answer = generator.divide(root, &[], depth);
        let Verdict::Compared(Comparison::Differ(difference)) = self.compare(generator, root, depth, answer)? else {
            return Ok(false);
        };
        let line = Line { root: root.clone(), moves: difference.moves };
        Ok(matches!(difference.fault, Fault::Count { .. }) || wrong_moves(generator, &line)?.is_empty())
    }

    /// Records a crash or a refusal, in the smallest and shallowest count that has it.
    fn examine_failure(
        &mut self,
        generator: &mut dyn Generator,
        root: &Position,
        mut depth: u32,
        message: &str,
    ) -> Result<(), NoAnswer> {
        if self.mistakes.any_breaks(Rule::Answer) {
            return Ok(());
        }
        let mut message = message.to_owned();
        let mut fails = |line: &Line, depth| match generator.divide(&line.root, &[], depth) {
            Ok(_) => Ok(false),
            Err(NoAnswer::Failed(latest)) => {
                message = latest;
                Ok(true)
            }
            Err(other) => Err(other),
        };
        // Go down the tree for as long as the count after some move fails too.
        let mut line = Line::at(root.clone());
        'descend: while depth > 1 {
            for mv in line.root.legal_moves() {
                let child = Line::at(line.root.after(mv));
                if fails(&child, depth - 1)? {
                    line = child;
                    depth -= 1;
                    continue 'descend;
                }
            }
            break;
        }
        let line = shrink(line, None, |line| fails(line, depth))?;
        self.mistakes.push(Mistake::new(line, depth, Explanation::new(Rule::Answer, None, message)));
        Ok(())
    }
}

/// What is wrong with the generator's list of moves at the end of `line`.
fn wrong_moves(generator: &mut dyn Generator, line: &Line) -> Result<Vec<Symptom>, NoAnswer> {
    let Some(answer) = line.ask(generator, 1)? else { return Ok(Vec::new()) };
    let Mismatches { missing, extra, .. } = Mismatches::of_moves(&line.end(), &answer);
    Ok(Symptom::list(&missing, &extra))
}

/// Names the cause of a symptom at the end of `line`. `lists_nothing` says that the generator gives no move there.
fn explain(line: &Line, symptom: &Symptom, lists_nothing: bool) -> Explanation {
    // Shrinking sets the halfmove clock to 0 if it can, so a clock that is left is part of the fault.
    if lists_nothing && line.root.halfmove_clock() > 0 {
        let sentence = "The game goes on whatever the halfmove clock says: perft ignores the fifty-move rule.";
        return Explanation::new(Rule::Counters, None, sentence.into());
    }
    let explanation = symptom.explain(&line.end(), lists_nothing);
    if line.moves.is_empty() { explanation } else { making::explain(line, explanation) }
}
