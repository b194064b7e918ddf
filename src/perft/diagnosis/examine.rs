//! From a wrong count to the mistakes behind it.

use std::collections::{HashMap, HashSet};

use super::cause::{Cause, Explanation, Rule};
use super::extra::RACE_IS_WON;
use super::generator::{Generator, NoAnswer};
use super::line::Line;
use super::making;
use super::shrink::shrink;
use super::symptom::Symptom;
use crate::perft::compare::Mismatches;
use crate::perft::{Comparison, Counter, Difference, Divided, Fault, first_difference};
use crate::rules::{Move, Piece, Position};

/// How many symptoms that look alike are shrunk. Later ones are taken to have the same cause.
const SHRINKS_PER_LOOK: u32 = 3;
/// A rule that is broken for this many kinds of piece is broken in code that they share.
const WIDESPREAD: usize = 4;
/// A wrong sum is shrunk only up to this count, because each step of that repeats the whole count.
const MAX_NODES_TO_SHRINK: u64 = 50_000;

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
    cause: Cause,
}

impl Mistake {
    /// Whether the generator crashed or refused, as opposed to counting wrongly.
    pub fn is_failure_to_answer(&self) -> bool {
        self.cause.rule == Rule::Answer
    }
}

/// The result of one comparison.
pub enum Verdict {
    /// The generator answered.
    Compared(Comparison),
    /// It crashed or refused, as this message tells.
    Failed(String),
}

/// What can be seen of a symptom before it is shrunk.
#[derive(PartialEq, Eq, Hash)]
struct Look {
    cause: Cause,
    /// The piece whose move is missing.
    mover: Option<Piece>,
}

/// The work done on the symptoms of one look.
struct Shrinks {
    count: u32,
    fewest_pieces: u32,
}

/// Collects the mistakes of one generator.
pub struct Diagnosis<'a> {
    counter: &'a Counter<'a>,
    /// Every mistake found, the same cause perhaps many times.
    mistakes: Vec<Mistake>,
    /// How many of them [`Diagnosis::new_causes`] has dealt with.
    concluded: usize,
    /// The causes that may account for later mistakes.
    known: HashSet<Cause>,
    shrinks: HashMap<Look, Shrinks>,
}

impl<'a> Diagnosis<'a> {
    /// A diagnosis that takes its right counts from `counter`.
    pub fn new(counter: &'a Counter<'a>) -> Self {
        Self { counter, mistakes: Vec::new(), concluded: 0, known: HashSet::new(), shrinks: HashMap::new() }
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
            if !matches!(verdict, Verdict::Compared(Comparison::Agree(_))) {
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
                if !self.examine_moves(generator, root, difference)? {
                    self.examine_sum(generator, root, depth, difference)?;
                }
            }
            Verdict::Failed(message) => self.examine_failure(generator, root, depth, message)?,
        }
        Ok(verdict)
    }

    /// One example of each cause that was found since the last call, and does not follow from another.
    pub fn new_causes(&mut self) -> Vec<&Mistake> {
        let first_new = std::mem::replace(&mut self.concluded, self.mistakes.len());
        self.mistakes[first_new..].sort_by_key(|mistake| (mistake.cause.rule, mistake.position.occupied().len()));

        let causes: HashSet<Cause> = self.mistakes.iter().map(|mistake| mistake.cause).collect();
        let is_widespread = |rule| causes.iter().filter(|cause| cause.rule == rule).count() >= WIDESPREAD;
        let mut new_causes = Vec::new();
        for mistake in &self.mistakes[first_new..] {
            let cause = mistake.cause;
            let is_new = !self.known.iter().any(|known| known.explains(cause, is_widespread(known.rule)));
            if is_new {
                new_causes.push(mistake);
            }
            // A wrong move changes what the piece attacks, wherever it comes from. Any other mistake that only follows
            // from a cause shows nothing about its own rule.
            if is_new || cause.rule.is_movement() {
                self.known.insert(cause);
            }
        }
        new_causes
    }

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

    /// Records the mistakes in a list of moves. Returns false if the list is right when it is asked for by itself.
    fn examine_moves(
        &mut self,
        generator: &mut dyn Generator,
        root: &Position,
        difference: &Difference,
    ) -> Result<bool, NoAnswer> {
        let line = Line { root: root.clone(), moves: difference.moves.clone() };
        let symptoms = wrong_moves(generator, &line)?;
        // The tails of the line, shortest first, with their symptoms. A symptom needs only the first that has it.
        let mut tails = Vec::new();
        if !symptoms.is_empty() {
            for skipped in (1..=line.moves.len()).rev() {
                let tail = line.skip(skipped);
                tails.push((wrong_moves(generator, &tail)?, tail));
            }
        }
        for symptom in &symptoms {
            let shortest = tails.iter().find(|(found, _)| found.contains(symptom));
            self.examine_symptom(generator, shortest.map_or(&line, |(_, tail)| tail), symptom)?;
        }
        Ok(!symptoms.is_empty())
    }

    fn examine_symptom(
        &mut self,
        generator: &mut dyn Generator,
        line: &Line,
        symptom: &Symptom,
    ) -> Result<(), NoAnswer> {
        let original = line.end();
        let missing = match symptom {
            Symptom::Missing(mv) if line.moves.is_empty() => Some(*mv),
            _ => None,
        };
        let look = Look { cause: explain(line, symptom, false).cause, mover: missing.map(|mv| original.mover(mv)) };
        let is_known = |done: &Shrinks| done.count >= SHRINKS_PER_LOOK && done.fewest_pieces <= line.pieces();
        if self.shrinks.get(&look).is_some_and(is_known) {
            return Ok(());
        }

        let small = shrink(line.clone(), missing, |line| {
            let position = line.end();
            if !symptom.means_the_same(&original, &position) {
                return Ok(false);
            }
            Ok(line.ask(generator, 1)?.is_some_and(|answer| symptom.shows_in(&position, &answer)))
        })?;
        let done = self.shrinks.entry(look).or_insert(Shrinks { count: 0, fewest_pieces: u32::MAX });
        done.count += 1;
        done.fewest_pieces = done.fewest_pieces.min(small.pieces());

        let answer = small.ask(generator, 1)?.unwrap_or_default();
        let explanation = explain(&small, symptom, answer.lines.is_empty());
        let Mismatches { missing, extra, .. } = Mismatches::of_moves(&small.end(), &answer);
        self.mistakes.push(Mistake { missing, extra, ..mistake(small, 1, explanation) });
        Ok(())
    }

    /// Records a count that is wrong although every list of moves is right when it is asked for by itself.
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
        if self.has_broken(rule) {
            return Ok(());
        }
        // A count that is right by itself may be wrong as a part of its parent's.
        let plies = difference.moves.len().saturating_sub(1);
        let parent = Line { root: root.clone(), moves: difference.moves[..plies].to_vec() }.end();
        let parent_depth = depth - plies as u32;
        let (mut line, depth) = match self.has_wrong_sum(generator, &parent, parent_depth)? {
            true => (Line::at(parent), parent_depth),
            false => (Line::at(root.clone()), depth),
        };
        if self.counter.count(&line.root, depth)? <= MAX_NODES_TO_SHRINK {
            line = shrink(line, None, |line| self.has_wrong_sum(generator, &line.root, depth))?;
        }

        let advice = match is_after_race {
            true => RACE_IS_WON,
            false => "check how moves are unmade, the hash table, and any shortcut at the last ply",
        };
        let sentence =
            format!("The moves are right one ply at a time, but the count at depth {depth} is not: {advice}.");
        self.mistakes.push(mistake(line, depth, Explanation::new(rule, None, sentence)));
        Ok(())
    }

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
        if self.has_broken(Rule::Answer) {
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
        self.mistakes.push(mistake(line, depth, Explanation::new(Rule::Answer, None, message)));
        Ok(())
    }

    fn has_broken(&self, rule: Rule) -> bool {
        self.mistakes.iter().any(|mistake| mistake.cause.rule == rule)
    }
}

/// A mistake with no wrong moves to show.
fn mistake(line: Line, depth: u32, explanation: Explanation) -> Mistake {
    let Explanation { cause, sentence } = explanation;
    Mistake {
        rule: sentence,
        position: line.root,
        moves: line.moves,
        depth,
        missing: Vec::new(),
        extra: Vec::new(),
        cause,
    }
}

/// What is wrong with the generator's list of moves at the end of `line`.
fn wrong_moves(generator: &mut dyn Generator, line: &Line) -> Result<Vec<Symptom>, NoAnswer> {
    let Some(answer) = line.ask(generator, 1)? else { return Ok(Vec::new()) };
    let Mismatches { missing, extra, .. } = Mismatches::of_moves(&line.end(), &answer);
    Ok(Symptom::list(&missing, &extra))
}

fn explain(line: &Line, symptom: &Symptom, lists_nothing: bool) -> Explanation {
    // Shrinking clears the counters unless the fault needs them.
    if lists_nothing && line.root.halfmove_clock() > 0 {
        let sentence = "The game goes on whatever the halfmove clock says: perft ignores the fifty-move rule.";
        return Explanation::new(Rule::Counters, None, sentence.into());
    }
    let explanation = symptom.explain(&line.end(), lists_nothing);
    if line.moves.is_empty() { explanation } else { making::explain(line, explanation) }
}
