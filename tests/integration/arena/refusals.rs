//! Settings that an engine refuses, and what else an engine must be told.

use super::faults::mock;
use super::{BINARY, Desk};

const VERSUS_US: &str = "-engine cmd=US name=us -each depth=1 -srand 0 -pgnout g.pgn";

#[test]
fn a_refused_setting_stops_every_command_before_it_begins() {
    let desk = Desk::new();
    let setting = "EvalFile=typo.nnue";
    for line in [
        format!("match -engine cmd=US option.{setting} {VERSUS_US}"),
        format!("match -engine cmd=US proto=usi option.{setting} {VERSUS_US} -like fastchess"),
        format!("match -engine cmd=US proto=xboard option.{setting} {VERSUS_US}"),
        format!("match -engine cmd=US 'initstr=setoption name EvalFile value typo.nnue' {VERSUS_US}"),
        format!("solve --depth 1 --option {setting}"),
        format!("perft 1 --against {BINARY} --option {setting}"),
    ] {
        let run = desk.run(&line);
        assert!(run.err.contains("refuses a setting: ") && run.err.contains("typo.nnue"), "{line}: {}", run.err);
        assert_eq!((run.status, run.out.as_str(), desk.read("g.pgn").as_str()), (Some(2), "", ""), "{line}");
    }
}

/// The mock answers as Fairy-Stockfish does, which judges its network only when it searches.
#[test]
fn fairy_stockfishs_refusals_are_heard() {
    let options = "option name EvalFile type string\noption name Hash type spin default 1 min 1 max 4";
    let script = |on_go: &str| {
        let cases = format!("uci) echo '{options}\nuciok';; isready) echo readyok;; *Hsh*) echo No such option: Hsh;;");
        format!("while read line; do case $line in {cases} go*) {on_go};; quit) exit;; esac; done")
    };
    for (setting, on_go, words) in [
        ("Hsh=2", ":", "refuses a setting: No such option: Hsh"),
        ("Hash=5", ":", "does not list 5 as a value of Hash"),
        ("EvalFile=x", "echo info string ERROR: not loaded; exit 1", "refuses a setting: ERROR: not loaded"),
        ("EvalFile=x", "echo info string classical evaluation enabled; echo bestmove d2d3", "does not load EvalFile"),
    ] {
        let desk = Desk::new();
        desk.write("mock.sh", script(on_go));
        let run = desk.run(&format!("match -engine cmd=sh arg=mock.sh option.{setting} {VERSUS_US}"));
        assert!(run.status == Some(2) && run.err.contains(words) && run.out.is_empty(), "{setting}: {}", run.err);
    }
}

/// Under XBoard, Fairy-Stockfish answers no setting, and plays on without a network that it ignores.
#[test]
fn fairy_stockfish_ignores_no_setting_in_silence_under_xboard() {
    let features = r#"feature myname="Fairy-Stockfish 14" option="EvalFile -string" option="Use NNUE -check 1"
feature option="Style -combo *calm /// very wild" done=1"#;
    let xboard = format!("proto*) echo '{features}';; option*) echo $line >> heard;; go) echo resign;;");
    let uci = "uci) echo uciok;; isready) echo readyok;; go*) echo info string $(cat evaluation); echo bestmove d2d3;;";
    let run = |settings: &str, evaluation: &str| {
        let desk = Desk::new();
        desk.write("evaluation", evaluation);
        desk.write("mock.sh", format!("while read line; do case $line in {xboard} {uci} quit) exit;; esac; done"));
        let run = desk.run(&format!("match -engine cmd=sh arg=mock.sh proto=xboard {settings} {VERSUS_US}"));
        (run, desk.read("heard"))
    };
    for (settings, words) in [
        ("option.EvalFile=x", "does not load EvalFile"),
        ("option.EvalFile=x 'option.Use NNUE=1'", "does not load EvalFile"),
        ("'option.Use NNUE=maybe'", "does not list maybe as a value of Use NNUE"),
        ("option.Style=wild", "does not list wild as a value of Style"),
    ] {
        let (run, _) = run(settings, "classical evaluation enabled");
        assert!(run.status == Some(2) && run.err.contains(words) && run.out.is_empty(), "{settings}: {}", run.err);
    }
    let (run, heard) =
        run("option.EvalFile=x 'option.Use NNUE=True' 'option.Style=Very Wild'", "NNUE evaluation enabled");
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
    assert!(heard.ends_with("option Use NNUE=1\noption Style=very wild\n"), "{heard}");
}

#[test]
fn an_engine_that_reads_late_gets_every_setting() {
    let desk = Desk::new();
    let cases =
        "uci) echo uciok; sleep 0.3;; isready) echo readyok;; set*) echo >> heard;; go*) echo bestmove resign;;";
    desk.write("mock.sh", format!("while read line; do case $line in {cases} quit) exit;; esac; done"));
    // They are more than a pipe holds.
    let settings: String = (0..700).map(|number| format!(" option.X{number}={number:0200}")).collect();
    desk.report(&format!("match -engine cmd=sh arg=mock.sh {settings} {VERSUS_US} -games 1"));
    assert_eq!(desk.tags("g.pgn", "Termination"), ["normal"]);
    // The engine is started once to be checked, and once to play.
    assert_eq!(desk.read("heard").lines().count(), 2 * 700);
}

#[test]
fn an_xboard_engine_hears_each_result_and_may_ask_for_a_new_process() {
    for (reuse, restart, processes) in [(1, "auto", 1), (0, "auto", 2), (0, "off", 1), (1, "on", 2)] {
        let desk = Desk::new();
        let cases =
            format!("proto*) echo feature reuse={reuse} done=1;; go) echo resign;; result*) echo $$ $line >> heard;;");
        desk.write("mock.sh", format!("while read line; do case $line in {cases} quit) exit;; esac; done"));
        desk.report(&format!("match -engine cmd=sh arg=mock.sh proto=xboard restart={restart} {VERSUS_US}"));
        let heard = desk.read("heard");
        let (mut ids, results): (Vec<_>, Vec<_>) = heard.lines().filter_map(|line| line.split_once(' ')).unzip();
        ids.dedup();
        assert_eq!(results, ["result 0-1 {Red wins by resignation}", "result 1-0 {White wins by resignation}"]);
        assert_eq!(ids.len(), processes, "reuse={reuse} restart={restart}");
    }
}

#[test]
fn an_xboard_engine_gets_its_hash_and_threads_by_the_commands_that_it_offers() {
    let desk = Desk::new();
    let cases = "proto*) echo feature memory=1 done=1;; go) echo resign;; mem*|cores*|option*) echo $line >> heard;;";
    desk.write("mock.sh", format!("while read line; do case $line in {cases} quit) exit;; esac; done"));
    let settings = "proto=xboard option.Hash=2 option.Threads=1";
    desk.report(&format!("match -engine cmd=sh arg=mock.sh {settings} {VERSUS_US} -games 1"));
    assert!(desk.read("heard").ends_with("memory 2\noption Threads=1\n"), "{}", desk.read("heard"));
}

#[test]
fn an_illegal_move_is_reported_with_its_position_and_rule() {
    let desk = Desk::new();
    desk.write("book.txt", "startpos");
    mock(&desk, "", "echo bestmove c1b3");
    let run = desk.run(&format!("match -engine cmd=sh arg=mock.sh {VERSUS_US} -games 1 -openings file=book.txt"));
    let report = "makes an illegal move: c1b3 in bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1: \
                  the horse's leg on c2 is blocked";
    for text in [run.out, run.err, desk.read("g.pgn").replace('\n', " ")] {
        assert!(text.contains(report), "{text}");
    }
}
