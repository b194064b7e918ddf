//! Nothing that another engine says panics the runner or `perft --against`, or gets out of a PGN comment.

#![no_main]

use crossroads::internals::protocol::lines::{Line, Lines};
use crossroads::internals::protocol::uci::Dialect;
use crossroads::internals::replies::{EngineOption, Reply, fault_of_pv, features, read_perft_line};
use crossroads::{Game, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (position, mut reply, mut moves) = (Position::default(), Reply::default(), Vec::new());
    for line in Lines::new(bytes) {
        let Line::Text(line) = line.unwrap() else { return };
        EngineOption::read(&line);
        features(&line).for_each(|(_, value)| _ = EngineOption::from_feature(value));
        reply.note_thinking(&line, true);
        fault_of_pv(&Game::default(), &reply.pv, Dialect::Uci, reply.score);
        if let Err(error) = read_perft_line(&line, &mut moves) {
            assert!(!error.to_string().contains(char::is_control));
        }
        for (dialect, negate) in [(Dialect::Uci, false), (Dialect::Uci, true), (Dialect::Usi, false)] {
            reply.note(line.split_ascii_whitespace(), dialect, negate);
            assert!(reply.to_string().chars().all(|c| c.is_ascii_digit() || "+-M./ s".contains(c)));
            let named = line.split_ascii_whitespace().filter_map(|word| dialect.parse_move(&position, word).ok());
            named.for_each(|mv| assert!(position.is_legal(mv)));
        }
    }
    assert!(moves.iter().all(|(name, _)| !name.contains(char::is_control)));
});
