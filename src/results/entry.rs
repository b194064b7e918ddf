//! One game, reduced to what the standings need, and checked against the rules.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use super::{Sprt, Termination};
use crate::notation::pgn;
use crate::notation::pgn::{BadGame, Record};
use crate::notation::text::Lines;
use crate::notation::text::printable;
use crate::rules::{ByColor, Color, Ending, Game, GameResult, Outcome, Rules};

/// The tags that tie a game to its run.
pub mod tag {
    use crate::rules::ByColor;

    pub const MATCH: &str = "MatchId";
    pub const SEED: &str = "MatchSeed";
    pub const GAME: &str = "GameNumber";
    pub const PAIR: &str = "PairNumber";
    pub const ENGINE: ByColor<&str> = ByColor(["WhiteEngineNumber", "BlackEngineNumber"]);
    pub const SPRT: &str = "SPRT";
    /// The game was refereed by that reading of the fifty moves.
    pub const SOLDIER_RESETS_CLOCK: &str = "SoldierResetsClock";
}

/// The run and the fixture from which a game of ours came.
#[derive(Clone, Debug, Hash)]
pub struct Origin {
    pub fingerprint: String,
    pub seed: u64,
    pub number: u64,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub names: ByColor<String>,
    /// Where each engine stood on the command line.
    pub places: ByColor<Option<u64>>,
    /// `None` for an unfinished game.
    pub result: Option<GameResult>,
    pub termination: Termination,
    /// Equal in two games that are a pair, if their players have changed colours.
    pub pairing: u64,
    pub origin: Option<Origin>,
    /// Equal only in copies of one game, where the tags can tell.
    pub identity: Option<u64>,
    pub sprt: Option<Sprt>,
}

impl Entry {
    pub fn new(record: &Record, result: Option<GameResult>, termination: Termination) -> Self {
        let tags = &record.tags;
        let number = |name| tags.get(name)?.parse::<u64>().ok();
        let origin = || {
            Some(Origin {
                fingerprint: tags.get(tag::MATCH)?.into(),
                seed: number(tag::SEED)?,
                number: number(tag::GAME)?,
            })
        };
        let origin = origin();
        let moves = || record.main_line.plies.iter();
        let pairing = match (&origin, number(tag::PAIR)) {
            (Some(origin), Some(pair)) => hash((&origin.fingerprint, origin.seed, pair)),
            _ => {
                let book = moves().take_while(|ply| ply.comments.iter().any(|text| text.starts_with("book")));
                hash((record.start.key(), book.map(|ply| ply.mv).collect::<Vec<_>>()))
            }
        };
        let name = |tag| printable(tags.get(tag).unwrap_or("?"));
        let mut names = ByColor([name("White"), name("Black")]);
        // Nobody wins and loses one game, so the colours stand for the two players.
        if names[Color::White] == names[Color::Black] {
            names = ByColor::from_fn(|color| format!("{} ({color})", names[color]));
        }
        let identity = tags.get("GameEndTime").map(|time| {
            hash((
                time,
                tags.get("Round"),
                &origin,
                &names,
                record.start.key(),
                moves().map(|ply| ply.mv).collect::<Vec<_>>(),
            ))
        });
        let places = ByColor::from_fn(|color: Color| number(tag::ENGINE[color]));
        let sprt = tags.get(tag::SPRT).and_then(|text| Sprt::from_words(text.split(' ')).ok());
        Self { names, places, result, termination, pairing, origin, identity, sprt }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Why a game is not counted.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    /// No game follows this one.
    #[error(transparent)]
    Io(io::Error),
    #[error(transparent)]
    Bad(BadGame),
    #[error("line {0}: the game is cut short")]
    Torn(usize),
    #[error("line {0}: the game is given as {1}, but by the rules it is {2}")]
    Misjudged(usize, GameResult, Outcome),
}

/// An iterator over the games of a file, each replayed.
pub struct Games<'a>(pub pgn::Reader<'a>);

impl<'a> Games<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self(pgn::Reader::from_lines(lines))
    }

    /// Checks the record that was read last.
    pub fn check(&self, record: &Record) -> Result<Entry, Unusable> {
        let (line, plies) = (self.0.line(), record.main_line.plies.len());
        let lacks_moves = plies == 0 || record.tags.get("PlyCount").is_some_and(|count| count.parse() != Ok(plies));
        if lacks_moves && !self.0.ended_in_result() {
            return Err(Unusable::Torn(line));
        }
        match (outcome(record), record.result) {
            (Some(outcome), Some(given)) if given != outcome.into() => Err(Unusable::Misjudged(line, given, outcome)),
            (Some(outcome), _) => Ok(Entry::new(record, Some(outcome.into()), Termination::Rule(outcome.ending))),
            (None, given) => Ok(Entry::new(record, given, Termination::stated(record))),
        }
    }
}

/// How the game ended by the rules, even if its referee let a repetition pass. The fifty moves have two readings, so
/// play may go on past those.
fn outcome(record: &Record) -> Option<Outcome> {
    let mut rules = Rules::empty();
    rules.set(Rules::SOLDIER_RESETS_CLOCK, record.tags.get(tag::SOLDIER_RESETS_CLOCK) == Some("true"));
    let mut game = Game::new(record.start.clone().with_rules(rules));
    for ply in &record.main_line.plies {
        game.play_unchecked(ply.mv);
        if game.outcome().is_some_and(|outcome| outcome.ending == Ending::Repetition) {
            break;
        }
    }
    game.outcome()
}

impl Iterator for Games<'_> {
    type Item = Result<Entry, Unusable>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.0.next()? {
            Ok(record) => self.check(&record),
            Err(pgn::Error::Io(error)) => Err(Unusable::Io(error)),
            Err(pgn::Error::Game(error)) => Err(Unusable::Bad(error)),
        })
    }
}
