//! The arguments of `go`.

use std::time::Duration;

use super::Dialect;
use crate::notation::text::quoted;
use crate::protocol::engine::{Refusal, Request};
use crate::protocol::words::{Words, seconds};
use crate::rules::{ByColor, Position};
use crate::search::{Clock, Limits};

const KEYWORDS: [&str; 14] = [
    "wtime",
    "btime",
    "winc",
    "binc",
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

pub enum Go {
    Search {
        request: Request,
        /// What was skipped: unknown words, and entries of `searchmoves` that are not legal when some other is.
        notes: Vec<String>,
    },
    Perft(u32),
}

pub fn parse(mut words: Words<'_>, position: &Position, dialect: Dialect) -> Result<Go, Refusal> {
    let mut request = Request::default();
    let mut clocks = ByColor::<Clock>::default();
    let (mut timed, mut perft, mut skipped) = (false, None, Vec::new());
    let mut unknown = None;
    let (white, mover) = (dialect.white(), position.side_to_move());
    while let Some(word) = words.next() {
        let (keyword, limits) = (word.to_ascii_lowercase(), &mut request.limits);
        let mut number = || words.number(&keyword);
        let mut clock_time = || {
            timed = true;
            number().map(milliseconds)
        };
        // A cast from a float saturates, which is what negative and enormous limits need.
        match keyword.as_str() {
            "wtime" => clocks[white].remaining = clock_time()?,
            "btime" => clocks[!white].remaining = clock_time()?,
            "winc" => clocks[white].increment = clock_time()?,
            "binc" => clocks[!white].increment = clock_time()?,
            "byoyomi" => clocks[mover].byoyomi = clock_time()?,
            "movestogo" => clocks[mover].moves_to_go = Some(number()? as u32).filter(|&moves| moves > 0),
            "movetime" => limits.movetime = Some(milliseconds(number()?)),
            "depth" => limits.depth = Some(number()? as u32),
            "nodes" => limits.nodes = Some(number()? as u64),
            "mate" if dialect == Dialect::Usi => {
                limits.movetime = (!words.eat("infinite")).then(|| words.number("mate")).transpose()?.map(milliseconds);
                // Any proof ends the search, of a loss too.
                limits.soft_nodes = Some(u64::MAX);
            }
            "mate" => limits.mate = Some(number()? as u32),
            "perft" => perft = Some(number()? as u32),
            "infinite" => request.infinite = true,
            "ponder" => request.ponder = true,
            "searchmoves" => {
                while let Some(text) = words.next_if(|word| !KEYWORDS.iter().any(|k| k.eq_ignore_ascii_case(word))) {
                    match dialect.parse_move(position, text) {
                        Ok(mv) if limits.root_moves.contains(&mv) => {}
                        Ok(mv) => limits.root_moves.push(mv),
                        Err(refusal) => skipped.push(refusal),
                    }
                }
                if limits.root_moves.is_empty() {
                    let example = skipped.first().map(|refusal| format!(": {refusal}")).unwrap_or_default();
                    return Err(Refusal::new(format_args!("no legal move among searchmoves{example}")));
                }
            }
            // A refusal would forfeit the game.
            _ => unknown = unknown.or(Some(word)),
        }
    }
    let clocks_run = clocks.0.iter().any(|clock| !(clock.remaining + clock.increment + clock.byoyomi).is_zero());
    request.limits.clock = timed.then_some(clocks[mover]);
    drop_placeholders(&mut request, clocks_run);
    let unknown = unknown.map(|word| format!("go has no limit {}, so that is skipped", quoted(word)));
    let illegal = skipped.first().map(|first| format!("searchmoves: {} skipped, starting with {first}", skipped.len()));
    Ok(perft.map_or(Go::Search { request, notes: unknown.into_iter().chain(illegal).collect() }, Go::Perft))
}

/// Whether this is USI's `go mate`, which is answered with `checkmate` in place of `bestmove`.
pub fn asks_for_checkmate(mut words: Words<'_>, dialect: Dialect) -> bool {
    dialect == Dialect::Usi && words.any(|word| word.eq_ignore_ascii_case("mate"))
}

fn milliseconds(number: f64) -> Duration {
    seconds(number / 1000.0)
}

/// A zero on its own asks for a move at once. Beside a real limit it is a host's way to write "not set".
fn drop_placeholders(request: &mut Request, clocks_run: bool) {
    let limits = &mut request.limits;
    let real = Limits {
        depth: limits.depth.filter(|&depth| depth > 0),
        nodes: limits.nodes.filter(|&nodes| nodes > 0),
        mate: limits.mate.filter(|&moves| moves > 0),
        movetime: limits.movetime.filter(|time| !time.is_zero()),
        clock: limits.clock.filter(|_| clocks_run),
        ..limits.clone()
    };
    let counted = real.depth.is_some() || real.nodes.is_some() || real.mate.is_some();
    if counted || real.movetime.is_some() || real.clock.is_some() || request.infinite {
        *limits = real;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mover_gets_its_own_clock_and_the_byoyomi() {
        let text = "wtime 1000 winc 10 btime 2000 binc 20 byoyomi 500 movestogo 7";
        for (dialect, remaining, increment) in [(Dialect::Uci, 1000, 10), (Dialect::Usi, 2000, 20)] {
            let Ok(Go::Search { request, .. }) = parse(Words::new(text), &Position::default(), dialect) else {
                panic!("refused in {dialect:?}")
            };
            let [remaining, increment, byoyomi] = [remaining, increment, 500].map(Duration::from_millis);
            assert_eq!(request.limits.clock, Some(Clock { remaining, increment, moves_to_go: Some(7), byoyomi }));
        }
    }
}
