//! What Cute Chess 1.5.1 and fastchess 1.8.2 did with these command lines, and states that were saved before.

use serde_json::json;

use super::{Desk, Run};

/// White wins at once.
const WON: &str = "6/4K1/k5/6/6/6/P5/6 w";

fn engines(names: &str) -> String {
    let engines: String = names.chars().map(|name| format!("-engine name={name} ")).collect();
    format!("match {engines} -each cmd=US depth=1 -openings file=book.epd -pgnout g.pgn")
}

/// The counters of each game's FEN.
fn counters(desk: &Desk) -> Vec<String> {
    desk.tags("g.pgn", "FEN").iter().map(|fen| fen.rsplit("- ").next().unwrap().into()).collect()
}

/// White and Red of each game.
fn meetings(desk: &Desk) -> Vec<String> {
    desk.tags("g.pgn", "White").into_iter().zip(desk.tags("g.pgn", "Black")).map(|(white, red)| white + &red).collect()
}

/// Goes on from a state in which the engine is `crossroads`.
fn go_on(desk: &Desk, state: &str, flags: &str) -> Run {
    desk.write("book.epd", WON);
    desk.write("state.json", state);
    desk.run(&format!("match -config file=state.json {flags}"))
}

#[test]
fn a_seed_shuffles_the_book_as_it_does_there_and_as_it_did_in_our_first_release() {
    for (like, numbers) in [
        ("crossroads", [922, 568, 1069, 854]),
        ("cutechess", [751, 987, 940, 1645]),
        ("fastchess", [479, 1390, 443, 465]),
    ] {
        let desk = Desk::new();
        desk.write(
            "book.epd",
            String::from_iter((1..=2000).map(|number| format!("{WON} - - hmvc 0; fmvn {number};\n"))),
        );
        let flags = "-srand 7 -openings file=book.epd order=random start=1500 -games 1 -rounds 4";
        let out = desk.report(&format!("{} -like {like} {flags}", engines("ab")));
        assert_eq!(out.starts_with("Indexing opening suite...\nStarted game 1 "), like != "crossroads", "{out}");
        assert_eq!(counters(&desk), numbers.map(|number| format!("0 {number}")));
    }
}

#[test]
fn cute_chess_reads_the_counters_of_epd_but_not_of_a_fen() {
    let desk = Desk::new();
    desk.write("book.epd", format!("{WON} - - 5 9\n{WON} - - hmvc 6; fmvn 8;"));
    desk.report(&format!("{} -like cutechess -games 2", engines("ab")));
    assert_eq!(counters(&desk), ["0 1", "6 8"]);
}

#[test]
fn fastchess_numbers_rounds_and_names_in_its_own_way() {
    let desk = Desk::new();
    desk.write("book.epd", String::from_iter((1..=9).map(|number| format!("{WON} - - 0 {number}\n"))));
    desk.report(&format!("{} -like fastchess -games 1 -rounds 2", engines("aab")));
    assert_eq!(meetings(&desk), ["aa_2", "ba", "a_2b", "a_2a", "ab", "ba_2"]);
    assert_eq!(desk.tags("g.pgn", "Round"), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(counters(&desk), ["0 1", "0 2"].repeat(3));
}

#[test]
fn fastchess_has_its_own_format_of_cutechess() {
    let desk = Desk::new();
    desk.write("book.epd", WON);
    let out = desk.report(&format!("{} -like fastchess -output format=cutechess -rounds 1", engines("ab")));
    let expected =
        "[0.500] 2\nElo difference: 0.00 +/- nan, LOS: 50.00 %, DrawRatio: 0.00 %\nFinished match\nTotal Time";
    assert!(out.contains(expected), "{out}");
    assert!(desk.report("match -like fastchess -version").starts_with("fastchess 1.8.2, as played by crossroads "));
}

#[test]
fn the_clocks_start_as_they_do_there() {
    for (like, control, clocks) in [
        ("crossroads", "40/10+1", "wtime 10000 winc 1000 btime 10000 binc 1000 movestogo 40"),
        ("fastchess", "40/10+1", "wtime 11000 winc 1000 btime 11000 binc 1000 movestogo 40"),
        ("cutechess", "40/10+1", "wtime 11000 winc 1000 btime 11000 binc 1000 movestogo 38"),
        ("cutechess", "2/10", "wtime 20000 winc 0 btime 20000 binc 0 movestogo 2"),
        ("fastchess", "0+9", "wtime 9000 winc 9000 btime 9000 binc 9000"),
    ] {
        let desk = Desk::new();
        desk.write("book.epd", "d3 c6 e3 b6");
        let run = desk.run(&format!("{} -like {like} -each tc={control} -maxmoves 1 -debug", engines("ab")));
        let first = run.err.lines().find(|line| line.starts_with(">a: go"));
        assert_eq!(first, Some(format!(">a: go {clocks} depth 1").as_str()), "{like}");
    }
}

#[test]
fn to_fastchess_a_zero_is_no_limit() {
    let desk = Desk::new();
    desk.write("book.epd", WON);
    let run =
        desk.run(&format!("{} -like fastchess -each nodes=0 -rounds 0 -sprt elo0=0 elo1=5 -debug", engines("ab")));
    assert!(run.out.starts_with("Started game 1 of 1000000 ") && run.err.contains(">a: go depth 1\n"), "{}", run.err);
}

#[test]
fn a_knockout_is_drawn_and_printed_as_by_cute_chess() {
    let desk = Desk::new();
    desk.write("book.epd", WON);
    let out = desk.report(&format!("{} -like cutechess -tournament knockout -srand 11", engines("abcdef")));
    assert_eq!(meetings(&desk), ["ac", "bd", "fa", "eb", "fe"]);
    assert!(out.contains("\nf\n\t\tf\nbye\n\t\t\t\tf (1-0)\na\n\t\ta (1-0)\nc\n\t\t\t\t\t\tf (1-0)\ne\n"), "{out}");
}

#[test]
fn a_knockout_plays_its_needed_games_at_once_and_goes_on_from_any_of_them() {
    let desk = Desk::new();
    desk.write("book.epd", WON);
    let flags = "-like cutechess -tournament knockout -seeds 4 -games 3 -concurrency 8 -autosaveinterval 1";
    let out = desk.run(&format!("{} {flags}", engines("abcd"))).out;
    let tree = "\na\n\t\ta (2-1)\nc\n\t\t\t\ta (2-1)\nb\n\t\tb (2-1)\nd\n";
    assert!(out.contains(tree) && out.matches("Finished game").count() == 9, "{out}");

    // The first game of the first encounter is missing, and its second has ended.
    let mut state: serde_json::Value = serde_json::from_str(&desk.read("config.json")).unwrap();
    state["games"] = json!([[1, 2, 1], [2, 2, 1]]);
    state["players"] = json!([[2, 0], [1, 3]]);
    state["pairs"] = json!([0, 1]);
    desk.write("config.json", state.to_string());
    let out = desk.run("match -config file=config.json -pgnout other.pgn").out;
    assert!(out.starts_with("Started game 1 of 9 (a vs c)\n") && out.contains(tree), "{out}");
    assert_eq!(out.matches("Finished game").count(), 7);
}

/// The first two samples are version 1 of the state.
#[test]
fn stored_states_still_go_on() {
    let out = go_on(&Desk::new(), include_str!("../../samples/arena/state.json"), "-rounds 2").out;
    assert!(out.starts_with("Finished game 3 ") && out.contains("Score of a vs b: 2 - 2 - 0"), "{out}");

    // This knockout has its first game.
    let desk = Desk::new();
    let run = go_on(&desk, include_str!("../../samples/arena/knockout.json"), "-pgnout g.pgn");
    assert_eq!(meetings(&desk), ["ac", "da"], "{}", run.err);
    assert!(go_on(&desk, include_str!("../../samples/arena/knockout.json"), "-games 3").err.contains("other settings"));

    // Version 2 holds the checksum of its engine, which this build does not have.
    let state = include_str!("../../samples/arena/state_2.json");
    assert!(go_on(&desk, state, "").err.contains("a has changed since its games were played, in the program"));
    let mut state: serde_json::Value = serde_json::from_str(state).unwrap();
    state["setups"] = json!([]);
    assert!(go_on(&desk, &state.to_string(), "-rounds 2").out.starts_with("Finished game 3 "));
}

#[test]
fn a_state_of_fastchess_goes_on_and_is_kept() {
    let engine = |name| {
        let limit = json!({ "tc": { "increment": 100, "fixed_time": 0, "time": 60_000, "moves": 0, "timemargin": 5 }, "plies": 2 });
        json!({ "name": name, "cmd": "crossroads", "dir": "", "args": "", "options": [["Hash", "2"]], "limit": limit })
    };
    let mut state = json!({
        "maxmoves": { "move_count": 1, "enabled": false },
        "opening": { "file": "book.epd", "format": 0, "order": 1, "plies": -1, "start": 1 },
        "pgn": { "file": "g.pgn", "event_name": "-x y", "notation": 2, "track_nodes": true, "additional_lines_rgx": [] },
        "output": 0, "seed": u64::MAX, "variant": 0, "type": 0, "games": 2, "rounds": 4, "report_penta": true,
        "engines": [engine("a"), engine("b")],
        "stats": { "a vs b": {
            "wins": 3, "losses": 0, "draws": 3,
            "penta_WW": 1, "penta_WD": 1, "penta_WL": 0, "penta_DD": 1, "penta_LD": 0, "penta_LL": 0,
        } },
    });
    let desk = Desk::new();
    let out = go_on(&desk, &state.to_string(), "").out;
    for line in [
        "Started game 7 of 8 (a vs b)",
        "(60+0.1, 1t, 2MB, book.epd)",
        "Wins: 4, Losses: 1, Draws: 3,",
        "[0, 0, 2, 1, 1]",
    ] {
        assert!(out.contains(line), "{line} in {out}");
    }
    assert_eq!(desk.tags("g.pgn", "Event"), ["-x y"; 2]);
    assert!(desk.read("g.pgn").contains("1. e7") && desk.read("g.pgn").contains("n="));
    assert_eq!(desk.read("state.json.bak"), state.to_string());

    assert!(go_on(&desk, "{\"games\": 2,\n}", "").err.contains("fastchess saved: trailing comma at line 2"));
    state["stats"]["a vs b"]["wins"] = json!(2);
    assert!(go_on(&desk, &state.to_string(), "").err.contains("its pairs hold more games than it has"));
}

#[cfg(unix)]
mod with_a_mock {
    use super::Desk;
    use crate::arena::faults::mock;

    const DUEL: &str =
        "match -srand 0 -engine cmd=sh arg=mock.sh name=mock -engine cmd=US name=us -each depth=1 -games 1 -rounds 1";

    #[test]
    fn cute_chess_says_more_of_some_endings() {
        for (on_go, flags, reason) in [
            (
                "echo info depth 1 score mate 9; echo bestmove d2d3",
                "trust",
                "1-0 {White wins by adjudication: trusted mate score}",
            ),
            (
                "echo info depth 1 score mate 9; echo bestmove d2d3",
                "-maxmoves 1",
                "1/2-1/2 {Draw by adjudication: maximal game length}",
            ),
            ("echo bestmove a1a8", "", "0-1 {White makes an illegal move: a1a8}"),
        ] {
            let desk = Desk::new();
            mock(&desk, "", on_go);
            let out = desk.run(&format!("{DUEL} -like cutechess -each {flags}")).out;
            assert!(out.contains(reason), "{out}");
        }
    }

    #[test]
    fn a_level_score_has_no_sign() {
        let desk = Desk::new();
        mock(&desk, "", "echo info depth 7 score cp 0; echo bestmove d2d3");
        desk.report(&format!("{DUEL} -like cutechess -maxmoves 1 -pgnout g.pgn"));
        assert!(desk.read("g.pgn").contains("1. d3 {0.00/7 "), "{}", desk.read("g.pgn"));
    }

    #[test]
    fn only_a_trusted_xboard_engine_may_claim_a_result() {
        let desk = Desk::new();
        desk.write(
            "mock.sh",
            "while read line; do case $line in proto*) echo feature done=1;; go) echo 1/2-1/2;; esac; done",
        );
        let line = DUEL.replace("name=mock", "proto=xboard TRUST");
        assert!(desk.run(&line.replace("TRUST", "trust")).out.contains("1/2-1/2 {Draw by adjudication}"));
        assert!(desk.run(&line.replace("TRUST", "")).out.contains("0-1 {Red wins by resignation}"));
    }

    #[test]
    fn the_warnings_of_fastchess_go_to_its_output() {
        let desk = Desk::new();
        let lines = "echo info depth 1 score cp 0 pv d2d3 a1a8; echo info depth 2 score cp 0 time 7 pv e2e3; echo bestmove d2d3";
        mock(&desk, "option name Hash type spin default 1 min 1 max 4", lines);
        let flags = "-like fastchess -testEnv -maxmoves 1 -each option.Hash=8 -show-latency -log file=log level=info engine=true";
        let out = desk.report(&format!("{DUEL} {flags}"));
        for warning in [
            "Warning; Invalid value for option Hash; 8\n",
            "Warning; Illegal PV move - move a1a8 from mock :: Info; info depth 1 score cp 0 pv d2d3 a1a8 :: Position; startpos :: Moves; \n",
            "Warning; Bestmove does not match beginning of last PV - move d2d3 from mock :: Info; info depth 2 ",
        ] {
            assert!(out.contains(warning), "{warning} in {out}");
        }
        assert_eq!(out.matches("Warning").count(), 3);
        let log = desk.read("log");
        assert!(log.contains("Engine mock latency: ") && log.contains(", reported: 7)"), "{log}");
        assert!(!log.rsplit_once(">mock: uci\n").unwrap().1.contains(">mock: setoption"), "{log}");

        mock(&desk, "", "exit");
        let out = desk.report(&format!("{DUEL} -like fastchess -recover"));
        assert!(
            out.contains("Warning; Engine mock is not responsive\n")
                && out.contains("\nPlayer: mock\n  Timeouts: 0\n  Crashed: 1\n"),
            "{out}"
        );
    }
}
