//! A game as PGN records it: tags, moves, annotations and a result.

use super::comment::{Comment, Eval, Fault};
use super::glyph::Glyph;
use crate::rules::{Game, GameResult, IllegalMove, Move, Position, Rules};

/// The tag that is `true` if a soldier's move restarts the count of the fifty-move rule.
pub(super) const SOLDIER_RESETS_CLOCK: &str = "SoldierResetsClock";

/// A game with all that PGN says about it. It prints as PGN, with the blank line that separates it from the next game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The tags. When the record is printed, `Result`, `Variant`, `VariantMen`, `SetUp` and `FEN` are made from the
    /// other fields, whatever values they have here.
    pub tags: Tags,
    /// The first position. It carries the game's [`Rules`], which the tag `SoldierResetsClock` gives in PGN.
    pub start: Position,
    /// The moves that were played.
    pub main_line: Variation,
    /// The result, or `None` for `*`, which marks a game that is unfinished or whose result is unknown.
    pub result: Option<GameResult>,
}

impl Record {
    /// Plays out the main line. This cannot fail for a record that a [`Reader`](super::Reader) has read.
    pub fn game(&self) -> Result<Game, IllegalMove> {
        let mut game = Game::new(self.start.clone());
        for ply in &self.main_line.plies {
            game.play(ply.mv)?;
        }
        Ok(game)
    }

    /// Plays out the main line as [`Record::game`] does, but without checking the moves, which must be legal.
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
    /// The comments at the very end: those of the last move, or the variation's own if it has no moves.
    pub(crate) fn last_comments(&mut self) -> &mut Vec<String> {
        match self.plies.last_mut() {
            Some(ply) => &mut ply.comments,
            None => &mut self.comments,
        }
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
    /// The comments after it, as text. [`Comment::parse`](super::Comment::parse) gives their meaning.
    pub comments: Vec<String>,
    /// Lines played instead of this move.
    pub variations: Vec<Variation>,
}

impl Ply {
    /// Makes `eval` the move's first comment, in place of any earlier `[%eval]`.
    pub(crate) fn set_eval(&mut self, eval: Eval) {
        let mut comments = vec![Comment::Eval(eval).to_string()];
        for text in &self.comments {
            let rest = Comment::without_eval(text);
            if !rest.is_empty() {
                comments.push(rest);
            }
        }
        self.comments = comments;
    }

    /// Adds a review's mark and comment.
    pub(crate) fn add_fault(&mut self, fault: Fault) {
        // A move can have only one mark such as `!` or `?`, and one that a person gave it is kept.
        let has_mark = self.glyphs.iter().any(|glyph| glyph.suffix().is_some());
        if !has_mark {
            self.glyphs.insert(0, fault.mark.glyph());
        }
        self.comments.push(Comment::Fault(fault).to_string());
    }
}

impl From<Move> for Ply {
    fn from(mv: Move) -> Self {
        Self { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

/// A game's tags, in order. Names match in any letter case.
///
/// ```
/// let mut tags = crossroads::pgn::Tags::default();
/// tags.set("White", "Ann");
/// assert_eq!(tags.get("white"), Some("Ann"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    tags: Vec<Tag>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Tag {
    name: String,
    value: String,
}

impl Tags {
    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        let index = self.index_of(name)?;
        Some(&self.tags[index].value)
    }

    /// Replaces the tag's value, or adds the tag at the end.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<String>) {
        let name = name.into();
        let value = value.into();
        match self.index_of(&name) {
            Some(index) => self.tags[index].value = value,
            None => self.tags.push(Tag { name, value }),
        }
    }

    /// Takes a tag out, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let index = self.index_of(name)?;
        Some(self.tags.remove(index).value)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.tags.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The rules that the tags say the game is played by.
    pub fn rules(&self) -> Rules {
        let value = self.get(SOLDIER_RESETS_CLOCK).unwrap_or_default().trim();
        let is_on = ["true", "yes", "1"].iter().any(|on| value.eq_ignore_ascii_case(on));
        if is_on { Rules::SOLDIER_RESETS_CLOCK } else { Rules::empty() }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|tag| tag.name.eq_ignore_ascii_case(name))
    }
}
