//! The UCCI dialect.

use std::time::Duration;

use crossroads::Position;
use crossroads::protocol::Words;
use crossroads::protocol::uci::Dialect;
use crossroads::protocol::uci::go::{self, Go, TimeUnit};

use super::harness::*;

#[test]
fn options_are_listed_and_set_without_name_and_value() {
    let reply = run("ucci\nsetoption hashsize 8\nsetoption MultiPV 2\nsetoption Clear_Hash\nuccinewgame\ngo depth 1");
    for name in ["hashsize", "Skill_Level", "UCI_Variant", "usemillisec"] {
        reply.only(&format!("option {name} type "));
    }
    let after_handshake = &reply.lines[reply.index("ucciok") + 1..];
    assert!(after_handshake[0].contains(" multipv 1 ") && after_handshake[1].contains(" multipv 2 "), "{reply:?}");
    assert!(run("ucci\nsetoption hashsize 0").only("info string error: ").starts_with("Hash must be from 1"));
}

#[test]
fn an_estimate_is_a_bare_number_and_a_mate_counts_moves() {
    let estimate = number(run("ucci\ngo depth 3").last_info(), "score");
    assert_eq!(estimate, number(run("go depth 3").last_info(), "cp"));
    assert_eq!(number(run("ucci\nposition fen 6/6/k3K1/6/6/6/6/6 w\ngo depth 5").last_info(), "mate"), 2);
}

#[test]
fn time_is_the_movers_and_in_the_unit_that_was_chosen() {
    let red_to_move: Position = "6/6/k3K1/6/6/6/6/6 b".parse().unwrap();
    for (unit, one) in [(TimeUnit::Milliseconds, Duration::from_millis(1)), (TimeUnit::Seconds, Duration::from_secs(1))]
    {
        let words = Words::new("time 250 increment 125 opptime 7 oppincrement 9");
        let Ok(Go::Search { request, notes }) = go::parse(words, &red_to_move, Dialect::Ucci, unit) else {
            panic!("refused in {unit:?}")
        };
        let clock = request.limits.clock.unwrap();
        assert_eq!(clock.remaining, 250 * one);
        assert_eq!(clock.increment, 125 * one);
        assert!(notes.is_empty());
    }
}

#[test]
fn a_search_on_the_clock_ends_by_itself() {
    for (unit, time) in [("true", "200"), ("false", "0.2")] {
        let commands = format!("setoption usemillisec {unit}\nposition startpos\ngo time {time} increment 0");
        let reply = Engine::start(&["ucci"]).ask(&commands, "bestmove");
        assert_legal(START, reply.best_move());
        assert!(reply.lines.iter().all(|line| !line.starts_with("info string")), "{reply:?}");
    }
}

#[test]
fn a_clock_in_seconds_leaves_time_for_a_fixed_depth() {
    // Fifty milliseconds would end the search long before this depth.
    let reply = run("ucci\nsetoption usemillisec false\ngo time 50 movestogo 1 depth 14");
    assert_eq!(number(reply.last_info(), "depth"), 14);
}
