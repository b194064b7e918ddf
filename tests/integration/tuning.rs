//! The search's constants as options, and tuning them through the real binary.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const GAMES: &str = "-- -each tc=inf nodes=300 option.Hash=1 -maxmoves 40";

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crossroads"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

/// Runs `tune`, and returns its output, or its error message if it fails.
fn tune(folder: &TempDir, arguments: &str) -> Result<String, String> {
    let output = command(folder, &format!("tune {arguments}")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_constant_is_an_option_that_changes_the_search() {
    let run_uci = |commands: &str| {
        let folder = TempDir::new().unwrap();
        let mut engine = command(&folder, "uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(engine.stdin.take().unwrap(), "{commands}").unwrap();
        String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap()
    };
    let nodes = |value: i32| {
        let text = run_uci(&format!("setoption name reduction_logs value {value}\ngo depth 14"));
        let (_, after_last_label) = text.rsplit_once(" nodes ").unwrap();
        after_last_label.split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    assert!(nodes(30) > nodes(120));
    assert!(run_uci("uci").contains("option name reduction_logs type spin default "));
    assert!(run_uci("setoption name reduction_logs value 0").contains("must be from 30 to 120"));
}

#[test]
fn a_run_moves_only_the_chosen_constants_from_their_given_values() {
    let folder = TempDir::new().unwrap();
    let games = GAMES.replace("-each", "-each option.aspiration=50");
    let table = tune(&folder, &format!("run.json --groups correction,aspiration --pairs 12 --seed 1 {games}")).unwrap();
    assert!(table.ends_with("12 of 12 pairs played\n") && !table.contains("futility"), "{table}");
    let row = |name| table.lines().find_map(|line| line.strip_prefix(name)).unwrap().split_whitespace();
    assert!(row("aspiration").last().unwrap().parse::<i32>().unwrap() > 40, "{table}");
    let moved = |line: &str| matches!(line.split_whitespace().collect::<Vec<_>>()[..], [_, old, new] if old != new);
    assert!(table.lines().filter(|line| line.starts_with("correction")).any(moved), "{table}");
    assert!(tune(&folder, "run.json --groups time").unwrap_err().contains("already exists"));
}

#[test]
fn a_stored_run_resumes() {
    let folder = TempDir::new().unwrap();
    let sample = include_str!("../samples/tuning/v1.json");
    let resume = |text: &str| {
        fs::write(folder.path().join("run.json"), text).unwrap();
        tune(&folder, "run.json --resume --concurrency 2")
    };
    for text in [sample.into(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
        assert!(resume(&text).unwrap().ends_with("30 of 30 pairs played\n"));
    }
    assert!(resume(&sample.replace("\"version\": 1", "\"version\": 3")).unwrap_err().contains("format version 3"));
    assert!(resume(&sample.replace("aspiration", "ambition")).unwrap_err().contains("no constant ambition"));
}

#[test]
fn a_screening_measures_each_constant_and_a_stored_one_opens() {
    let folder = TempDir::new().unwrap();
    let words = |table: &str, line| table.lines().nth(line).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    let games = GAMES.replace("-each", "-each option.cycle_penalty=100");
    let table = tune(&folder, &format!("new.json --screen --groups cycle_penalty --pairs 1 --seed 1 {games}")).unwrap();
    assert_eq!(words(&table, 0), "Constant Low High Elo");
    assert_eq!(words(&table, 1), "cycle_penalty 0 250 -");

    fs::write(folder.path().join("old.json"), include_str!("../samples/tuning/v2.json")).unwrap();
    let table = tune(&folder, "old.json --resume").unwrap();
    assert_eq!(words(&table, 1), "capture_margin 75 275 +17 +/- 59");
}

#[test]
fn a_plan_that_makes_no_sense_is_refused_before_any_game() {
    let folder = TempDir::new().unwrap();
    for (arguments, cause) in [
        (format!("--groups prunning {GAMES}"), "none of the groups: pruning, "),
        (format!("--groups time {GAMES} -pgnout games.pgn"), "-pgnout does not apply"),
        ("--groups aspiration -- -each nodes=9 option.aspiration=0".into(), "aspiration must be from"),
    ] {
        let error = tune(&folder, &format!("run.json {arguments}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
