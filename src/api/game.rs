//! A game with its variations and comments, as the page shows it.

use serde::Serialize;

use super::given::{GivenGame, GivenVariation};
use super::notes::{EvalSource, Notes};
use super::position::{Snapshot, Step, check_length, legal_move};
use super::reply::{Refusal, refuse};
use super::score::Verdict;
use crate::notation::pgn::{Fault, Reader, Record};
use crate::rules::Game;

/// All that the page shows of a game. It serializes as the page's type `Game`.
#[derive(Serialize)]
pub struct GameView {
    /// Each tag's name and value.
    tags: Vec<(String, String)>,
    start: Snapshot,
    /// The result that the record states. A result by the rules is on the move that brings it about.
    verdict: Option<Verdict>,
    /// The commands before the first move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    data: Vec<String>,
    line: VariationView,
}

#[derive(Serialize)]
struct VariationView {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    plies: Vec<PlyView>,
}

#[derive(Serialize)]
struct PlyView {
    #[serde(flatten)]
    step: Step,
    #[serde(flatten)]
    notes: Notes,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    suggested: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<VariationView>,
}

impl GameView {
    /// The view of a record that has just been [annotated](crate::review::annotate). Its moves must all be legal.
    pub fn reviewed(record: &Record) -> Self {
        Self::new(record, record.into(), EvalSource::Review).expect("the moves are legal")
    }

    /// The view of the first game of some PGN.
    pub(super) fn read(pgn: &str) -> Result<Self, Refusal> {
        let record = read(pgn)?;
        let given = GivenGame::from(&record);
        let evals = eval_source(&given);
        Self::new(&record, given, evals)
    }

    /// Checks a game that the page has stored, and finds all its positions.
    pub(super) fn replay(given: GivenGame) -> Result<Self, Refusal> {
        let evals = eval_source(&given);
        Self::new(&given.header()?, given, evals)
    }

    /// Takes the tags, the first position and the result from `header`, and the rest from `given`.
    fn new(header: &Record, given: GivenGame, evals: EvalSource) -> Result<Self, Refusal> {
        let mut game = Game::new(header.start.clone());
        let start = Snapshot::new(&game);
        let line = VariationView::play(given.line, &mut game, evals)?;
        Ok(Self {
            tags: header.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            start,
            verdict: Verdict::stated(header, game.outcome()),
            data: given.data,
            line,
        })
    }
}

impl VariationView {
    /// Plays a variation from the end of `game`, and returns its view.
    fn play(variation: GivenVariation, game: &mut Game, evals: EvalSource) -> Result<Self, Refusal> {
        check_length(variation.plies.len())?;
        let mut plies = Vec::new();
        for mut ply in variation.plies {
            let mv = legal_move(game.position(), &ply.uci)?;
            let mut variations = Vec::new();
            for other in std::mem::take(&mut ply.variations) {
                variations.push(Self::play(other, &mut game.clone(), evals)?);
            }
            let suggested = ply.suggested;
            let notes = Notes::new(ply, game.position(), evals)?;
            plies.push(PlyView { step: Step::play(game, mv), notes, suggested, variations });
        }
        Ok(Self { comments: variation.comments, plies })
    }
}

/// Many programs write `[%eval]`, but only our review writes its comments on bad moves.
fn eval_source(game: &GivenGame) -> EvalSource {
    let has_faults = game.line.plies.iter().flat_map(|ply| &ply.data).any(|text| Fault::split(text).is_some());
    if has_faults { EvalSource::Review } else { EvalSource::Unknown }
}

/// Reads the first game of some PGN.
pub(super) fn read(pgn: &str) -> Result<Record, Refusal> {
    match Reader::new(pgn.as_bytes()).next() {
        Some(record) => Ok(record?),
        None => refuse("there is no game"),
    }
}
