//! No bytes panic the readers of books and EPD suites, each opening can be played on, and each fault is one short line.

#![no_main]

use crossroads::Game;
use crossroads::internals::text::{Lines, read_book, read_suite};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let book = read_book(Lines::new(bytes), 40, |opening, _| {
        let mut game = Game::new(opening.start().to_string().parse().unwrap());
        opening.moves().iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(game.outcome(), None);
        Ok(())
    });
    let faults =
        [book.err().map(|error| error.to_string()), read_suite(Lines::new(bytes)).err().map(|e| e.to_string())];
    for text in faults.into_iter().flatten() {
        assert!(text.chars().count() < 500 && !text.contains(char::is_control), "{text:?}");
    }
});
