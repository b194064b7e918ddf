use std::fmt;

use super::Glyph;
use crate::board::Position;
use crate::game::Game;
use crate::types::{Color, Move};

/// A game with all that PGN says about it. Its moves must be legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// `Result`, `Variant`, `SetUp` and `FEN` are written from the other fields, whatever stands here.
    pub tags: Tags,
    pub start: Position,
    pub main_line: Variation,
    /// `None` is `*`: unfinished or unknown.
    pub result: Option<Verdict>,
}

impl Record {
    /// The main line, played out.
    pub fn game(&self) -> Game {
        Game::replay(self.start.clone(), self.main_line.plies.iter().map(|ply| ply.mv))
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self {
            tags: Tags::default(),
            start: game.start().clone(),
            main_line: game.moves().iter().copied().collect(),
            result: game.outcome().map(|outcome| outcome.winner.into()),
        }
    }
}

/// A sequence of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// The comments before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
}

impl Variation {
    /// The comments after which nothing follows.
    pub fn last_comments(&mut self) -> &mut Vec<String> {
        self.plies.last_mut().map_or(&mut self.comments, |ply| &mut ply.comments)
    }
}

impl FromIterator<Move> for Variation {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self { comments: Vec::new(), plies: moves.into_iter().map(Ply::from).collect() }
    }
}

/// A move and its annotations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    pub mv: Move,
    pub glyphs: Vec<Glyph>,
    pub comments: Vec<String>,
    /// Lines played instead of this move.
    pub variations: Vec<Variation>,
}

impl Ply {
    /// The mark that judges the move, such as `?!`, or nothing.
    pub fn suffix(&self) -> &'static str {
        self.glyphs.iter().find_map(|glyph| glyph.suffix()).unwrap_or_default()
    }
}

impl From<Move> for Ply {
    fn from(mv: Move) -> Self {
        Self { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

/// A game's tags, in order. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Replaces the tag's value, or adds the tag at the end.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<String>) {
        let name = name.into();
        match self.0.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((name, value.into())),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

/// The result of a finished game, however it came about. It prints as `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(Color),
    Draw,
}

impl Verdict {
    pub(super) fn from_symbol(symbol: &str) -> Option<Self> {
        match symbol {
            "1-0" | "1–0" | "1:0" => Some(Self::Win(Color::White)),
            "0-1" | "0–1" | "0:1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "0.5-0.5" => Some(Self::Draw),
            _ => None,
        }
    }
}

/// From the winner, if there is one.
impl From<Option<Color>> for Verdict {
    fn from(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
        })
    }
}
