//! No bytes panic the PGN reader, each fault is one short line, and what is read is written and read back the same.

#![no_main]

mod message;

use crossroads::pgn::{Reader, Record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in Reader::new(bytes) {
        match game {
            Ok(record) => assert_round_trip(&record),
            Err(error) => message::assert_one_short_line(error),
        }
    }
});

fn assert_round_trip(record: &Record) {
    let written = record.to_string();
    assert!(!written.contains(|c: char| c.is_control() && c != '\n'), "{written:?}");

    let games: Vec<_> = Reader::new(written.as_bytes()).map(|game| game.expect(&written)).collect();
    let [reread] = &games[..] else { panic!("{} games in {written}", games.len()) };
    assert_eq!(reread.game().unwrap().moves(), record.game().unwrap().moves());
    assert_eq!(reread.to_string(), written);
}
