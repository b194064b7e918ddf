//! Writes a review into a game's record.

use super::findings::Review;
use crate::notation::pgn::{Fault, Ply, Record, Variation};
use crate::rules::{GameResult, Move, Position};

/// Gives every move of the main line a score, and every bad one a mark, a comment and a better line.
///
/// `review` must be of this record's game. All that the record held stays, except for an earlier review's notes.
pub fn annotate(record: &mut Record, review: &Review) {
    let mut position = record.start.clone();
    for (ply, found) in record.main_line.plies.iter_mut().zip(review.moves()) {
        ply.set_eval(found.after.into());
        remove_annotations(ply, &position);
        if let Some(annotation) = found.annotation {
            ply.add_fault(annotation.fault(&position));
            ply.variations.push(annotation.better.pv.iter().copied().collect());
        }
        position.play_unchecked(ply.mv);
    }
    check_result(record);
}

/// Takes out the mark, comment and line of an earlier review, since a deeper search may contradict it.
fn remove_annotations(ply: &mut Ply, position: &Position) {
    for text in std::mem::take(&mut ply.comments) {
        if let Some((fault, words)) = Fault::split(&text)
            && let Some(better) = fault.better_move(position)
        {
            ply.glyphs.retain(|&glyph| glyph != fault.mark.glyph());
            if let Some(index) = ply.variations.iter().rposition(|line| is_bare_line_from(line, better)) {
                ply.variations.remove(index);
            }
            if !words.is_empty() {
                ply.comments.push(words.trim().into());
            }
        } else {
            ply.comments.push(text);
        }
    }
}

/// Whether a variation begins with `first` and holds nothing but moves. One that a person has annotated must stay.
fn is_bare_line_from(line: &Variation, first: Move) -> bool {
    let bare: Variation = line.plies.iter().map(|ply| ply.mv).collect();
    line.plies.first().is_some_and(|ply| ply.mv == first) && *line == bare
}

/// Fills in a missing result. If the record states another result than the rules give, a comment says so.
fn check_result(record: &mut Record) {
    let Some(outcome) = record.replay().outcome() else { return };
    let by_the_rules = GameResult::from(outcome);
    let stated = *record.result.get_or_insert(by_the_rules);
    if stated != by_the_rules {
        let note = format!("By the rules the result is {outcome}.");
        let comments = record.main_line.last_comments();
        comments.retain(|comment| *comment != note);
        comments.push(note);
    }
}
