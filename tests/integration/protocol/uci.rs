//! UCI on clean input.

use super::harness::*;

#[test]
fn the_sites_request_is_answered_with_its_input_still_open() {
    let request = "uci\nsetoption name VariantPath value /any/path/crossroads-chess.ini\n\
                   setoption name UCI_Variant value dualchess\nsetoption name Skill Level value 8\n\
                   ucinewgame\nisready\nposition startpos moves d2d3\ngo movetime 30";
    let reply = Engine::start(&[]).ask(request, "bestmove");
    assert_legal(START, &format!("d2d3 {}", reply.best_move()));
    assert!(reply.index("id name Crossroads ") < reply.index("uciok") && reply.index("uciok") < reply.index("readyok"));
    assert_eq!(
        reply.only("info string variant "),
        format!("dualchess files 6 ranks 8 pocket 0 template fairy startpos {START}")
    );
    assert!(reply.only("info string the rules").contains("built in"));
}

#[test]
fn a_second_uci_changes_nothing() {
    let reply = run("uci\nposition startpos moves d2d4\nd\nuci\nd");
    let (first, second) = reply.lines.split_at(reply.lines.len() / 2);
    assert_eq!(first, second);
    assert_eq!(reply.all("option name UCI_Variant ")[0], "type combo default crossroads var crossroads var dualchess");
}

#[test]
fn the_first_command_can_be_an_argument() {
    for (args, question, answer) in [
        (&["uci"][..], "", "uciok"),
        (&["usi"], "", "usiok"),
        (&["xboard"], "ping 1", "pong 1"),
        (&["load", "missing.ini"], "isready", "readyok"),
    ] {
        let mut engine = Engine::start(args);
        assert!(engine.ask(question, answer).errors().is_empty());
        assert!(engine.ask("d", "Result:").last().ends_with("playing"));
    }
}

#[test]
fn variant_text_after_load_is_skipped() {
    let reply = run("load <<EOF\n[crossroads]\nstartFen = go\nEOF\nisready");
    assert_eq!(reply.lines[1..], ["readyok"]);
}

#[test]
fn info_lines_have_their_fields_in_order() {
    let reply = run("setoption name UCI_ShowWDL value true\ngo depth 4");
    let info = reply.last_info();
    let names: Vec<_> = info.split(' ').filter(|word| word.chars().all(|c| c.is_ascii_alphabetic())).collect();
    assert_eq!(names.join(" "), "info depth seldepth multipv score cp wdl nodes nps hashfull time pv");
    assert_eq!(after(info, "wdl")[..3].iter().map(|share| share.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    assert_eq!(reply.only("bestmove "), after(info, "pv")[..2].join(" ponder "));
}

#[test]
fn each_limit_is_obeyed() {
    assert_eq!(number(run("position startpos\ngo depth 8").last_info(), "depth"), 8);
    assert!((3000..6000).contains(&number(run("go nodes 3000").last_info(), "nodes")));
    assert!(number(run("go movetime 40").last_info(), "time") >= 40);
    assert_eq!(number(run("position fen 6/6/k3K1/6/6/6/6/6 w\ngo mate 2").last_info(), "mate"), 2);
    for limits in ["mate 0", "binc 1 movestogo 9 btime 90 winc 1 wtime 90", "byoyomi 20", "btime 1000000"] {
        assert_legal(START, run(format!("go {limits}")).best_move());
    }
}

#[test]
fn only_the_movers_clock_counts() {
    assert_legal(START, run("go wtime 50 btime 1000000000").best_move());
    let reply = run("position startpos moves d2d3\ngo wtime 1000000000 btime 50");
    assert_legal(START, &format!("d2d3 {}", reply.best_move()));
}

#[test]
fn searchmoves_and_banmoves_narrow_the_choice() {
    assert_eq!(run("go searchmoves a2a3 depth 3").best_move(), "a2a3");
    assert_eq!(run("go depth 3 searchmoves a2a4 f2f3").best_move(), "f2f3");
    assert_eq!(run("banmoves a2a3\nbanmoves b2b3\ngo depth 3 searchmoves a2a3 b2b3 c2c3").best_move(), "c2c3");
    let position = format!("position fen {WIN_IN_ONE}");
    let reply = run(format!("{position}\nbanmoves e7d8 e7e8 e7f8\ngo depth 3\n{position}\ngo depth 3"));
    assert_eq!(reply.best_moves().iter().map(|mv| mv.ends_with('8')).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn perft_prints_each_move_and_the_total() {
    for threads in [1, 3] {
        let reply = run(format!("setoption name Threads value {threads}\ngo perft 2"));
        assert_eq!(reply.only("d2d3: "), "12");
        assert_eq!(reply.lines[12..], ["", "Nodes searched: 144", ""]);
    }
    assert_eq!(run("go perft 0").only("Nodes searched: "), "1");
    assert_eq!(run(format!("position fen {RACE_WON}\ngo perft 3")).only("Nodes searched: "), "0");
}

#[test]
fn d_shows_the_board_and_its_fields() {
    let reply = run("position startpos moves d2d4\nd");
    assert_eq!(reply.only("4  "), ". . . P . .");
    assert_eq!(reply.only("Fen: "), "bknhcv/pppooo/6/6/3P2/6/OOO1PP/VCHNKB b - - 0 1");
    assert_eq!(reply.only("Sfen: "), "bknhcv/pppooo/6/6/3P2/6/OOO1PP/VCHNKB w - 2");
    assert_eq!(reply.only("Key: ").len(), 16);
    assert_eq!(reply.only("Checkers: "), "");
    assert_eq!(reply.last(), "Result: * playing");
    assert_eq!(run("position fen k5/6/6/6/6/6/6/V3K1 b\nd").only("Checkers: "), "a1");
}

/// Positions in which the game is over, each with its result.
const DECIDED: [(&str, &str); 3] =
    [(RACE_WON, "1-0 race"), ("k4V/5V/6/6/6/6/6/4K1 b", "1-0 checkmate"), ("k5/2Q3/6/6/6/6/6/4K1 b", "1-0 stalemate")];

#[test]
fn a_decided_game_has_a_result_and_no_move() {
    for (fen, result) in DECIDED {
        let reply = run(format!("position fen {fen}\nd\ngo depth 5"));
        assert_eq!(
            reply.lines[reply.index("Result")..],
            [&format!("Result: {result}"), "info depth 0 score mate 0", "bestmove (none)"]
        );
    }
}

#[test]
fn play_continues_after_a_repetition_or_fifty_moves() {
    let fifty = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 99 80";
    for (fen, moves, result) in [
        (START, format!("{SHUFFLE} {SHUFFLE}"), "1-0 repetition"),
        (START, format!("{SHUFFLE} {SHUFFLE} d2d3"), "* playing"),
        (fifty, "a2a3".into(), "1/2-1/2 fifty moves"),
        (fifty, "a2a3 f7f6".into(), "1/2-1/2 fifty moves"),
    ] {
        let reply = run(format!("position fen {fen} moves {moves}\nd\ngo depth 3"));
        assert_eq!(reply.only("Result: "), result);
        assert_legal(fen, &format!("{moves} {}", reply.best_move()));
    }
}

#[test]
fn completing_a_repetition_is_mate_minus_one() {
    let reply = run(format!("position startpos moves {SHUFFLE} d1c3 c8d6 c3d1\ngo depth 4 searchmoves d6c8"));
    assert_eq!(number(reply.last_info(), "mate"), -1);
    assert_eq!(reply.last(), "bestmove d6c8");
}

#[test]
fn flip_swaps_the_sides() {
    let reply = run("position startpos moves d2d4\nflip\nd");
    assert_eq!(reply.only("Fen: "), "vchnkb/ooo1pp/6/3p2/6/6/PPPOOO/BKNHCV w - - 0 1");
}

#[test]
fn eval_describes_the_position_that_is_set() {
    let start = run("eval");
    let race = run(format!("position fen {WIN_IN_ONE}\neval"));
    assert!(start.lines.iter().any(|line| line.to_lowercase().contains("race")), "{start:?}");
    assert_ne!(start, race);
}

#[test]
fn bench_ends_with_its_signature_before_the_next_command_is_read() {
    let signature = |command: &str| {
        let reply = run(format!("{command}\nisready"));
        let [.., total, ready] = &reply.lines[..] else { panic!("{reply:?}") };
        assert!(total.ends_with(" nps") && ready == "readyok", "{reply:?}");
        let (nodes, _) = total.split_once(" nodes ").unwrap();
        assert_eq!(reply.only("Nodes searched  : "), nodes);
        nodes.parse::<u64>().unwrap()
    };
    assert_eq!(signature("bench 16 1 3"), signature("bench crossroads 64 2 3 default depth"));
    assert!(signature("bench 16 1 3") < signature("bench 16 1 4"));
}

#[test]
fn stop_and_quit_end_a_deep_bench() {
    for command in ["stop", "quit"] {
        assert_eq!(run(format!("bench 16 1 24\n{command}")).last(), "info string bench stopped");
    }
}

#[test]
fn an_unknown_word_after_go_gets_only_a_note() {
    for line in ["go depth 3 foo", "go foo 7 depth 3"] {
        let reply = run(line);
        assert!(reply.only("info string ").contains("'foo'") && number(reply.last_info(), "depth") == 3, "{reply:?}");
        assert_legal(START, reply.best_move());
    }
}

#[test]
fn arguments_that_are_no_subcommand_are_run_as_a_command() {
    for arguments in [&["go", "perft", "3"][..], &["go perft 3"]] {
        assert_eq!(Engine::start(arguments).wait().only("Nodes searched: "), "1995");
    }
    assert_eq!(number(Engine::start(&["go", "depth", "4"]).wait().last_info(), "depth"), 4);
    let nodes = |arguments| {
        let reply = Engine::start(arguments).wait();
        let (nodes, _) = reply.last().split_once(' ').unwrap();
        nodes.parse::<u64>().unwrap()
    };
    assert_eq!(nodes(&["bench", "16", "1", "2"]), nodes(&["bench", "2"]));

    let mistyped = command(&["analize", "d"]).output().unwrap();
    assert!(mistyped.status.code() == Some(2) && String::from_utf8_lossy(&mistyped.stderr).contains("'analyse'"));
}

#[test]
fn fairy_stockfishs_own_arguments_are_accepted() {
    assert_legal(START, Engine::start(&["noautoload"]).ask("go depth 1", "bestmove").best_move());
    let note = ["info string the rules are built in, so no variant file is read"];
    assert_eq!(Engine::start(&["check", "variants.ini"]).wait().lines, note);
    assert_eq!(run("check <<END\n[mine:chess]\nEND").lines, note);
}
