//! A game with its variations and comments, as the page shows it.

use serde::Serialize;

use super::notes::Notes;
use super::position::{Snapshot, Step};
use super::reply::{Refusal, refuse};
use super::score::Verdict;
use crate::notation::pgn::{Glyph, Reader, Record, Variation};
use crate::rules::Game;

/// All that the page shows of a game. It serializes as the page's type `Game`.
#[derive(Serialize)]
pub struct GameView {
    /// Each tag's name and value.
    tags: Vec<(String, String)>,
    start: Snapshot,
    /// The result that the record states. A result by the rules is on the move that brings it about.
    verdict: Option<Verdict>,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(flatten)]
    notes: Notes,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<VariationView>,
}

impl GameView {
    /// The view of a record, whose moves must all be legal.
    pub fn new(record: &Record) -> Self {
        let game = Game::new(record.start.clone());
        Self {
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            start: Snapshot::new(&game),
            verdict: Verdict::stated(record),
            line: VariationView::new(&record.main_line, game),
        }
    }
}

impl VariationView {
    /// The view of a variation that begins at the end of `game`.
    fn new(variation: &Variation, mut game: Game) -> Self {
        let mut plies = Vec::new();
        for ply in &variation.plies {
            let glyphs = ply.glyphs.iter().map(|&Glyph(number)| number).collect();
            let notes = Notes::new(&ply.comments, game.position());
            let variations = ply.variations.iter().map(|other| Self::new(other, game.clone())).collect();
            let step = Step::play(&mut game, ply.mv);
            plies.push(PlyView { step, glyphs, notes, variations });
        }
        Self { comments: variation.comments.clone(), plies }
    }
}

/// Reads the first game of some PGN.
pub(super) fn read(pgn: &str) -> Result<Record, Refusal> {
    match Reader::new(pgn.as_bytes()).next() {
        Some(record) => Ok(record?),
        None => refuse("there is no game"),
    }
}
