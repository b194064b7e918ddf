//! What each option does.

use std::collections::HashSet;
use std::fs;

use super::harness::*;

#[test]
fn every_advertised_value_is_accepted() {
    for handshake in ["uci", "usi"] {
        let mut commands = String::new();
        for option in run(handshake).all("option name ") {
            let (name, kind) = option.split_once(" type ").unwrap();
            // After the type come pairs such as `default 1` and `min 1`.
            let words: Vec<_> = kind.split(' ').skip(1).collect();
            for pair in words.chunks(2) {
                let [keyword, value] = *pair else { panic!("{option}") };
                // The largest `Hash` is more memory than a machine has.
                if keyword != "max" {
                    commands += &format!("setoption name {name} value {value}\n");
                }
            }
        }
        assert_legal(START, run(commands + "go depth 1").best_move());
    }
}

#[test]
fn multipv_lists_different_moves_best_first() {
    let reply = run("setoption name MultiPV value 500\ngo depth 3");
    let lines = reply.all("info depth 3 ");
    let ranks: Vec<_> = lines.iter().map(|line| number(line, "multipv")).collect();
    assert_eq!(ranks, Vec::from_iter(1..=12));
    let first_moves: HashSet<_> = lines.iter().map(|line| after(line, "pv")[0]).collect();
    assert_eq!(first_moves.len(), 12);
    assert!(lines.is_sorted_by_key(|line| -number(line, "cp")), "{lines:?}");
}

#[test]
fn a_handicap_weakens_the_search_except_in_analysis() {
    let nodes = |options: &[&str]| {
        let commands: String = options.iter().map(|option| format!("setoption name {option}\n")).collect();
        number(run(commands + "go depth 7").last_info(), "nodes")
    };
    let full = nodes(&[]);
    assert!(nodes(&["Skill Level value -20"]) < full);
    assert!(nodes(&["UCI_Elo value 800", "UCI_LimitStrength value true"]) < full);
    assert_eq!(nodes(&["UCI_Elo value 800"]), full);
    assert_eq!(nodes(&["Skill Level value -20", "UCI_AnalyseMode value true"]), full);
}

#[test]
fn a_cleared_engine_searches_as_a_new_one() {
    let mut engine = Engine::start(&[]);
    let mut nodes = |first: &str| number(engine.ask(&format!("{first}\ngo depth 7"), "bestmove").last_info(), "nodes");
    let fresh = nodes("");
    assert_ne!(nodes(""), fresh);
    assert_eq!(nodes("ucinewgame"), fresh);
    assert_eq!(nodes("setoption name Clear Hash"), fresh);
}

#[test]
fn move_overhead_comes_off_the_clock() {
    let reply = run("setoption name Move Overhead value 5000\ngo wtime 5000 btime 5000");
    assert_eq!(number(reply.last_info(), "nodes"), number(run("go wtime 0 btime 0").last_info(), "nodes"));
}

#[test]
fn soldier_resets_clock_applies_whenever_it_is_set() {
    let on = "setoption name Soldier Resets Clock value true";
    let position = "position startpos moves d1c3 f7f6";
    // The halfmove clock is the fifth field of a FEN.
    let clock = |commands: String| run(commands + "\nd").only("Fen: ").split(' ').nth(4).unwrap().to_owned();
    assert_eq!(clock(position.into()), "2");
    assert_eq!(clock(format!("{on}\n{position}")), "0");
    assert_eq!(clock(format!("{position}\n{on}")), "0");
    assert_eq!(clock(format!("{on}\n{position}\n{}", on.replace("true", "false"))), "2");
}

#[test]
fn fairy_stockfishs_other_options_get_a_note() {
    for name in ["SyzygyPath", "Syzygy50MoveRule", "UCI_Chess960", "TsumeMode", "nodestime", "usemillisec"] {
        let reply = run(format!("setoption name {name} value 1"));
        assert_eq!(reply.lines, [format!("info string {name} does not apply to this engine")]);
    }
}

#[test]
fn the_log_is_appended_to_and_outlives_a_bad_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("My  Log #1.txt");
    fs::write(&path, "earlier\n").unwrap();
    let set = "setoption name Debug Log File value";
    let reply =
        run(format!("{set} \"{}\"\n{set} {}\nisready\n{set} <empty>\nd", path.display(), folder.path().display()));
    let log = fs::read_to_string(path).unwrap();
    assert!(log.starts_with("earlier\n>> setoption") && log.contains(">> isready\n<< readyok\n"), "{log}");
    assert!(reply.errors().len() == 1 && !log.contains("Fen:"), "{log}");
}

/// Writes a row of the manual's table as `uci` lists an option.
fn option_from_table_row(row: &str) -> String {
    let cells: Vec<_> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
    let [_, name, kind, default, values, ..] = cells[..] else { panic!("{row}") };
    let details = match kind {
        "button" => String::new(),
        "spin" => format!(" default {default} min {}", values.replace(" to ", " max ")),
        "combo" => format!(" default {default} var {}", values.replace(", ", " var ")),
        _ => format!(" default {default}"),
    };
    format!("{name} type {kind}{details}")
}

#[test]
fn the_manuals_option_table_is_what_uci_prints() {
    let manual = include_str!("../../../docs/protocol.md");
    let rows = manual.lines().skip_while(|line| !line.starts_with("| Name | Type |")).skip(2);
    let documented: Vec<_> = rows.take_while(|line| line.starts_with('|')).map(option_from_table_row).collect();
    let reply = run("uci");
    let mut listed = reply.all("option name ");
    // The search's constants are options only in a build for tuning.
    listed.retain(|option| !(cfg!(feature = "tune") && option.starts_with(char::is_lowercase)));
    assert_eq!(listed, documented);
}

#[test]
fn the_network_can_be_switched_off_and_outlives_a_bad_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), "not a network").unwrap();
    let mut engine = Engine::start(&[]);
    let mut nodes_after = |option: &str, expected_errors: usize| {
        let reply = engine.ask(&format!("ucinewgame\nsetoption name {option}\ngo depth 6"), "bestmove");
        assert_eq!(reply.errors().len(), expected_errors, "{option}");
        number(reply.last_info(), "nodes")
    };
    let built_in = nodes_after("EvalFile value <empty>", 0);
    assert_eq!(nodes_after("EvalFile value missing.nnue", 1), built_in);
    assert_eq!(nodes_after(&format!("EvalFile value {}", file.path().display()), 1), built_in);
    assert_ne!(nodes_after("Use NNUE value false", 0), built_in);
    assert_eq!(nodes_after("Use NNUE value true", 0), built_in);
}

#[test]
fn the_word_value_may_be_left_out() {
    let reply = run("setoption name MultiPV 2\nsetoption Soldier Resets Clock true\ngo depth 1");
    assert_eq!(reply.all("info depth 1 ").len(), 2);
    assert!(reply.errors().is_empty());
    assert_eq!(run("setoption name UCI_Variant chess\ngo depth 1").best_moves(), ["(none)"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_more_threads_start_than_the_cores_can_serve() {
    let mut engine = Engine::start(&[]);
    engine.ask("setoption name Threads value 512\ngo infinite", "info depth 1 ");
    let threads = fs::read_dir(format!("/proc/{}/task", engine.id())).unwrap().count();
    let cores = std::thread::available_parallelism().unwrap().get();
    // Beside the search, one thread reads and one prints.
    assert_eq!(threads, (4 * cores).min(512) + 2);
}

#[test]
fn the_own_book_plays_from_the_tree_at_once_and_leaves_analysis_to_the_search() {
    let book = "setoption name OwnBook value true\n";
    let reply = run(format!("{book}{}", "go depth 3\n".repeat(60)));
    let played: HashSet<_> = reply.best_moves().into_iter().collect();
    let tree = crossroads::OpeningTree::embedded().moves(&crossroads::Position::default());
    assert!(played.len() > 1);
    for mv in played {
        assert!(tree[..6].iter().any(|known| known.mv.to_string() == mv), "{mv}");
    }
    assert!(reply.all("info depth ").iter().all(|line| number(line, "nodes") == 0));
    for searched in [
        "go depth 3".to_owned(),
        format!("{book}go depth 3 searchmoves d2d4"),
        format!("{book}setoption name UCI_AnalyseMode value true\ngo depth 3"),
        format!("{book}position startpos moves b1b7 a8b7 f2f4 f7f6 e2e4\ngo depth 3"),
    ] {
        assert!(number(run(&searched).last_info(), "nodes") > 0, "{searched}");
    }
}
