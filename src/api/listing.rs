//! The games of a file as a numbered list, with the standings.

use serde::Serialize;
use serde_json::{Value, json};

use super::reply::{Refusal, refuse};
use crate::notation::pgn::{self, Reader, Record};
use crate::results::{Added, Entry, Games, Standing, Standings, Termination};
use crate::rules::Color;

/// The largest file that is listed, since the page holds it all in memory. This is about 25,000 games of a match.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most rows in a list. A file that is not PGN can read as a bad game on every line.
const MAX_GAMES: usize = 200_000;

/// One game of a list. It serializes as the page's type `Row`.
#[derive(Default, Serialize)]
pub struct Row {
    number: usize,
    white: String,
    red: String,
    result: String,
    ending: String,
    plies: usize,
    /// The event, round and date, by which the user can search.
    about: String,
    /// Why the game cannot be read, or is not counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pgn: Option<String>,
}

/// Numbers the games of a file, and adds up their results.
#[derive(Default)]
pub struct Listing {
    games: usize,
    standings: Standings,
}

impl Listing {
    /// Adds the record that `games` read last, and returns its row.
    pub fn add(&mut self, record: &Record, games: &Games) -> Row {
        self.games += 1;
        match games.check(record) {
            Ok(entry) => {
                let is_copy = self.standings.add(&entry) == Added::Copy;
                self.row(record, &entry, is_copy.then(|| "a copy of an earlier game".into()))
            }
            Err(error) => {
                let entry = Entry::new(record, record.result, Termination::Unknown);
                self.row(record, &entry, Some(error.to_string()))
            }
        }
    }

    /// Gives a game that cannot be read its number, and returns a row that says what is wrong with it.
    pub fn leave_out(&mut self, bad: &pgn::BadGame) -> Row {
        self.games += 1;
        Row { number: self.games, error: Some(bad.to_string()), ..Row::default() }
    }

    /// The standings, as the page's type `Standings`. The best players and the most frequent endings come first.
    pub fn standings(&self) -> Value {
        let standings = &self.standings;
        let players: Vec<_> =
            standings.ranking().into_iter().map(|index| player_view(&standings.players[index])).collect();
        let [red_wins, draws, white_wins] = standings.white.games;
        json!({
            "players": players,
            "endings": standings.endings(),
            "white": white_wins,
            "draws": draws,
            "red": red_wins,
            "copies": standings.copies,
        })
    }

    /// The row of the game that was added last.
    fn row(&self, record: &Record, entry: &Entry, error: Option<String>) -> Row {
        let mut about = Vec::new();
        for tag in ["Event", "Round", "Date"] {
            // PGN writes question marks for what is unknown.
            about.extend(record.tags.get(tag).filter(|value| !value.starts_with('?')));
        }
        Row {
            number: self.games,
            white: entry.names[Color::White].clone(),
            red: entry.names[Color::Black].clone(),
            result: entry.result.map_or("*".into(), |result| result.to_string()),
            ending: if entry.result.is_some() { entry.termination.to_string() } else { "unfinished".into() },
            plies: record.main_line.plies.len(),
            about: about.join(" · "),
            error,
            pgn: None,
        }
    }
}

/// A player's results, and its Elo against the opponents that it met.
fn player_view(player: &Standing) -> Value {
    let [losses, draws, wins] = player.total.games;
    let elo = player.total.sample().elo();
    json!({
        "name": player.name,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "elo": elo.value,
        "margin": elo.margin,
    })
}

/// The rows and the standings of a whole file.
#[derive(Serialize)]
pub(super) struct ListView {
    /// The number of rows before these, which the page has already.
    kept: usize,
    rows: Vec<Row>,
    standings: Value,
}

impl ListView {
    /// Lists the games of a file after the first `kept`. The standings count all of them.
    pub fn new(file: &[u8], kept: usize) -> Result<Self, Refusal> {
        if file.len() > MAX_FILE_BYTES {
            return refuse(format_args!("the file is over {} MiB", MAX_FILE_BYTES >> 20));
        }
        let mut listing = Listing::default();
        let mut games = Games::from_reader(Reader::new(file));
        let mut rows = Vec::new();
        while let Some(game) = games.next_record() {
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
        Ok(Self { kept, rows, standings: listing.standings() })
    }

    /// The number of games in the file.
    pub fn games(&self) -> usize {
        self.kept + self.rows.len()
    }
}
