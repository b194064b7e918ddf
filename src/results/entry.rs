//! One game, reduced to what the standings need.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::sprt::Sprt;
use super::tag;
use super::termination::Termination;
use crate::notation::pgn::{Comment, Ply, Record, Tags};
use crate::notation::text::printable;
use crate::rules::{ByColor, Color, GameResult};

/// The run of `crossroads match` that played a game, and the game's place in it.
#[derive(Clone, Debug)]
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
    /// A hash of the players, colours, start, moves and result, which only copies of this game share. It is `None` if
    /// the record has neither moves nor a time, so that a copy cannot be told from a rematch.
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
            identity: identity(record, &names, result),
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
    let book_plies = record.main_line.plies.iter().take_while(|ply| is_from_book(ply));
    let book_moves: Vec<_> = book_plies.map(|ply| ply.mv).collect();
    hash((record.start.key(), book_moves))
}

fn is_from_book(ply: &Ply) -> bool {
    let mut parts = ply.comments.iter().flat_map(|text| Comment::parse(text));
    parts.any(|part| part.comment == Comment::Book)
}

/// The run, the round and the time play no part, since a game that is played again is as much a copy as one read twice.
///
/// Saved states hold this number, so it is a specified hash of a text, and depends on neither compiler nor machine.
fn identity(record: &Record, names: &ByColor<String>, result: Option<GameResult>) -> Option<u64> {
    let plies = &record.main_line.plies;
    let result = result.map_or("*".into(), |result| result.to_string());
    let mut lines = vec![names[Color::White].clone(), names[Color::Black].clone(), result];
    if plies.is_empty() && record.tags.get("PlyCount").is_none() {
        // Some files list only results. Their games did have moves, so only the time can tell them apart.
        lines.push(record.tags.get("GameEndTime")?.into());
        lines.extend(record.tags.get("Round").map(String::from));
    } else {
        // The board and the side to move, without the FEN's counters.
        lines.extend(record.start.to_string().split(' ').take(2).map(String::from));
        lines.extend(plies.iter().map(|ply| ply.mv.to_string()));
    }
    Some(fnv_1a(&lines.join("\n")))
}

fn fnv_1a(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
