//! Commands that arrive while the engine works.

use std::io::{Read, Write};
use std::process::Stdio;

use super::harness::*;

/// A search that is bounded, but would outlast any test.
const LONG: &str = "go depth 100";

#[test]
fn isready_and_stop_are_answered_during_any_search() {
    let mut engine = Engine::start(&[]);
    for go in ["go", "go infinite", "go ponder wtime 10 btime 10", LONG, "go movetime 1000000"] {
        assert!(engine.ask(&format!("{go}\nisready"), "readyok").best_moves().is_empty());
        assert_legal(START, engine.ask("stop\nisready", "readyok").best_move());
    }
}

#[test]
fn stop_ends_a_perft_without_a_total() {
    assert_eq!(run("go perft 14\nisready\nstop\nisready").lines, ["readyok", "info string perft stopped", "readyok"]);
}

#[test]
fn stop_reaches_past_waiting_commands() {
    let reply = run(format!("{LONG}\nucinewgame\nsetoption name Threads value 2\n{LONG}\nisready\nstop"));
    assert!(reply.index("readyok") < reply.index("bestmove") && reply.best_moves().len() == 2);
}

#[test]
fn stop_and_ponderhit_with_no_search_do_nothing() {
    assert_eq!(number(run("stop\nponderhit\ngo depth 6").last_info(), "depth"), 6);
}

#[test]
fn an_option_set_during_a_search_applies_to_the_next() {
    let fullness = |reply: Reply| number(reply.last_info(), "hashfull");
    let mut engine = Engine::start(&[]);
    engine.ask("setoption name Hash value 1\nisready", "readyok");
    let small = fullness(engine.ask("go nodes 30000", "bestmove"));
    let reply = engine
        .ask("go infinite\nsetoption name Hash value 32\nsetoption name UCI_ShowWDL value true\nstop", "bestmove");
    assert!(!reply.last_info().contains("wdl"));
    let reply = engine.ask("go nodes 30000", "bestmove");
    assert!(reply.last_info().contains("wdl") && fullness(reply) * 8 < small);
}

#[test]
fn a_second_go_or_a_new_game_waits_for_a_bounded_search() {
    for between in ["", "ucinewgame"] {
        let reply = run(format!("go depth 7\n{between}\nposition startpos moves d2d4\ngo depth 2\ngo depth x"));
        assert!(reply.index("info depth 7 ") < reply.index("bestmove"));
        let [first, second, "(none)"] = reply.best_moves()[..] else { panic!("{reply:?}") };
        assert_legal(START, first);
        assert_legal(START, &format!("d2d4 {second}"));
    }
}

#[test]
fn a_second_go_or_a_new_game_stops_an_unbounded_search() {
    let mut engine = Engine::start(&[]);
    for go in ["go", "go infinite", "go ponder movetime 5"] {
        assert_legal(START, engine.ask(&format!("{go}\nucinewgame"), "bestmove").best_move());
        assert_legal(START, engine.ask(&format!("{go}\ngo depth 3"), "bestmove").best_move());
        assert_eq!(number(engine.ask("", "bestmove").last_info(), "depth"), 3);
    }
}

#[test]
fn the_end_of_input_stops_only_an_unbounded_search() {
    for go in ["go", "go infinite", "go ponder depth 100", "go depth 1000", "go movetime 1e15"] {
        assert_legal(START, run(go).best_move());
    }
    assert_eq!(run("go perft 5").only("Nodes searched: "), "429798");
}

#[test]
fn quit_stops_a_search_and_lets_a_perft_finish() {
    let mut engine = Engine::start(&[]);
    engine.write(format!("go perft 5\n{LONG}\ngo perft 4\nquit\nisready\n").as_bytes());
    let reply = engine.wait();
    assert_eq!(reply.all("Nodes searched: "), ["429798", "27789"]);
    assert_legal(START, reply.best_move());
    assert!(reply.all("readyok").is_empty());
}

#[test]
fn infinite_and_ponder_hold_the_move_until_told() {
    let mut engine = Engine::start(&[]);
    for (fen, go, release) in [
        (RACE_WON, "infinite", "stop"),
        (RACE_WON, "ponder", "ponderhit"),
        (WIN_IN_ONE, "infinite depth 1", "stop"),
        (WIN_IN_ONE, "ponder depth 1", "stop"),
        (START, "ponder wtime 20 btime 20", "ponderhit"),
    ] {
        engine.ask(&format!("position fen {fen}\ngo {go}\nisready"), "readyok");
        std::thread::sleep(std::time::Duration::from_millis(50));
        assert!(engine.ask("isready", "readyok").best_moves().is_empty(), "{go}");
        assert_eq!(engine.ask(release, "bestmove").best_move() == "(none)", fen == RACE_WON);
    }
}

#[test]
fn a_script_longer_than_the_queue_is_answered_in_full() {
    assert_eq!(run("go depth 1\n".repeat(1000)).best_moves().len(), 1000);
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut child = command(&[]).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(format!("{LONG}\n").as_bytes()).unwrap();
    let mut complaint = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaint).unwrap();
    assert!(child.wait().unwrap().success() && complaint.is_empty(), "{complaint}");
}
