//! The games of a file as a numbered list, with the report on them.

use serde::Serialize;
use serde_json::{Value, json};

use super::llr_history::LlrHistory;
use super::reply::{Refusal, refuse};
use crate::notation::pgn::{self, Record};
use crate::notation::text::Lines;
use crate::results::{Added, Entry, Games, Report, Sprt, Termination};
use crate::rules::Color;

/// The largest file that is listed, since all of it is held in memory. This is about 25,000 games of a match.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most rows in a list. A file that is not PGN can read as a bad game on every line.
const MAX_GAMES: usize = 200_000;

/// One game of a list. It serializes as the page's type `Row`.
#[derive(Clone, Default, Serialize)]
pub struct Row {
    /// The game's place in the file, counted from one.
    id: usize,
    /// The number that is shown. In a running match it is the game's number in the schedule, and otherwise its `id`.
    number: u64,
    white: String,
    red: String,
    result: String,
    ending: String,
    plies: usize,
    /// The `id` of the other game of its pair, if that game came first.
    #[serde(skip_serializing_if = "Option::is_none")]
    partner: Option<usize>,
    /// Why the game cannot be read, or is not counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pgn: Option<String>,
}

/// Numbers the games of a file, and adds up their results.
#[derive(Clone, Default)]
pub struct Listing {
    games: usize,
    /// The `id` of each finished game, in the order in which the standings got them.
    finished_ids: Vec<usize>,
    shows_schedule_numbers: bool,
    report: Report,
    llr_history: LlrHistory,
}

impl Listing {
    /// A listing for a running match, whose games keep the numbers that they had while they were played.
    pub(super) fn for_match(test: Option<Sprt>) -> Self {
        let mut listing = Self { shows_schedule_numbers: true, ..Self::default() };
        listing.report.chosen_test = test;
        listing
    }

    /// Adds the record that `games` read last, and returns its row.
    pub fn add(&mut self, record: &Record, games: &Games) -> Row {
        let entry = match games.check(record) {
            Ok(entry) => entry,
            Err(error) => {
                self.report.bad += 1;
                let entry = Entry::new(record, record.result, Termination::Unknown);
                return Row { error: Some(error.to_string()), ..self.next_row(record, &entry) };
            }
        };
        let mut row = self.next_row(record, &entry);
        if entry.result.is_some() {
            row.partner = self.report.standings.partner_of(&entry).map(|index| self.finished_ids[index]);
            self.finished_ids.push(row.id);
        }
        match self.report.add(&entry) {
            Added::New => self.llr_history.record(&self.report),
            Added::Copy => row.error = Some("a copy of an earlier game".into()),
            Added::Unfinished => {}
        }
        row
    }

    /// Gives a game that cannot be read its number, and returns a row that says what is wrong with it.
    pub fn leave_out(&mut self, bad: &pgn::BadGame) -> Row {
        self.report.bad += 1;
        Row { error: Some(bad.to_string()), ..self.next_empty_row() }
    }

    /// The object that `crossroads report --json` prints, with the course of the SPRT. It is the page's type `Report`.
    pub fn report(&self) -> Value {
        let mut report = json!(self.report);
        report["llr_history"] = json!(self.llr_history.points(&self.report));
        report
    }

    /// Adds all the games in some lines of PGN. `on_row` gets each game's row, and its record if it can be read.
    pub(super) fn add_all(&mut self, lines: Lines, mut on_row: impl FnMut(Row, Option<Record>)) -> Result<(), Refusal> {
        let mut games = Games::new(lines);
        while let Some(game) = games.next_record() {
            if self.games == MAX_GAMES {
                return refuse(format_args!("the file has over {MAX_GAMES} games"));
            }
            match game {
                Ok(record) => on_row(self.add(&record, &games), Some(record)),
                Err(pgn::Error::Game(bad)) => on_row(self.leave_out(&bad), None),
                Err(error) => return refuse(error),
            }
        }
        Ok(())
    }

    fn next_empty_row(&mut self) -> Row {
        self.games += 1;
        Row { id: self.games, number: self.games as u64, ..Row::default() }
    }

    fn next_row(&mut self, record: &Record, entry: &Entry) -> Row {
        let mut row = Row {
            white: entry.names[Color::White].clone(),
            red: entry.names[Color::Black].clone(),
            result: entry.result.map_or("*".into(), |result| result.to_string()),
            ending: if entry.result.is_some() { entry.termination.to_string() } else { "unfinished".into() },
            plies: record.main_line.plies.len(),
            ..self.next_empty_row()
        };
        if let Some(origin) = &entry.origin
            && self.shows_schedule_numbers
        {
            row.number = origin.number;
        }
        row
    }
}

/// Refuses a file that is too large to list.
pub(super) fn check_size(file: &[u8]) -> Result<(), Refusal> {
    if file.len() > MAX_FILE_BYTES {
        return refuse(format_args!("the file is over {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(())
}

/// The rows of a whole file, each with its PGN, and the report. It is the page's type `List`.
#[derive(Serialize)]
pub(super) struct ListView {
    rows: Vec<Row>,
    report: Value,
}

impl ListView {
    pub fn new(file: &[u8]) -> Result<Self, Refusal> {
        check_size(file)?;
        let mut listing = Listing::default();
        let mut rows = Vec::new();
        listing.add_all(Lines::new(file), |row, record| {
            rows.push(Row { pgn: record.map(|record| record.to_string()), ..row });
        })?;
        Ok(Self { rows, report: listing.report() })
    }
}
