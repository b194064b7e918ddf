//! `--against`, with this test binary standing in for an engine that has faults.

use std::{env, io};

use crossroads::{Move, Piece, Position};
use serde_json::json;

use super::{Run, crossroads, perft, suites};

/// The command made of `words`, quoted again so that it is a single argument.
fn quoted(words: &[&str]) -> String {
    shlex::try_quote(&shlex::try_join(words.iter().copied()).unwrap()).unwrap().into()
}

/// The flags that start [`stand_in`] as the other engine, with this fault.
fn with_fault(fault: &str) -> String {
    let this = env::current_exe().unwrap();
    let command = quoted(&[this.to_str().unwrap(), "--ignored", "--nocapture", "--quiet", "stand_in", AS_ENGINE]);
    format!("--against {command} --option 'Fault={fault}'")
}

/// Tells [`stand_in`] to act as an engine. The test harness takes it for a filter that matches nothing.
const AS_ENGINE: &str = "as-an-engine";

fn faulty_moves(position: &Position, fault: &str) -> Vec<(String, Move)> {
    let mut moves = Vec::new();
    for mv in position.legal_moves() {
        let is_sideways_step = position.mover(mv) == Piece::Soldier && mv.from().file() != mv.to().file();
        if !(fault == "never sideways" && is_sideways_step) {
            moves.push((mv.to_string(), mv));
        }
        if fault == "promotes twice" && mv.is_promotion() {
            moves.push((mv.to_string().replace('q', "+"), mv));
        }
    }
    moves
}

fn faulty_divide(position: &Position, depth: u32, fault: &str) -> Vec<(String, u64)> {
    let mut lines = Vec::new();
    for (name, mv) in faulty_moves(position, fault) {
        let nodes = if depth == 1 {
            1
        } else {
            total(&faulty_divide(&position.after(mv), depth - 1, fault)) + u64::from(fault == "miscounts")
        };
        lines.push((name, nodes));
    }
    lines
}

fn total(lines: &[(String, u64)]) -> u64 {
    lines.iter().map(|(_, nodes)| nodes).sum()
}

#[test]
#[ignore = "the engine that the other tests start"]
fn stand_in() {
    if !env::args().any(|argument| argument == AS_ENGINE) {
        return;
    }
    let mut position = Position::default();
    let mut fault = String::new();
    for line in io::stdin().lines().map(Result::unwrap) {
        if line == "uci" {
            println!("\nid name Stand-in\noption name Fault type string default none\nuciok");
        } else if line == "isready" {
            println!("readyok");
        } else if let Some(value) = line.strip_prefix("setoption name Fault value ") {
            fault = value.into();
        } else if let Some(rest) = line.strip_prefix("position fen ") {
            let (fen, moves) = rest.split_once(" moves ").unwrap_or((rest, ""));
            position = fen.parse().unwrap();
            for name in moves.split_whitespace() {
                position.play(position.parse_move(name).unwrap()).unwrap();
            }
        } else if let Some(depth) = line.strip_prefix("go perft ") {
            match fault.as_str() {
                "exits" => return,
                "exits on a queen" if !position.by_piece(Piece::Queen).is_empty() => return,
                "silent" => continue,
                "stalls at depth 3" if depth == "3" => continue,
                "searches" => println!("bestmove d2d4"),
                _ => {}
            }
            let lines = faulty_divide(&position, depth.parse().unwrap(), &fault);
            for (name, nodes) in &lines {
                println!("{name}: {nodes}");
            }
            // An info line must not be taken for a count, even if it holds one.
            println!("info string a1a1: 5\n\nNodes searched: {}\n", total(&lines));
        }
    }
}

#[test]
fn a_sound_engine_agrees() {
    let ourselves = format!("--against {}", quoted(&[env!("CARGO_BIN_EXE_crossroads")]));
    for engine in [ourselves, with_fault("none")] {
        assert_eq!(perft(&format!("3 {engine}")).ended(0), "Both count 1995 at depth 3\n");
        let out = suites::check(&engine, "@ w ;D0 1 ;D2 144").ended(0);
        assert!(out.ends_with("\n1 of 1 positions passed\nReached depth 2, with nothing left to check\n"), "{out}");
    }
}

#[test]
fn a_missing_move_is_followed_to_its_position() {
    let arguments = format!("perft 3 --fen k5/6/6/6/5O/6/6/K5 {}", with_fault("never sideways"));
    let out = Run::of(&mut crossroads(&arguments)).ended(1);
    let place = "Its moves are wrong in 6/k5/6/5O/6/6/6/K5 w - - 2 2";
    for line in ["Moves: f4f5 a8a7", place, "5  . . . . . O", "Missing: f5e5"] {
        assert!(out.lines().any(|found| found == line), "{line:?} is not in\n{out}");
    }
    assert!(out.contains("\nRule: f5e5 is legal: a soldier steps and captures sideways across the river"), "{out}");
}

#[test]
fn a_move_listed_twice_is_extra() {
    let report = perft(&format!("2 --json --fen '6/4P1/k5/6/6/6/6/K5 b' {}", with_fault("promotes twice"))).json(1);
    assert_eq!(report["difference"]["missing"], json!([]));
    assert_eq!(report["difference"]["extra"], json!(["e7e8+"]));
    assert_eq!(report["causes"][0]["rule"], json!("e7e8q is listed twice: a promotion is one move, to a queen."));
}

#[test]
fn a_wrong_count_of_the_right_moves_is_a_difference() {
    let report = perft(&format!("2 --json --fen k5/6/6/6/6/6/6/K5 {}", with_fault("miscounts"))).json(1);
    assert_eq!(report["difference"]["expected"], json!(3));
    assert_eq!(report["difference"]["found"], json!(4));
    assert!(report["causes"][0]["rule"].as_str().unwrap().contains("how moves are unmade"), "{report}");
}

#[test]
fn an_engine_is_graded_on_a_suite() {
    let suite = "@ w ;D2 144\nk5/6/6/5O/6/6/6/K5 w ;D1 5\nk4v/6/1O4/6/6/6/6/KN4 w ;D1 9";
    let flags = with_fault("never sideways");
    let out = suites::check(&flags, suite).ended(1);
    assert_eq!(out.matches("\nRule: ").count(), 1, "{out}");
    assert!(out.contains("\n1 of 3 positions passed\n"), "{out}");

    let report = suites::check(&format!("--json {flags}"), suite).json(1);
    let failure = &report["failures"][0];
    assert_eq!([&failure["line"], &failure["depth"], &failure["expected"], &failure["found"]], [2, 1, 5, 4]);
    assert_eq!(report["depth"], 2);
    for label in ["Rule", "FEN"] {
        let value = report["causes"][0][label.to_lowercase()].as_str().unwrap();
        assert!(out.contains(&format!("\n{label}: {value}\n")), "{report}");
    }
}

#[test]
fn a_wrong_suite_is_no_mistake_of_the_engine() {
    let out = suites::check(&with_fault("none"), "@ w ;D2 145").ended(1);
    assert!(out.contains("line 1: depth 2: expected 145, found 144") && !out.contains("Rule:"), "{out}");
}

#[test]
fn a_crash_is_shown_on_a_small_board() {
    let run = suites::check(&with_fault("exits on a queen"), "@ w ;D1 12\nk4v/6/6/6/6/6/1Q4/KN4 w ;D1 21");
    assert_eq!(run.status, 2, "{}", run.err);
    assert!(run.out.contains(" disconnects ") && run.out.contains("FEN: k5/6/6/6/6/6/1Q4/K5 w"), "{}", run.out);
    assert!(run.out.contains("1 of 2 positions passed"), "{}", run.out);
}

#[test]
fn a_count_that_never_ends_is_cut_off() {
    let flags = with_fault("stalls at depth 3");
    let report = suites::check(&format!("--time 4 --json {flags}"), "@ w ;D3 1995").json(0);
    assert_eq!(report["passed"], 1);
    assert_eq!(report["unfinished"]["checked"], 0);

    let run = suites::check(&format!("--timeout 4 {flags}"), "@ w ;D3 1995");
    assert_eq!(run.status, 2, "{}", run.out);
    assert!(run.err.contains("it seems to hang"), "{}", run.err);
}

#[test]
fn an_engine_that_cannot_count_is_bad_input() {
    perft("2 --against no-such-engine").assert_refused("no-such-engine");
    perft(&format!("2 {}", with_fault("exits"))).assert_refused("disconnects");
    perft(&format!("2 {}", with_fault("searches"))).assert_refused("go perft");
    perft(&format!("2 --timeout 1 {}", with_fault("silent"))).assert_refused("go perft");
}
