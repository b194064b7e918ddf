//! Engines that misbehave, and runs that are cut off.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use super::Desk;

/// Without a seed, one opening in 170 has a mate in one, and the mock would never move.
const VERSUS_MOCK: &str = "match -srand 0 -engine cmd=sh arg=mock.sh name=mock -engine cmd=US name=us tc=inf depth=1";

/// Writes an engine that lists `options` and runs `on_go` when it should search.
pub fn mock(desk: &Desk, options: &str, on_go: &str) {
    let cases = format!("uci) echo '{options}'; echo uciok;; isready) echo readyok;; quit) exit;; go*) {on_go};;");
    desk.write("mock.sh", format!("while read line; do case $line in {cases} esac; done"));
}

#[test]
fn each_fault_loses_its_game_and_the_match_goes_on() {
    for (on_go, limit, termination, reason) in [
        ("exit 3", "tc=60", "abandoned", "disconnects (exit status: 3)"),
        ("echo 'bestmove a1a8}1-0'", "tc=60", "illegal move", "makes an illegal move: a1a8)1-0"),
        ("echo bestmove 0000", "tc=60", "illegal move", "makes an illegal move: 0000"),
        ("echo bestmove resign", "tc=60", "normal", "wins by resignation"),
        (":", "tc=0.05", "time forfeit", "loses on time"),
        ("sleep 600", "st=0.01 timemargin=10", "time forfeit", "loses on time"),
        ("sleep 600", "depth=1 -ping-ms 1000", "stalled connection", "does not answer"),
        ("yes $(printf %0999d 0)", "depth=1", "stalled connection", "floods its output"),
        ("yes | tr -d '\\n'", "depth=1", "stalled connection", "floods its output"),
    ] {
        let desk = Desk::new();
        mock(&desk, "", on_go);
        let report = desk.report(&format!("{VERSUS_MOCK} -concurrency 2 -pgnout g.pgn -each {limit}"));
        assert!(report.starts_with("Score of mock vs us: 0 - 2 - 0"), "{report}");
        assert_eq!(desk.tags("g.pgn", "Termination"), [termination; 2], "{on_go}");
        assert_eq!(desk.read("g.pgn").replace('\n', " ").matches(reason).count(), 2, "{on_go}");
        assert_eq!(desk.report("report g.pgn"), report);
    }
}

#[test]
fn a_crashed_engine_is_started_again() {
    let desk = Desk::new();
    mock(&desk, "", "echo $$ >> pids; exit");
    desk.report(&format!("{VERSUS_MOCK} -each depth=1 -rounds 2"));
    assert_eq!(desk.read("pids").lines().collect::<std::collections::HashSet<_>>().len(), 4);
}

#[test]
fn the_variant_is_chosen_after_the_options_or_the_engine_refused() {
    let desk = Desk::new();
    let command = format!("{VERSUS_MOCK} -each depth=1 option.Hash=1 -games 1 -debug");
    mock(&desk, "option name UCI_Variant type combo default chess var chess var dualchess", "exit");
    let run = desk.run(&command);
    let sent: Vec<_> = run.err.lines().filter_map(|line| line.strip_prefix(">mock: ")).take(4).collect();
    assert_eq!(sent, ["uci", "setoption name Hash value 1", "uci", "setoption name UCI_Variant value dualchess"]);
    assert!(run.err.contains("warning: mock does not list the option Hash"));

    mock(&desk, "option name UCI_Variant type combo default chess var chess", "exit");
    let run = desk.run(&command);
    assert!(
        run.status == Some(2) && run.err.contains("mock (sh) does not list crossroads or dualchess"),
        "{}",
        run.err
    );
}

#[test]
fn no_child_or_grandchild_outlives_the_run() {
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let desk = Desk::new();
        assert!(Command::new("mkfifo").arg(desk.path("alive")).status().unwrap().success());
        // The pipe stays open for as long as the engine or its child lives, and either would write to it at last.
        mock(&desk, "", "exec 3> alive; (echo thinking; sleep 60; echo survived) >&3");
        let command = format!("{VERSUS_MOCK} -each tc=600 -pgnout g.pgn");
        let mut runner = desk.command(&command).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut alive = BufReader::new(std::fs::File::open(desk.path("alive")).unwrap());
        let mut heard = String::new();
        alive.read_line(&mut heard).unwrap();

        Command::new("sh").args(["-c", &format!("kill -s {signal} {}", runner.id())]).status().unwrap();
        assert_eq!(runner.wait().unwrap().code(), status);
        alive.read_to_string(&mut heard).unwrap();
        assert_eq!((heard.as_str(), desk.read("g.pgn").as_str()), ("thinking\n", ""), "{signal}");
    }
}

#[test]
fn an_interrupt_ends_the_pause_between_games() {
    let desk = Desk::new();
    let line = "match -like cutechess -each depth=1 -games 2 -maxmoves 1 -wait 4000000000";
    let mut runner = desk.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(runner.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Started game 2")));
    Command::new("sh").args(["-c", &format!("kill -s INT {}", runner.id())]).status().unwrap();
    assert_eq!(runner.wait().unwrap().code(), Some(130));
}

#[test]
fn a_full_disk_stops_the_run_and_loses_no_saved_game() {
    let desk = Desk::new();
    let command = "match -srand 0 -each depth=1 -rounds 8 -maxmoves 10 -concurrency 2 -pgnout g.pgn -resume";
    let limited = format!("trap '' XFSZ; ulimit -f 9; exec \"$0\" {command}");
    let output = Command::new("sh").args(["-c", &limited, super::BINARY]).current_dir(desk.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("a game cannot be saved"));
    let saved = String::from_utf8_lossy(&output.stdout).matches("Finished game").count();
    assert!((1..16).contains(&saved));
    assert_eq!(desk.run(command).out.matches("Finished game").count(), 16 - saved);
    assert_eq!(desk.game_numbers("g.pgn"), Vec::from_iter(1..=16));
}

#[test]
fn a_hang_up_that_was_ignored_stays_so() {
    let desk = Desk::new();
    mock(&desk, "", "kill -s HUP $PPID; sleep 0.2; echo bestmove resign");
    let line = format!("trap '' HUP; exec \"$0\" {} -each depth=1", VERSUS_MOCK.replace("US", "\"$0\""));
    let output = Command::new("sh").args(["-c", &line, super::BINARY]).current_dir(desk.path("")).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("0 - 2 - 0"), "{output:?}");
}

#[test]
fn games_follow_a_file_that_is_replaced_during_the_run() {
    let desk = Desk::new();
    mock(&desk, "", "cp g.pgn new.pgn; mv new.pgn g.pgn; echo bestmove resign");
    desk.report(&format!("{VERSUS_MOCK} -each depth=1 -pgnout g.pgn"));
    assert_eq!(desk.game_numbers("g.pgn"), [1, 2]);
}

#[test]
fn a_bound_is_neither_recorded_nor_adjudicated_on() {
    let desk = Desk::new();
    mock(&desk, "", "echo info depth 1 score cp 7; echo info depth 2 score mate -5 upperbound; echo bestmove d2d3");
    desk.write("book.txt", "startpos");
    desk.report(&format!(
        "{VERSUS_MOCK} -each depth=1 -games 1 -openings file=book.txt -resign score=500 -pgnout g.pgn"
    ));
    assert!(desk.read("g.pgn").contains("1. d3 {+0.07/1 ") && desk.tags("g.pgn", "Termination") == ["illegal move"]);
}

#[test]
fn a_crash_shows_the_end_of_standard_error_and_may_end_the_run() {
    let desk = Desk::new();
    mock(&desk, "", "seq 5000 >&2; exit 1");
    let run = desk.run(&format!("{VERSUS_MOCK} -each depth=1 -games 2 -like cutechess"));
    assert!(
        run.err.contains("mock has ended; its standard error ends:\n    4991\n") && run.err.contains("    5000\n"),
        "{}",
        run.err
    );
    assert!(run.out.contains("0-1 {White disconnects}") && !run.out.contains("game 2") && run.status == Some(2));
}

#[test]
fn compliance_passes_our_engine_and_says_what_another_must_fix() {
    let desk = Desk::new();
    assert!(desk.report(&format!("match -compliance {}", super::BINARY)).contains("14 of 14 checks passed"));
    mock(&desk, "id name mock", "echo bestmove c3d1");
    let run = desk.run("match --compliance sh mock.sh");
    assert!(run.status == Some(1) && run.out.contains("\n1 of 14 checks passed"), "{}", run.out);
    assert!(run.out.contains("it plays c3d1, which completes the repetition\n      Fix: "), "{}", run.out);
}

#[test]
fn a_low_limit_of_open_files_is_raised_or_lowers_the_concurrency() {
    for (flag, warning) in
        [("-S -n", ""), ("-n", "warning: 80 open files (`ulimit -n`) allow only 4 games at a time, not 12\n")]
    {
        let line = format!("ulimit {flag} 80; exec \"$0\" match -each depth=1 option.Hash=1 -rounds 6 -concurrency 12");
        let run = super::Run::from(Command::new("sh").args(["-c", &line, super::BINARY]).output().unwrap());
        assert_eq!((run.status, run.err.as_str()), (Some(0), warning));
        assert_eq!(run.out.matches("Finished game").count(), 12);
    }
}
