//! No text panics the FEN or SFEN parser, and whatever they accept can be played on and written back.

#![no_main]

use crossroads::Position;
use crossroads::notation::usi;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for position in [text.parse::<Position>().ok(), usi::parse_sfen(text).ok()].into_iter().flatten() {
        assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
        let sfen = usi::sfen(&position);
        assert_eq!(usi::parse_sfen(&sfen).map(|reread| usi::sfen(&reread)), Ok(sfen));
        for &mv in position.legal_moves().iter() {
            assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
            assert_eq!(usi::parse_move(&position, &usi::write_move(mv)), Ok(mv));
            let mut next = position.clone();
            next.play(mv).unwrap();
            assert_eq!(next.to_string().parse(), Ok(next));
        }
    }
});
