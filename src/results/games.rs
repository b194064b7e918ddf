//! Reading the games of a PGN file, and checking each result against the rules.

use std::io;

use super::entry::Entry;
use super::termination::Termination;
use crate::notation::pgn::{self, BadGame, Reader, Record};
use crate::notation::text::Lines;
use crate::rules::{Ending, Game, GameResult, Outcome};

/// Why a game is not counted.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    /// The file cannot be read any further, so no game follows this one.
    #[error(transparent)]
    Io(io::Error),
    /// The game is not valid PGN, or has an illegal move.
    #[error(transparent)]
    Bad(BadGame),
    /// The game stops before its result, and lacks some or all of its moves.
    #[error("line {line}: the game is cut short")]
    Torn {
        /// The game's line in the file.
        line: usize,
    },
    /// The game's result contradicts the rules.
    #[error("line {line}: the game is given as {given}, but by the rules it is {outcome}")]
    Misjudged {
        /// The game's line in the file.
        line: usize,
        /// The result in the file.
        given: GameResult,
        /// How the moves end the game.
        outcome: Outcome,
    },
}

/// An iterator over the games of a file, which replays each and gives its [`Entry`].
///
/// A caller that also needs the moves uses [`Self::next_record`] and [`Self::check`] instead.
pub struct Games<'a> {
    reader: Reader<'a>,
}

impl<'a> Games<'a> {
    /// The games in these lines of PGN.
    pub fn new(lines: Lines<'a>) -> Self {
        Self::from_reader(Reader::from_lines(lines))
    }

    /// The games that `reader` has yet to read.
    pub fn from_reader(reader: Reader<'a>) -> Self {
        Self { reader }
    }

    /// Reads the next game without checking its result.
    pub fn next_record(&mut self) -> Option<Result<Record, pgn::Error>> {
        self.reader.next()
    }

    /// Checks the record that was read last.
    pub fn check(&self, record: &Record) -> Result<Entry, Unusable> {
        let line = self.reader.line();
        if lacks_moves(record) && !self.reader.ended_in_result() {
            return Err(Unusable::Torn { line });
        }
        let Some(outcome) = outcome_by_the_rules(record) else {
            return Ok(Entry::new(record, record.result, Termination::stated(record)));
        };
        let result = GameResult::from(outcome);
        if let Some(given) = record.result
            && given != result
        {
            return Err(Unusable::Misjudged { line, given, outcome });
        }
        Ok(Entry::new(record, Some(result), Termination::Rule(outcome.ending)))
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Entry, Unusable>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.next_record()? {
            Ok(record) => self.check(&record),
            Err(pgn::Error::Io(error)) => Err(Unusable::Io(error)),
            Err(pgn::Error::Game(error)) => Err(Unusable::Bad(error)),
        })
    }
}

/// Whether the record has no moves, or not as many as its `PlyCount` tag says.
fn lacks_moves(record: &Record) -> bool {
    let plies = record.main_line.plies.len();
    plies == 0 || record.tags.get("PlyCount").is_some_and(|count| count.parse() != Ok(plies))
}

/// How the moves end the game. A repetition ends it even if its referee let play go on. The fifty-move rule counts
/// only after the last move, because referees differ on which moves restart its count.
fn outcome_by_the_rules(record: &Record) -> Option<Outcome> {
    let mut game = Game::new(record.start.clone());
    for ply in &record.main_line.plies {
        game.play_unchecked(ply.mv);
        if game.outcome().is_some_and(|outcome| outcome.ending == Ending::Repetition) {
            break;
        }
    }
    game.outcome()
}
