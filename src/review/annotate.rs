//! Writes a review into a game's record. What was there stays, except for an earlier review's notes.

use super::evaluation::Evaluation;
use super::findings::{Annotation, Mark, Review};
use crate::notation::pgn::{Ply, Record, Variation};
use crate::rules::{GameResult, Move, Position};

const EVAL_COMMAND: &str = "[%eval ";
const WAS_BETTER: &str = " was better (";

pub fn annotate(record: &mut Record, review: &Review) {
    let mut position = record.start.clone();
    for ((ply, after), annotation) in
        record.main_line.plies.iter_mut().zip(&review.findings[1..]).zip(&review.annotations)
    {
        set_evaluation(ply, after.evaluation);
        remove_annotations(ply, &position);
        if let Some(annotation) = annotation {
            add_annotation(ply, &position, annotation);
        }
        position.play_unchecked(ply.mv);
    }
    if let Some(outcome) = record.replay().outcome() {
        let by_the_rules = GameResult::from(outcome);
        if *record.result.get_or_insert(by_the_rules) != by_the_rules {
            let (comments, note) = (record.main_line.last_comments(), format!("By the rules the result is {outcome}."));
            comments.retain(|comment| *comment != note);
            comments.push(note);
        }
    }
}

/// A comment without its `[%eval]` commands.
fn prose(comment: &str) -> String {
    let (mut kept, mut rest) = (String::new(), comment);
    while let Some((before, after)) = rest.split_once(EVAL_COMMAND)
        && let Some((_, after)) = after.split_once(']')
    {
        kept += before;
        rest = after.trim_start();
    }
    (kept + rest).trim().into()
}

fn set_evaluation(ply: &mut Ply, evaluation: Evaluation) {
    let given = ply.comments.iter().map(|comment| prose(comment)).filter(|comment| !comment.is_empty());
    ply.comments = [format!("{EVAL_COMMAND}{evaluation}]")].into_iter().chain(given).collect();
}

fn add_annotation(ply: &mut Ply, position: &Position, Annotation { mark, better }: &Annotation) {
    // A move has room for one judgement, and its annotator's comes first.
    if ply.suffix().is_empty() {
        ply.glyphs.insert(0, mark.glyph());
    }
    ply.comments.push(format!("{mark}. {}{WAS_BETTER}{}).", position.san_unchecked(better.line[0]), better.evaluation));
    ply.variations.push(better.line.iter().copied().collect());
}

/// Takes out what [`add_annotation`] once wrote, which a deeper search may contradict.
fn remove_annotations(ply: &mut Ply, position: &Position) {
    let Ply { comments, glyphs, variations, .. } = ply;
    comments.retain(|comment| {
        let Some((mark, better)) = read_annotation(comment, position) else { return true };
        glyphs.retain(|&glyph| glyph != mark.glyph());
        let is_ours = |line: &Variation| {
            let moves = line.plies.iter().map(|ply| ply.mv);
            moves.clone().next() == Some(better) && *line == moves.collect()
        };
        if let Some(index) = variations.iter().rposition(is_ours) {
            variations.remove(index);
        }
        false
    });
}

/// The mark and the better move that a review wrote as this comment.
pub fn read_annotation(comment: &str, position: &Position) -> Option<(Mark, Move)> {
    let (name, rest) = comment.split_once(". ")?;
    let (better, evaluation) = rest.strip_suffix(").")?.split_once(WAS_BETTER)?;
    let mark = Mark::ALL.into_iter().find(|mark| mark.to_string() == name && !evaluation.contains(' '))?;
    Some((mark, position.parse_san(better).ok()?))
}
