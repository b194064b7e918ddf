use super::Glyph;
use crate::rules::{Game, GameResult, IllegalMove, Move, Position};

/// A game with all that PGN says about it. It prints as PGN, with the blank line that parts it from the next game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// `Result`, `Variant`, `VariantMen`, `SetUp` and `FEN` are written anew, whatever stands here.
    pub tags: Tags,
    /// The first position.
    pub start: Position,
    /// The moves that were played.
    pub main_line: Variation,
    /// `None` is `*`: unfinished or unknown.
    pub result: Option<GameResult>,
}

impl Record {
    /// The main line, played out. Every move of a record that was read is legal.
    pub fn game(&self) -> Result<Game, IllegalMove> {
        let mut game = Game::new(self.start.clone());
        self.main_line.plies.iter().try_for_each(|ply| game.play(ply.mv))?;
        Ok(game)
    }

    /// [`Record::game`], for moves that are known to be legal.
    pub fn replay(&self) -> Game {
        Game::replay(self.start.clone(), self.main_line.plies.iter().map(|ply| ply.mv))
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self {
            tags: Tags::default(),
            start: game.start().clone(),
            main_line: game.moves().iter().copied().collect(),
            result: game.outcome().map(GameResult::from),
        }
    }
}

/// A sequence of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves, in order.
    pub plies: Vec<Ply>,
}

impl Variation {
    /// The comments after which nothing follows.
    pub(crate) fn last_comments(&mut self) -> &mut Vec<String> {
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
#[non_exhaustive]
pub struct Ply {
    /// The move.
    pub mv: Move,
    /// Its marks, such as `?` or `$14`.
    pub glyphs: Vec<Glyph>,
    /// The comments after it.
    pub comments: Vec<String>,
    /// Lines played instead of this move.
    pub variations: Vec<Variation>,
}

impl Ply {
    /// The mark that judges the move, such as `?!`, or nothing.
    pub(crate) fn suffix(&self) -> &'static str {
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
    /// The value of a tag.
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

    /// Takes a tag out, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(self.0.remove(index).1)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
