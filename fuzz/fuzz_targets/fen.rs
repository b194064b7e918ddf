//! No text panics the FEN or SFEN parser, and whatever they accept can be played on and written back.

#![no_main]

use crossroads::Position;
use crossroads::internals::protocol::usi::notation;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for position in [text.parse::<Position>().ok(), notation::parse_sfen(text).ok()].into_iter().flatten() {
        assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
        let sfen = notation::sfen(&position);
        assert_eq!(notation::parse_sfen(&sfen).map(|reread| notation::sfen(&reread)), Ok(sfen));
        for &mv in position.legal_moves().iter() {
            assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
            assert_eq!(notation::parse_move(&position, &notation::write_move(mv)), Ok(mv));
            let mut next = position.clone();
            next.play(mv).unwrap();
            assert_eq!(next.to_string().parse(), Ok(next));
        }
    }
});
