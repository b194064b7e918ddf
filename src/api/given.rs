//! A game as the page gives it to the library, which is also how the browser stores it.
//!
//! Stored games must open in every later release, so these types may gain fields but must not lose any.

use serde::Deserialize;

use super::position::{check_length, legal_move};
use super::reply::{Refusal, refuse};
use crate::notation::pgn::{Glyph, Ply, Record, Variation};
use crate::notation::text::excerpt;
use crate::rules::{Color, GameResult, Position};

#[derive(Deserialize)]
pub(super) struct GivenGame {
    /// Each tag's name and value.
    tags: Vec<(String, String)>,
    /// The FEN of the first position.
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
    /// The comments that programs wrote, such as a score or a clock.
    #[serde(default)]
    data: Vec<String>,
    /// The comments that are meant to be read.
    #[serde(default)]
    comments: Vec<String>,
    #[serde(default)]
    variations: Vec<GivenVariation>,
}

impl GivenGame {
    /// Checks the game's position, tags and moves, and turns it into a record.
    pub fn into_record(self) -> Result<Record, Refusal> {
        let mut record = Record { start: self.start.parse()?, ..Record::default() };
        for (name, value) in self.tags {
            if !is_tag_name(&name) {
                return refuse(format_args!("{} is not the name of a tag", excerpt(&name)));
            }
            record.tags.set(name, value);
        }
        record.start = record.start.with_rules(record.tags.rules());
        record.result = self.result.as_deref().and_then(parse_result);
        record.main_line = self.line.into_variation(record.start.clone())?;
        Ok(record)
    }
}

impl GivenVariation {
    /// Checks the moves, which begin at `position`.
    fn into_variation(self, mut position: Position) -> Result<Variation, Refusal> {
        check_length(self.plies.len())?;
        let mut plies = Vec::new();
        for given in self.plies {
            let mut ply = Ply::from(legal_move(&position, &given.uci)?);
            ply.glyphs = given.glyphs.into_iter().map(Glyph).collect();
            ply.comments = [given.data, given.comments].concat();
            for other in given.variations {
                ply.variations.push(other.into_variation(position.clone())?);
            }
            position.play_unchecked(ply.mv);
            plies.push(ply);
        }
        Ok(Variation { comments: self.comments, plies })
    }
}

fn is_tag_name(name: &str) -> bool {
    let is_forbidden = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '"' | '[' | ']');
    !name.is_empty() && !name.contains(is_forbidden)
}

fn parse_result(text: &str) -> Option<GameResult> {
    let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
    results.into_iter().find(|result| result.to_string() == text)
}
