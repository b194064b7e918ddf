//! No bytes panic the readers of books and EPD suites, each opening can be played on, and each fault is one short line.

#![no_main]

mod message;

use crossroads::Game;
use crossroads::notation::book;
use crossroads::notation::text::Lines;
use crossroads::perft::suite;

/// Openings are cut to this length.
const MAX_PLIES: usize = 40;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let book = book::read(Lines::new(bytes), MAX_PLIES, |opening, _| {
        assert_can_be_played_on(&opening);
        Ok(())
    });
    if let Err(error) = book {
        message::assert_one_short_line(error);
    }
    if let Err(error) = suite::parse(Lines::new(bytes)) {
        message::assert_one_short_line(error);
    }
});

/// Replays an opening from its FEN, with every move checked.
fn assert_can_be_played_on(opening: &Game) {
    let fen = opening.start().to_string();
    let mut game = Game::new(fen.parse().unwrap());
    for &mv in opening.moves() {
        game.play(mv).unwrap();
    }
    assert_eq!(game.outcome(), None);
}
