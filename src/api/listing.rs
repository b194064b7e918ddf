//! The games of a file as a numbered list, with the standings.

use std::collections::HashSet;
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Refusal, refuse};
use crate::notation::pgn::{self, Reader, Record};
use crate::results::{Entry, Games, Standing, Standings, Termination};
use crate::rules::Color;

/// The page holds a whole file in memory. This is about 25,000 games of a match.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// A file of another kind can read as a bad game on every line.
const MAX_GAMES: usize = 200_000;

/// A file that may still be growing.
pub trait Source: Send + Sync {
    fn name(&self) -> String;
    /// Changes when the contents do.
    fn stamp(&self) -> io::Result<String>;
    fn read(&self) -> io::Result<Vec<u8>>;
}

#[derive(Default, Serialize)]
pub struct Row {
    number: usize,
    white: String,
    red: String,
    result: String,
    ending: String,
    plies: usize,
    /// The event, round and date, to search by.
    about: String,
    /// Why the game cannot be read, or is not counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pgn: Option<String>,
}

/// Numbers games and adds them up.
#[derive(Default)]
pub struct Listing {
    games: usize,
    standings: Standings,
    seen: HashSet<u64>,
}

#[derive(Serialize)]
pub struct ListView {
    /// The rows before these, which the page has already.
    kept: usize,
    rows: Vec<Row>,
    standings: Value,
    known: Option<Known>,
}

impl Listing {
    /// Lists all but the first `kept` games of a file, and adds up all.
    pub(super) fn of(bytes: &[u8], kept: usize) -> Result<ListView, Refusal> {
        if bytes.len() > MAX_FILE_BYTES {
            return refuse(format_args!("the file is over {} MiB", MAX_FILE_BYTES >> 20));
        }
        let (mut listing, mut games, mut rows) = (Self::default(), Games(Reader::new(bytes)), Vec::new());
        while let Some(game) = games.0.next() {
            let mut row = match &game {
                Ok(record) => listing.add(record, &games),
                Err(pgn::Error::Game(bad)) => listing.leave_out(bad),
                Err(error) => return refuse(error),
            };
            if row.number > MAX_GAMES {
                return refuse(format_args!("the file has over {MAX_GAMES} games"));
            }
            if row.number > kept {
                row.pgn = game.ok().map(|record| record.to_string());
                rows.push(row);
            }
        }
        Ok(ListView { kept, rows, standings: listing.standings(), known: None })
    }

    /// Adds the record that `games` read last.
    pub fn add(&mut self, record: &Record, games: &Games) -> Row {
        self.games += 1;
        let (entry, error) = match games.check(record) {
            Ok(entry) if entry.identity.is_some_and(|identity| !self.seen.insert(identity)) => {
                (entry, Some("a copy of an earlier game".into()))
            }
            Ok(entry) => {
                self.standings.add(&entry);
                (entry, None)
            }
            Err(error) => (Entry::new(record, record.result, Termination::Unknown), Some(error.to_string())),
        };
        let about = ["Event", "Round", "Date"].map(|tag| record.tags.get(tag).filter(|text| !text.starts_with('?')));
        Row {
            number: self.games,
            white: entry.names[Color::White].clone(),
            red: entry.names[Color::Black].clone(),
            result: entry.result.map_or("*".into(), |result| result.to_string()),
            ending: entry.result.map_or("unfinished".into(), |_| entry.termination.to_string()),
            plies: record.main_line.plies.len(),
            about: about.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            error,
            pgn: None,
        }
    }

    pub fn leave_out(&mut self, bad: &pgn::BadGame) -> Row {
        self.games += 1;
        Row { number: self.games, error: Some(bad.to_string()), ..Row::default() }
    }

    /// The players by their score, each with its Elo against those that it met, and the endings by their number.
    pub fn standings(&self) -> Value {
        let share = |player: &Standing| player.total.points() / player.total.played() as f64;
        let mut players: Vec<_> = self.standings.players.iter().collect();
        players.sort_by(|a, b| share(b).total_cmp(&share(a)).then(a.name.cmp(&b.name)));
        let player = |Standing { name, total, .. }: &Standing| {
            let ([losses, draws, wins], elo) = (total.games, total.sample().elo());
            json!({ "name": name, "wins": wins, "draws": draws, "losses": losses, "elo": elo.value, "margin": elo.margin })
        };
        let mut endings: Vec<_> = self.standings.terminations.iter().map(|(way, &n)| (way.to_string(), n)).collect();
        endings.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        let [red, draws, white] = self.standings.white.games;
        let players: Vec<_> = players.into_iter().map(player).collect();
        json!({ "players": players, "endings": endings, "white": white, "draws": draws, "red": red })
    }
}

/// The state of a served file that a page has seen.
#[derive(Deserialize, Serialize)]
pub struct Known {
    stamp: String,
    bytes: usize,
    checksum: u32,
    games: usize,
}

/// What is new in a file, if anything. Of one that has only grown, that is the games from the last known one on.
pub fn follow(source: &dyn Source, known: Option<Known>) -> Result<Option<ListView>, Refusal> {
    let stamp = source.stamp()?;
    if known.as_ref().is_some_and(|known| known.stamp == stamp) {
        return Ok(None);
    }
    let bytes = source.read()?;
    let grown = known.filter(|known| bytes.get(..known.bytes).map(crc32fast::hash) == Some(known.checksum));
    let view = Listing::of(&bytes, grown.map_or(0, |known| known.games.saturating_sub(1)))?;
    let games = view.kept + view.rows.len();
    Ok(Some(ListView {
        known: Some(Known { stamp, bytes: bytes.len(), checksum: crc32fast::hash(&bytes), games }),
        ..view
    }))
}
