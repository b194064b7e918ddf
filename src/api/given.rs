//! A game as the page gives it to the library, which is also how the page stores it.
//!
//! Unlike PGN, it keeps people's words apart from what programs wrote, so that words are never taken for data.
//! Stored games must open in every later release, so these types may gain fields but must not lose any.

use serde::Deserialize;

use super::finding::{Finding, GivenFinding};
use super::position::{check_length, legal_move};
use super::reply::{Refusal, refuse};
use crate::notation::pgn::{Comment, Glyph, Ply, Record, Variation};
use crate::notation::text::excerpt;
use crate::rules::{Color, GameResult, Position};

#[derive(Deserialize)]
pub(super) struct GivenGame {
    /// Each tag's name and value.
    tags: Vec<(String, String)>,
    /// The FEN of the first position.
    start: String,
    result: Option<String>,
    /// The commands before the first move, such as arrows.
    #[serde(default)]
    pub data: Vec<String>,
    pub line: GivenVariation,
}

#[derive(Deserialize)]
pub(super) struct GivenVariation {
    #[serde(default)]
    pub comments: Vec<String>,
    pub plies: Vec<GivenPly>,
}

#[derive(Deserialize)]
pub(super) struct GivenPly {
    pub uci: String,
    #[serde(default)]
    pub glyphs: Vec<u8>,
    /// The comments that programs wrote, such as a score or a clock.
    #[serde(default)]
    pub data: Vec<String>,
    /// The comments that are meant to be read.
    #[serde(default)]
    pub comments: Vec<String>,
    #[serde(default)]
    pub review: GivenFinding,
    /// Whether the move is only there as part of a review's better line.
    #[serde(default)]
    pub suggested: bool,
    #[serde(default)]
    pub variations: Vec<GivenVariation>,
}

impl GivenGame {
    /// Checks the game's position and tags, and returns a record that lacks only the moves.
    pub fn header(&self) -> Result<Record, Refusal> {
        let mut record = Record { start: self.start.parse()?, ..Record::default() };
        for (name, value) in &self.tags {
            if !is_tag_name(name) {
                return refuse(format_args!("{} is not the name of a tag", excerpt(name)));
            }
            record.tags.set(name, value);
        }
        record.start = record.start.with_rules(record.tags.rules());
        record.result = self.result.as_deref().and_then(parse_result);
        Ok(record)
    }

    /// Checks the whole game, and turns it into a record.
    pub fn into_record(self) -> Result<Record, Refusal> {
        let mut record = self.header()?;
        record.main_line = self.line.into_variation(record.start.clone())?;
        let words = record.main_line.comments.iter().map(|words| Comment::escape_commands(words));
        record.main_line.comments = self.data.into_iter().chain(words).collect();
        Ok(record)
    }
}

impl From<&Record> for GivenGame {
    fn from(record: &Record) -> Self {
        let mut line = GivenVariation::from(&record.main_line);
        let mut data = Vec::new();
        for comment in std::mem::take(&mut line.comments) {
            let words = Comment::take_commands(&comment, &mut data);
            if !words.is_empty() {
                line.comments.push(words);
            }
        }
        Self {
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            start: record.start.to_string(),
            result: record.result.map(|result| result.to_string()),
            data,
            line,
        }
    }
}

impl GivenVariation {
    /// Checks the moves, which begin at `position`.
    fn into_variation(self, mut position: Position) -> Result<Variation, Refusal> {
        check_length(self.plies.len())?;
        let mut plies = Vec::new();
        for given in self.plies {
            let ply = given.into_ply(&position)?;
            position.play_unchecked(ply.mv);
            plies.push(ply);
        }
        Ok(Variation { comments: self.comments, plies })
    }
}

impl From<&Variation> for GivenVariation {
    fn from(variation: &Variation) -> Self {
        Self { comments: variation.comments.clone(), plies: variation.plies.iter().map(GivenPly::from).collect() }
    }
}

impl GivenPly {
    /// Checks the move, and writes its review as `analyse` does.
    fn into_ply(self, position: &Position) -> Result<Ply, Refusal> {
        let mut ply = Ply::from(legal_move(position, &self.uci)?);
        ply.glyphs = self.glyphs.into_iter().map(Glyph).collect();
        ply.comments = self.data;
        ply.comments.extend(self.comments.iter().map(|words| Comment::escape_words(words)));
        let Finding { eval, fault } = self.review.check()?;
        if let Some(eval) = eval {
            ply.set_eval(eval);
        }
        if let Some(fault) = fault {
            ply.add_fault(fault);
        }
        for other in self.variations {
            ply.variations.push(other.into_variation(position.clone())?);
        }
        Ok(ply)
    }
}

impl From<&Ply> for GivenPly {
    fn from(ply: &Ply) -> Self {
        let mut data = Vec::new();
        let mut comments = Vec::new();
        for part in ply.comments.iter().flat_map(|text| Comment::parse(text)) {
            match part.comment {
                Comment::Words(_) => comments.push(part.text),
                _ => data.push(part.text),
            }
        }
        Self {
            uci: ply.mv.to_string(),
            glyphs: ply.glyphs.iter().map(|&Glyph(number)| number).collect(),
            data,
            comments,
            review: GivenFinding::default(),
            suggested: false,
            variations: ply.variations.iter().map(GivenVariation::from).collect(),
        }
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
