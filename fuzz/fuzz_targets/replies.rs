//! Nothing that another engine says panics the runner or `perft --against`, or gets out of a PGN comment.

#![no_main]

use crossroads::protocol::lines::{Line, Lines};
use crossroads::protocol::uci::Dialect;
use crossroads::replies::{EngineOption, PerftLine, Reply, fault_of_pv, features, refusal};
use crossroads::{Game, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut reply = Reply::default();
    for line in Lines::new(bytes) {
        let Line::Text(line) = line.unwrap() else { return };
        read_as_handshake(&line);
        read_as_perft_answer(&line);
        read_as_search_output(&line, &mut reply);
    }
});

fn read_as_handshake(line: &str) {
    EngineOption::read(line);
    assert!(!refusal(line).unwrap_or_default().contains(char::is_control));
    for feature in features(line) {
        EngineOption::from_feature(feature.value);
    }
}

fn read_as_perft_answer(line: &str) {
    match PerftLine::read(line) {
        Ok(PerftLine::Move { name, .. }) => assert!(!name.contains(char::is_control)),
        Ok(PerftLine::Total(_) | PerftLine::Other) => {}
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

fn read_as_search_output(line: &str, reply: &mut Reply) {
    reply.read_cecp(line, true);
    fault_of_pv(&Game::default(), &reply.pv, Dialect::Uci, reply.score);

    let position = Position::default();
    for (dialect, negate) in [(Dialect::Uci, false), (Dialect::Uci, true), (Dialect::Usi, false)] {
        reply.note(line.split_ascii_whitespace(), dialect, negate);
        reply.read_uci(line, dialect, negate);
        assert!(reply.to_string().chars().all(|c| c.is_ascii_digit() || "+-M./ s".contains(c)));
        for word in line.split_ascii_whitespace() {
            if let Ok(mv) = dialect.parse_move(&position, word) {
                assert!(position.is_legal(mv));
            }
        }
    }
}
