//! `crossroads analyse` on files of positions, and what `--json` prints.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{Folder, Run, assert_says};

/// The side to move wins in two moves.
const WINS_IN_TWO: &str = "6/6/k3K1/6/6/6/6/6 w - - 0 1";
/// The side to move loses in two moves.
const LOSES_IN_TWO: &str = "6/6/k3K1/6/6/6/6/6 b - - 0 1";

fn analyse(args: &[&str], input: &str) -> Run {
    Folder::new().run(&[&["analyse", "--depth", "6"], args].concat(), input)
}

/// The objects that were printed, after checking that they follow the convention.
fn objects(run: &Run) -> Vec<Value> {
    assert!(run.stdout.is_ascii(), "{}", run.stdout);
    let objects: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for object in &objects {
        assert_eq!(object["format"], 1);
        assert!(
            object.as_object().unwrap().keys().all(|name| !name.contains([' ', '-']) && *name == name.to_lowercase())
        );
    }
    objects
}

fn column(objects: &[Value], name: &str) -> Value {
    objects.iter().map(|object| object[name].clone()).collect()
}

#[test]
fn each_position_gets_an_object_with_the_score_of_the_side_to_move() {
    let input = format!("# Races\n{WINS_IN_TWO}\n\n6/6/k3K1/6/6/6/6/6 b - - id \"caf\u{e9} \u{9b}\u{1f600}\";\n");
    let run = analyse(&["-", "--json", "--multipv", "2"], &input);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    let found = objects(&run);
    assert_eq!(column(&found, "line"), json!([2, 4]));
    assert_eq!(column(&found, "id"), json!([null, "caf\u{e9} \u{9b}\u{1f600}"]));
    assert_eq!(column(&found, "fen"), json!([WINS_IN_TWO, LOSES_IN_TWO]));
    assert_eq!(column(&found, "score"), json!([{ "mate": 2 }, { "mate": -2 }]));
    assert_eq!(column(&found, "wdl"), json!([[1000, 0, 0], [0, 0, 1000]]));

    let lines = found[0]["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 2);
    assert_eq!(lines[0]["pv"][0], found[0]["bestmove"]);
    assert_eq!(lines[0]["san"].as_array().unwrap().len(), 3);
    assert!(found[0]["depth"].as_u64() > Some(0) && found[0]["nodes"].as_u64() > Some(0));

    let alone = objects(&analyse(&["--fen", WINS_IN_TWO, "--json"], ""));
    assert_eq!(column(&alone, "score"), json!([{ "mate": 2 }]));
}

#[test]
fn a_finished_game_has_its_result_and_no_move() {
    let input = "4K1/6/k5/6/6/6/6/6 b\nk5/6/6/6/6/6/6/K5 b - - 100 60\nstartpos Nc3 Nd6 Nd1 Nc8 Nc3 Nd6 Nd1 Nc8";
    let found = objects(&analyse(&["-", "--json"], input));
    assert_eq!(column(&found, "bestmove"), json!([null, null, null]));
    assert_eq!(column(&found, "ending"), json!(["race", "fifty moves", "repetition"]));
    assert_eq!(column(&found, "result"), json!(["1-0", "1/2-1/2", "1-0"]));
    assert_eq!(column(&found, "wdl"), json!([[0, 0, 1000], [0, 1000, 0], [1000, 0, 0]]));
}

#[test]
fn a_bad_line_is_named_wherever_it_stands_and_the_rest_go_on() {
    let run = analyse(&["-", "--json"], &format!("x 1\n{WINS_IN_TWO}\n8/8/8/8 w\nno position\n{LOSES_IN_TWO}"));
    assert_says(&run.stderr, &["line 1 is left out", "line 3 is left out", "line 4 is left out"]);
    assert_eq!(column(&objects(&run), "line"), json!([2, 5]));
    assert_eq!(run.status, 1);
}

#[test]
fn a_spreadsheets_column_is_read_with_a_word_about_its_heading() {
    let run = analyse(&["-"], &format!("\u{feff}fen\r\n\"{WINS_IN_TWO}\"\r\n"));
    assert_says(&run.stdout, &["Line 2: ", WINS_IN_TWO, "#2", "Depth "]);
    assert_eq!(run.stderr, "warning: standard input: line 1 is taken for a title, and skipped\n");
    assert_eq!(run.status, 0);
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let book: Vec<_> = include_str!("../../../books/openings.epd").lines().take(60).collect();
    let output = |threads| analyse(&["-", "--json", "--threads", threads], &book.join("\n")).stdout;
    let one = output("1");
    assert_eq!(one.lines().count(), 60);
    assert_eq!(output("3"), one);
}

#[test]
fn a_position_is_answered_before_the_next_is_sent() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    program.args(["analyse", "-", "--json", "--depth", "6"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = program.spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for fen in [WINS_IN_TWO, LOSES_IN_TWO] {
        writeln!(questions, "{fen}").unwrap();
        assert_says(&answers.next().unwrap().unwrap(), &[fen]);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_flag_for_the_other_kind_of_file_is_refused() {
    for (run, flag) in [
        (analyse(&["-", "--html", "page.html"], WINS_IN_TWO), "--html"),
        (analyse(&["-", "--multipv", "2"], "d4"), "--multipv"),
    ] {
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(flag), "{}", run.stderr);
    }
}

#[test]
fn a_games_moves_have_the_movers_score_and_their_marks() {
    let games = "[White \"Ren\u{e9}\"] [FEN \"6/4K1/6/6/2P3/6/k5/6 w\"] 1. c5 Ka1\n\n1. Kh9 *\n\n1. Nc3 Nd6 Nd1 Nc8 Nc3 Nd6 Nd1 Nc8";
    let run = analyse(&["-", "--json"], games);
    assert_eq!(run.status, 1);
    let found = objects(&run);
    assert_eq!(column(&found, "game"), json!([1, 3]));
    assert_eq!(column(&found, "result"), json!(["0-1", "1-0"]));
    assert_eq!(found[0]["tags"]["White"], "Ren\u{e9}");

    let moves = found[0]["moves"].as_array().unwrap();
    assert_eq!(column(moves, "move"), json!(["c4c5", "a2a1"]));
    assert_eq!(column(moves, "san"), json!(["c5", "Ka1"]));
    assert_eq!(column(moves, "score"), json!([{ "mate": -1 }, { "mate": 1 }]));
    assert_eq!(column(moves, "mark"), json!(["blunder", null]));
    assert_eq!(moves[0]["better"]["score"], json!({ "mate": 1 }));
    // The move that completes a repetition loses.
    assert_eq!(found[1]["moves"][7]["score"], json!({ "mate": -1 }));
}

#[test]
fn solve_prints_an_object_for_each_position() {
    let suite = format!("{WINS_IN_TWO} dm 2; id \"easy\"; theme race;\n{WINS_IN_TWO} bm Ke5;");
    let run = Folder::new().run(&["solve", "-", "--depth", "6", "--json"], &suite);
    let found = objects(&run);
    assert_eq!(column(&found, "id"), json!(["easy", null]));
    assert_eq!(column(&found, "theme"), json!(["race", null]));
    assert_eq!(column(&found, "solved"), json!([true, false]));
    assert_eq!(column(&found, "score"), json!([{ "mate": 2 }, { "mate": 2 }]));
    assert!(found[0]["solved_after"]["nodes"].is_u64() && found[1]["solved_after"].is_null());
    assert_eq!(run.status, 1);
}

#[test]
fn perft_follows_the_convention() {
    let run = Folder::new().run(&["perft", "2", "--json", "--divide", "--stats"], "");
    assert_eq!(column(&objects(&run), "nodes"), json!([144]));
}
