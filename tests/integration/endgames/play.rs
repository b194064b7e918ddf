//! The engine with the tables of three pieces.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crossroads::{Game, Limits, Score, Searcher, Tablebase};
use tempfile::TempDir;

use super::commands::three_pieces;

fn searcher() -> Searcher {
    let mut searcher = Searcher::new();
    searcher.set_tablebase(Some(Tablebase::open(three_pieces()).unwrap().into()));
    searcher
}

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap())
}

fn uci(commands: &str) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    let mut engine = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(engine.stdin.take().unwrap(), "{commands}").unwrap();
    String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn the_longest_wins_are_converted_in_their_distance() {
    let mut searcher = searcher();
    // The pawn's win is longer than the count has left, but a pawn move comes in time.
    for (fen, distance) in [("6/6/6/k5/1N4/6/6/K5 w - - 29 1", 71), ("6/2k3/6/6/6/4P1/6/3K2 w - - 70 1", 33)] {
        let mut game = game(fen);
        for left in (1..=distance).rev() {
            let report = searcher.search(&game, &Limits::nodes(1)).unwrap();
            assert_eq!(report.score(), if left % 2 == 1 { Score::WinIn(left) } else { Score::LossIn(left) }, "{fen}");
            game.play(report.best_move()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().result(), "1-0");
    }
}

#[test]
fn the_search_goes_on_where_the_table_is_undecided() {
    let report = searcher().search(&game("6/6/6/6/6/4Vk/6/3K2 b"), &Limits::depth(20)).unwrap();
    assert!(matches!(report.score(), Score::WinIn(..=14)), "{report:?}");
}

#[test]
fn the_quickest_win_is_found_where_the_count_delays_the_tables_move() {
    let tables = three_pieces().display();
    let position = "position fen 6/4k1/6/1P4/1K4/6/6/6 w - - 94 80";
    for limit in ["mate 5 depth 20", "depth 12", "wtime 3600000 btime 3600000"] {
        let reply = uci(&format!("setoption name TablebasePath value {tables}\n{position}\ngo {limit}"));
        let last_info = reply.lines().rfind(|line| line.starts_with("info")).unwrap();
        assert!(last_info.contains(" score mate 5 ") && reply.contains("\nbestmove b5b6"), "{limit}: {reply}");
    }
}

#[test]
fn one_position_is_analysed_with_no_files() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    let output = program.args(["analyse", "--nodes", "1", "--fen", "6/6/6/k5/1N4/6/6/K5 w"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains(" #36 ") && output.stderr.is_empty(), "{text}");
}

#[test]
fn the_option_sets_and_clears_the_tables_and_a_bad_path_changes_nothing() {
    let set = |path: &str| format!("setoption name TablebasePath value {path}\n");
    let go = "position fen 6/6/6/k5/1N4/6/6/K5 w\ngo depth 1\n";
    let commands = [&set(three_pieces().to_str().unwrap()), &set("nowhere"), go, &set("<empty>"), go];
    let reply = uci(&commands.concat());
    let lines: Vec<_> = reply.lines().filter(|line| line.starts_with("info")).collect();
    assert!(lines[0].starts_with("info string error: TablebasePath 'nowhere': "), "{reply}");
    assert!(lines[1].contains(" score mate 36 ") && lines[1].contains(" tbhits "), "{reply}");
    assert!(lines[2].contains(" score cp ") && !lines[2].contains(" tbhits "), "{reply}");
}

#[test]
fn the_engine_names_a_damaged_table_and_plays_without_it() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("KvK.xtb"), "XROADS-ENDG\n").unwrap();
    let path = folder.path().display();
    let reply =
        uci(&format!("setoption name TablebasePath value {path}\nposition fen 5k/6/6/6/6/6/6/5K w\ngo depth 3"));
    assert!(reply.contains("KvK.xtb': the table is damaged") && reply.contains("\nbestmove f1"), "{reply}");
}
