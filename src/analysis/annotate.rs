//! Writes a review into a game's record. What was there stays, except for older evaluations.

use super::evaluation::Evaluation;
use super::review::{Lapse, Review};
use crate::board::Position;
use crate::game::pgn::{Ply, Record, Verdict};

const EVAL_COMMAND: &str = "[%eval ";

pub fn annotate(record: &mut Record, review: &Review) {
    let mut position = record.start.clone();
    for ((ply, after), lapse) in record.main_line.plies.iter_mut().zip(&review.findings[1..]).zip(&review.lapses) {
        set_evaluation(ply, after.evaluation);
        if let Some(lapse) = lapse {
            add_lapse(ply, &position, lapse);
        }
        position.play_unchecked(ply.mv);
    }
    if let Some(outcome) = record.game().outcome() {
        let by_the_rules = Verdict::from(outcome.winner);
        if *record.result.get_or_insert(by_the_rules) != by_the_rules {
            let line = &mut record.main_line;
            let comments = line.plies.last_mut().map_or(&mut line.comments, |ply| &mut ply.comments);
            add_once(comments, format!("By the rules the result is {outcome}."));
        }
    }
}

/// A comment without its `[%eval]` commands.
pub fn prose(comment: &str) -> String {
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

fn add_lapse(ply: &mut Ply, position: &Position, Lapse { mark, better }: &Lapse) {
    // A move has room for one judgement, and its annotator's comes first.
    if ply.glyphs.iter().all(|glyph| glyph.suffix().is_none()) {
        ply.glyphs.insert(0, mark.glyph());
    }
    add_once(
        &mut ply.comments,
        format!("{mark}. {} was better ({}).", position.san(better.line[0]), better.evaluation),
    );
    add_once(&mut ply.variations, better.line.iter().copied().collect());
}

/// Analysing a game again must not double its notes.
fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
