//! `crossroads analyse --json`: the object for a position, and that for a game.

use std::collections::BTreeMap;

use crossroads::notation::pgn::Record;
use crossroads::review::{Annotation, Evaluation, Review};
use crossroads::rules::{Color, Game, Move, Position, Score};
use crossroads::search::{Bound, Line, Report};
use serde::Serialize;

use crate::json::ScoreFields;

/// What the search found in one position.
#[derive(Serialize)]
pub struct PositionObject {
    /// The line of the file on which the position stands.
    pub line: Option<usize>,
    pub id: Option<String>,
    fen: String,
    bestmove: Option<String>,
    #[serde(flatten)]
    score: ScoreFields,
    depth: u32,
    nodes: u64,
    lines: Vec<LineObject>,
    result: Option<&'static str>,
    ending: Option<String>,
}

impl PositionObject {
    /// The object for the last position of `game`. There is no `report` if the game is over.
    pub fn new(game: &Game, report: Option<&Report>) -> Self {
        let position = game.position();
        let outcome = game.outcome();
        let score = match (report, outcome.and_then(|outcome| outcome.winner)) {
            (Some(report), _) => report.score(),
            (None, Some(winner)) if winner == position.side_to_move() => Score::WinIn(0),
            (None, Some(_)) => Score::LossIn(0),
            (None, None) => Score::Centipawns(0),
        };
        let lines = report.iter().flat_map(|report| &report.lines);
        Self {
            line: None,
            id: None,
            fen: position.to_string(),
            bestmove: report.map(|report| report.best_move().to_string()),
            score: score.into(),
            depth: report.map_or(0, |report| report.depth),
            nodes: report.map_or(0, |report| report.nodes),
            lines: lines.map(|line| LineObject::new(position, line)).collect(),
            result: outcome.map(|outcome| outcome.result()),
            ending: outcome.map(|outcome| outcome.ending.to_string()),
        }
    }
}

#[derive(Serialize)]
struct LineObject {
    #[serde(flatten)]
    variation: Variation,
    bound: &'static str,
}

impl LineObject {
    fn new(position: &Position, line: &Line) -> Self {
        let bound = match line.bound {
            Bound::Exact => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        };
        Self { variation: Variation::new(position, line.score, &line.pv), bound }
    }
}

/// A line of play with its score.
#[derive(Serialize)]
struct Variation {
    #[serde(flatten)]
    score: ScoreFields,
    pv: Vec<String>,
    san: Vec<String>,
}

impl Variation {
    fn new(start: &Position, score: Score, moves: &[Move]) -> Self {
        let mut position = start.clone();
        let mut san = Vec::new();
        for &mv in moves {
            san.push(position.san_unchecked(mv));
            position.play_unchecked(mv);
        }
        Self { score: score.into(), pv: moves.iter().map(Move::to_string).collect(), san }
    }
}

/// A reviewed game.
#[derive(Serialize)]
pub struct GameObject<'a> {
    /// The game's number in the file.
    game: u64,
    tags: BTreeMap<&'a str, &'a str>,
    fen: String,
    result: Option<String>,
    moves: Vec<MoveObject>,
}

impl<'a> GameObject<'a> {
    pub fn new(number: u64, record: &'a Record, review: &Review) -> Self {
        let mut position = record.start.clone();
        let mut moves = Vec::new();
        for (ply, found) in record.main_line.plies.iter().zip(review.moves()) {
            moves.push(MoveObject::new(&position, ply.mv, found.after, found.annotation));
            position.play_unchecked(ply.mv);
        }
        Self {
            game: number,
            tags: record.tags.iter().collect(),
            fen: record.start.to_string(),
            result: record.result.map(|result| result.to_string()),
            moves,
        }
    }
}

#[derive(Serialize)]
struct MoveObject {
    r#move: String,
    san: String,
    #[serde(flatten)]
    score: ScoreFields,
    mark: Option<String>,
    better: Option<Variation>,
}

impl MoveObject {
    fn new(position: &Position, mv: Move, after: Evaluation, annotation: Option<&Annotation>) -> Self {
        let better = annotation.map(|annotation| &annotation.better);
        Self {
            r#move: mv.to_string(),
            san: position.san_unchecked(mv),
            score: score_of_move(position.side_to_move(), after).into(),
            mark: annotation.map(|annotation| annotation.mark.to_string().to_lowercase()),
            better: better.map(|better| Variation::new(position, better.evaluation.score, &better.pv)),
        }
    }
}

/// The score of a move for the side that plays it, given that of the position `after` it. A win or a loss is one ply
/// further away, so a move that wins at once is a mate in one, as it is in a search's lines.
fn score_of_move(mover: Color, after: Evaluation) -> Score {
    // Whether `after` is already from the mover's side.
    let is_for_mover = after.side == mover;
    match after.score {
        Score::Centipawns(centipawns) if is_for_mover => Score::Centipawns(centipawns),
        Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
        Score::WinIn(plies) if is_for_mover => Score::WinIn(plies + 1),
        Score::LossIn(plies) if !is_for_mover => Score::WinIn(plies + 1),
        Score::WinIn(plies) | Score::LossIn(plies) => Score::LossIn(plies + 1),
    }
}
