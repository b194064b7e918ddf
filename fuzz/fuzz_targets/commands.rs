//! No bytes panic the line reader or a dialect's parser, and every refusal is one short line.
//!
//! The commands are parsed but not obeyed, as they could write any file or search for ever.

#![no_main]

use std::fmt::Display;

use crossroads::Position;
use crossroads::protocol::lines::{Line, Lines};
use crossroads::protocol::uci::go::{self, Go};
use crossroads::protocol::uci::{self, Dialect};
use crossroads::protocol::xboard;

fn check(refusal: impl Display) {
    let text = refusal.to_string();
    assert!(text.chars().count() < 500 && !text.contains(char::is_control), "{text:?}");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut position = Position::default();
    for line in Lines::new(bytes) {
        let (Line::Text(line) | Line::TooLong { head: line }) = line.unwrap();
        for dialect in [Dialect::Uci, Dialect::Usi, Dialect::Ucci] {
            match uci::Command::parse(&line, dialect) {
                uci::Command::Position(Ok(game)) => position = game.position().clone(),
                uci::Command::Position(Err(refusal)) | uci::Command::Refused(refusal) => check(refusal),
                uci::Command::Go(words) => match go::parse(words, &position, dialect, go::TimeUnit::Seconds) {
                    Ok(Go::Search { request, .. }) => {
                        assert!(request.limits.root_moves.iter().all(|&mv| position.is_legal(mv)));
                    }
                    Ok(Go::Perft(_)) => {}
                    Err(refusal) => check(refusal),
                },
                _ => {}
            }
        }
        match xboard::Command::parse(&line) {
            xboard::Command::SetBoard(Err(refusal)) | xboard::Command::Refused(refusal) => check(refusal),
            xboard::Command::Move(text) => assert!(position.parse_move(text).iter().all(|&mv| position.is_legal(mv))),
            _ => {}
        }
    }
});
