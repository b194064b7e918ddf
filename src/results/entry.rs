//! One game, reduced to what the standings need.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::sprt::Sprt;
use super::tag;
use super::termination::Termination;
use crate::notation::pgn::{Record, Tags};
use crate::notation::text::printable;
use crate::rules::{ByColor, Color, GameResult};

/// The run of `crossroads match` that played a game, and the game's place in it.
#[derive(Clone, Debug, Hash)]
pub struct Origin {
    /// The fingerprint of the match's settings.
    pub fingerprint: String,
    /// The seed of the run.
    pub seed: u64,
    /// The game's number in the schedule, counted from one.
    pub number: u64,
}

impl Origin {
    fn from_tags(tags: &Tags) -> Option<Self> {
        Some(Self {
            fingerprint: tags.get(tag::MATCH)?.into(),
            seed: number_in(tags, tag::SEED)?,
            number: number_in(tags, tag::GAME)?,
        })
    }
}

/// What the standings need to know of a game.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The players' names, which differ and are safe to print.
    pub names: ByColor<String>,
    /// Where each engine stood on the command line.
    pub places: ByColor<Option<u64>>,
    /// The result, or `None` for an unfinished game.
    pub result: Option<GameResult>,
    /// What ended the game.
    pub termination: Termination,
    /// Two games are a pair if they agree in this hash and their players have swapped colours.
    pub pairing: u64,
    /// The run that played the game, if it was one of ours.
    pub origin: Option<Origin>,
    /// A hash that only copies of this game share. It is `None` if the tags cannot tell a copy from a rematch.
    pub identity: Option<u64>,
    /// The sequential test that the game was played for.
    pub sprt: Option<Sprt>,
}

impl Entry {
    /// The entry for a game whose end is known. [`Games`](super::Games) finds the end by replaying the game.
    pub fn new(record: &Record, result: Option<GameResult>, termination: Termination) -> Self {
        let tags = &record.tags;
        let origin = Origin::from_tags(tags);
        let names = player_names(tags);
        Self {
            places: ByColor::from_fn(|color: Color| number_in(tags, tag::ENGINE[color])),
            pairing: pairing(record, origin.as_ref()),
            identity: identity(record, origin.as_ref(), &names),
            sprt: tags.get(tag::SPRT).and_then(|text| Sprt::from_words(text.split(' ')).ok()),
            names,
            result,
            termination,
            origin,
        }
    }
}

fn number_in(tags: &Tags, name: &str) -> Option<u64> {
    tags.get(name)?.parse().ok()
}

fn player_names(tags: &Tags) -> ByColor<String> {
    let white = printable(tags.get("White").unwrap_or("?"));
    let black = printable(tags.get("Black").unwrap_or("?"));
    if white == black {
        // The standings need two different players, so each name gets its colour added.
        return ByColor::from_fn(|color| format!("{white} ({color})"));
    }
    ByColor([white, black])
}

/// Our own games name their pair. Those of other runners are paired by their start position and book moves.
fn pairing(record: &Record, origin: Option<&Origin>) -> u64 {
    if let Some(origin) = origin
        && let Some(pair) = number_in(&record.tags, tag::PAIR)
    {
        return hash((&origin.fingerprint, origin.seed, pair));
    }
    let mut book_moves = Vec::new();
    for ply in &record.main_line.plies {
        if !ply.comments.iter().any(|text| text.starts_with("book")) {
            break;
        }
        book_moves.push(ply.mv);
    }
    hash((record.start.key(), book_moves))
}

/// Two engines may well play the same moves twice, so only a game that says when it ended can be known again.
fn identity(record: &Record, origin: Option<&Origin>, names: &ByColor<String>) -> Option<u64> {
    let end_time = record.tags.get("GameEndTime")?;
    let round = record.tags.get("Round");
    let moves: Vec<_> = record.main_line.plies.iter().map(|ply| ply.mv).collect();
    Some(hash((end_time, round, origin, names, record.start.key(), moves)))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
