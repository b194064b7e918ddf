//! A game with its variations and notes: all that the page shows of it, and the little that the page stores.

use serde::{Deserialize, Serialize};

use super::notes::Notes;
use super::position::{Snapshot, Step, check_length, legal_move};
use super::score::Verdict;
use super::{Refusal, refuse};
use crate::notation::pgn::{Glyph, Ply, Reader, Record, Variation};
use crate::notation::text::excerpt;
use crate::rules::{Color, Game, GameResult, Position};

#[derive(Serialize)]
pub struct GameView {
    tags: Vec<(String, String)>,
    start: Snapshot,
    /// The result that the record states. The rules' own is on the move that brings it about.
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
    pub fn of(record: &Record) -> Self {
        let game = Game::new(record.start.clone());
        Self {
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            start: Snapshot::of(&game),
            verdict: Verdict::stated(record),
            line: VariationView::of(&record.main_line, game),
        }
    }
}

impl VariationView {
    fn of(variation: &Variation, mut game: Game) -> Self {
        let view = |ply: &Ply| {
            let position = game.position();
            PlyView {
                glyphs: ply.glyphs.iter().map(|glyph| glyph.0).collect(),
                notes: Notes::new(&ply.comments, position),
                variations: ply.variations.iter().map(|other| Self::of(other, game.clone())).collect(),
                step: Step::play(&mut game, ply.mv),
            }
        };
        Self { comments: variation.comments.clone(), plies: variation.plies.iter().map(view).collect() }
    }
}

pub fn read(pgn: &str) -> Result<Record, Refusal> {
    Reader::new(pgn.as_bytes()).next().map_or_else(|| refuse("there is no game"), |record| Ok(record?))
}

/// Browsers keep games in this shape, so it may gain fields but lose none.
#[derive(Deserialize)]
pub struct GivenGame {
    tags: Vec<(String, String)>,
    start: String,
    result: Option<String>,
    line: GivenVariation,
}

#[derive(Deserialize)]
struct GivenVariation {
    #[serde(default)]
    comments: Vec<String>,
    plies: Vec<GivenPly>,
}

#[derive(Deserialize)]
struct GivenPly {
    uci: String,
    #[serde(default)]
    glyphs: Vec<u8>,
    #[serde(default)]
    data: Vec<String>,
    #[serde(default)]
    comments: Vec<String>,
    #[serde(default)]
    variations: Vec<GivenVariation>,
}

impl GivenGame {
    pub fn record(self) -> Result<Record, Refusal> {
        let mut record = Record { start: self.start.parse()?, ..Record::default() };
        for (name, value) in self.tags {
            if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control() || "\"[]".contains(c)) {
                return refuse(format_args!("{} is not the name of a tag", excerpt(&name)));
            }
            record.tags.set(name, value);
        }
        let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
        record.result = results.into_iter().find(|result| Some(result.to_string()) == self.result);
        record.main_line = self.line.variation(record.start.clone())?;
        Ok(record)
    }
}

impl GivenVariation {
    fn variation(self, mut position: Position) -> Result<Variation, Refusal> {
        check_length(self.plies.len())?;
        let check = |ply: GivenPly| {
            let mv = legal_move(&position, &ply.uci)?;
            let variations = ply.variations.into_iter().map(|other| other.variation(position.clone()));
            let variations = variations.collect::<Result<_, _>>()?;
            position.play_unchecked(mv);
            let glyphs = ply.glyphs.into_iter().map(Glyph).collect();
            Ok(Ply { glyphs, comments: [ply.data, ply.comments].concat(), variations, ..mv.into() })
        };
        let plies = self.plies.into_iter().map(check).collect::<Result<_, Refusal>>()?;
        Ok(Variation { comments: self.comments, plies })
    }
}
