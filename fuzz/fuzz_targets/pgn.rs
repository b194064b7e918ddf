//! No bytes panic the PGN reader, each fault is one short line, and what is read is written and read back the same.

#![no_main]

use crossroads::pgn::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in Reader::new(bytes) {
        match game {
            Ok(record) => {
                let written = record.to_string();
                assert!(!written.contains(|c: char| c.is_control() && c != '\n'), "{written:?}");
                let again: Vec<_> = Reader::new(written.as_bytes()).map(|game| game.expect(&written)).collect();
                let [again] = &again[..] else { panic!("{} games in {written}", again.len()) };
                assert_eq!(again.game().unwrap().moves(), record.game().unwrap().moves());
                assert_eq!(again.to_string(), written);
            }
            Err(error) => {
                let text = error.to_string();
                assert!(text.chars().count() < 500 && !text.contains(char::is_control), "{text:?}");
            }
        }
    }
});
