//! The arguments of `go`.

use std::time::Duration;

use super::dialect::Dialect;
use crate::notation::text::quoted;
use crate::protocol::engine::Request;
use crate::protocol::refusal::Refusal;
use crate::protocol::words::{Words, seconds};
use crate::rules::{ByColor, Color, Position};
use crate::search::{Clock, Limits};

/// The words that end the list of moves after `searchmoves`.
const KEYWORDS: [&str; 18] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "time",
    "opptime",
    "increment",
    "oppincrement",
    "byoyomi",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "mate",
    "perft",
    "infinite",
    "ponder",
    "searchmoves",
];

/// The unit of UCCI's `time`, `opptime`, `increment` and `oppincrement`. All other times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeUnit {
    /// The unit unless the host asks for another.
    #[default]
    Milliseconds,
    /// The unit after `setoption usemillisec false`.
    Seconds,
}

/// The work that a `go` command asks for.
pub enum Go {
    /// A search for the best move.
    Search {
        /// The search's limits.
        request: Request,
        /// What to tell the host was skipped: unknown words, and illegal moves among `searchmoves`.
        notes: Vec<String>,
    },
    /// A perft to this depth.
    Perft(u32),
}

/// Reads the words that follow `go`, for a search of `position`.
///
/// ```
/// use crossroads::Position;
/// use crossroads::protocol::Words;
/// use crossroads::protocol::uci::Dialect;
/// use crossroads::protocol::uci::go::{self, Go, TimeUnit};
///
/// let go = go::parse(Words::new("depth 5"), &Position::default(), Dialect::Uci, TimeUnit::Milliseconds)?;
/// assert!(matches!(go, Go::Search { request, .. } if request.limits.depth == Some(5)));
/// # Ok::<(), crossroads::protocol::Refusal>(())
/// ```
pub fn parse(mut words: Words<'_>, position: &Position, dialect: Dialect, unit: TimeUnit) -> Result<Go, Refusal> {
    let mut arguments = Arguments { unit, ..Arguments::default() };
    while let Some(word) = words.next() {
        arguments.read(word, &mut words, position, dialect)?;
    }
    Ok(arguments.finish(position.side_to_move()))
}

/// Whether this is USI's `go mate`, which is answered with `checkmate` in place of `bestmove`.
pub(super) fn asks_for_checkmate(mut words: Words<'_>, dialect: Dialect) -> bool {
    dialect == Dialect::Usi && words.any(|word| word.eq_ignore_ascii_case("mate"))
}

/// The arguments that have been read so far.
#[derive(Default)]
struct Arguments<'a> {
    unit: TimeUnit,
    request: Request,
    clocks: ByColor<Clock>,
    /// Whether any time, increment or byoyomi was given, even one of zero.
    has_clock: bool,
    perft_depth: Option<u32>,
    first_unknown_word: Option<&'a str>,
    skipped_moves: Vec<Refusal>,
}

impl<'a> Arguments<'a> {
    /// Reads the argument that starts with `word`, and takes its value from `words`.
    fn read(
        &mut self,
        word: &'a str,
        words: &mut Words<'a>,
        position: &Position,
        dialect: Dialect,
    ) -> Result<(), Refusal> {
        let keyword = word.to_ascii_lowercase();
        let white = dialect.wtime_side();
        let mover = position.side_to_move();
        let limits = &mut self.request.limits;
        // A cast from a float saturates, which is what negative and enormous limits need.
        match keyword.as_str() {
            "wtime" => self.clocks[white].remaining = self.read_clock_time(words, &keyword)?,
            "btime" => self.clocks[!white].remaining = self.read_clock_time(words, &keyword)?,
            "winc" => self.clocks[white].increment = self.read_clock_time(words, &keyword)?,
            "binc" => self.clocks[!white].increment = self.read_clock_time(words, &keyword)?,
            "time" => self.clocks[mover].remaining = self.read_ucci_time(words, &keyword)?,
            "opptime" => self.clocks[!mover].remaining = self.read_ucci_time(words, &keyword)?,
            "increment" => self.clocks[mover].increment = self.read_ucci_time(words, &keyword)?,
            "oppincrement" => self.clocks[!mover].increment = self.read_ucci_time(words, &keyword)?,
            "byoyomi" => self.clocks[mover].byoyomi = self.read_clock_time(words, &keyword)?,
            "movestogo" => {
                let moves = words.number(&keyword)? as u32;
                self.clocks[mover].moves_to_go = (moves > 0).then_some(moves);
            }
            "movetime" => limits.movetime = Some(read_milliseconds(words, &keyword)?),
            "depth" if dialect == Dialect::Ucci && words.skip_keyword("infinite") => self.request.infinite = true,
            "depth" => limits.depth = Some(words.number(&keyword)? as u32),
            "nodes" => limits.nodes = Some(words.number(&keyword)? as u64),
            // In USI, `mate` takes a time instead of a number of moves.
            "mate" if dialect == Dialect::Usi => {
                let is_infinite = words.skip_keyword("infinite");
                limits.movetime = if is_infinite { None } else { Some(read_milliseconds(words, &keyword)?) };
                // A search with a soft limit ends as soon as it proves a win or a loss.
                limits.soft_nodes = Some(u64::MAX);
            }
            "mate" => limits.mate = Some(words.number(&keyword)? as u32),
            "perft" => self.perft_depth = Some(words.number(&keyword)? as u32),
            "infinite" => self.request.infinite = true,
            "ponder" => self.request.ponder = true,
            "searchmoves" => self.read_searchmoves(words, position, dialect)?,
            // An unknown word gets only a note, since refusing to search would forfeit the game.
            _ => {
                self.first_unknown_word.get_or_insert(word);
            }
        }
        Ok(())
    }

    fn read_clock_time(&mut self, words: &mut Words<'_>, name: &str) -> Result<Duration, Refusal> {
        self.has_clock = true;
        read_milliseconds(words, name)
    }

    fn read_ucci_time(&mut self, words: &mut Words<'_>, name: &str) -> Result<Duration, Refusal> {
        self.has_clock = true;
        match self.unit {
            TimeUnit::Milliseconds => read_milliseconds(words, name),
            TimeUnit::Seconds => Ok(seconds(words.number(name)?)),
        }
    }

    /// Reads moves up to the next keyword. Illegal ones are skipped, as long as at least one is legal.
    fn read_searchmoves(
        &mut self,
        words: &mut Words<'_>,
        position: &Position,
        dialect: Dialect,
    ) -> Result<(), Refusal> {
        let root_moves = &mut self.request.limits.root_moves;
        while let Some(text) = words.next_if(|word| !is_keyword(word)) {
            match dialect.parse_move(position, text) {
                Ok(mv) if root_moves.contains(&mv) => {}
                Ok(mv) => root_moves.push(mv),
                Err(refusal) => self.skipped_moves.push(refusal),
            }
        }
        if !root_moves.is_empty() {
            return Ok(());
        }
        match self.skipped_moves.first() {
            Some(first) => Err(Refusal::new(format_args!("no legal move among searchmoves: {first}"))),
            None => Err(Refusal::new("no legal move among searchmoves")),
        }
    }

    fn finish(mut self, mover: Color) -> Go {
        if let Some(depth) = self.perft_depth {
            return Go::Perft(depth);
        }
        if self.has_clock {
            self.request.limits.clock = Some(self.clocks[mover]);
        }
        let any_clock_has_time = has_time(&self.clocks[mover]) || has_time(&self.clocks[!mover]);
        drop_zero_limits(&mut self.request, any_clock_has_time);

        let mut notes = Vec::new();
        if let Some(word) = self.first_unknown_word {
            notes.push(format!("go has no limit {}, so that is skipped", quoted(word)));
        }
        if let Some(first) = self.skipped_moves.first() {
            notes.push(format!("searchmoves: {} skipped, starting with {first}", self.skipped_moves.len()));
        }
        Go::Search { request: self.request, notes }
    }
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

fn read_milliseconds(words: &mut Words<'_>, name: &str) -> Result<Duration, Refusal> {
    Ok(seconds(words.number(name)? / 1000.0))
}

fn has_time(clock: &Clock) -> bool {
    !(clock.remaining + clock.increment + clock.byoyomi).is_zero()
}

/// Drops the limits of zero if there is any other limit, since beside a real limit a zero is a host's way to write
/// "not set". A zero on its own is kept, and asks for a move at once.
fn drop_zero_limits(request: &mut Request, any_clock_has_time: bool) {
    let limits = &request.limits;
    let nonzero = Limits {
        depth: limits.depth.filter(|&depth| depth > 0),
        nodes: limits.nodes.filter(|&nodes| nodes > 0),
        mate: limits.mate.filter(|&moves| moves > 0),
        movetime: limits.movetime.filter(|time| !time.is_zero()),
        clock: limits.clock.filter(|_| any_clock_has_time),
        ..limits.clone()
    };
    let has_count_limit = nonzero.depth.is_some() || nonzero.nodes.is_some() || nonzero.mate.is_some();
    let has_time_limit = nonzero.movetime.is_some() || nonzero.clock.is_some();
    if has_count_limit || has_time_limit || request.infinite {
        request.limits = nonzero;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mover_gets_its_own_clock_and_the_byoyomi() {
        let text = "wtime 1000 winc 10 btime 2000 binc 20 byoyomi 500 movestogo 7";
        for (dialect, remaining, increment) in [(Dialect::Uci, 1000, 10), (Dialect::Usi, 2000, 20)] {
            let parsed = parse(Words::new(text), &Position::default(), dialect, TimeUnit::Milliseconds);
            let Ok(Go::Search { request, .. }) = parsed else { panic!("refused in {dialect:?}") };
            let expected = Clock {
                remaining: Duration::from_millis(remaining),
                increment: Duration::from_millis(increment),
                moves_to_go: Some(7),
                byoyomi: Duration::from_millis(500),
            };
            assert_eq!(request.limits.clock, Some(expected));
        }
    }
}
