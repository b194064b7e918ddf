//! Input that is refused: one line names the cause, and the engine keeps running.

use super::harness::*;

/// Checks the reply to a refused command and a `go`. The line in capitals is the only one that variantfishtest shows.
#[track_caller]
fn assert_no_search(reply: &Reply) {
    let error = &reply.lines[0];
    let alarm = error.replacen("info string error: ", "info string ERROR: ", 1);
    assert_eq!(reply.lines, [error, &alarm, error, "bestmove (none)"]);
}

#[test]
fn after_a_bad_position_go_repeats_the_error_until_a_good_one() {
    let mut engine = Engine::start(&[]);
    for (position, cause) in [
        ("startpos moves d2d4 d7d5", "move 2 of the list, 'd7d5': illegal"),
        ("startpos d2d4 hello", "move 2 of the list, 'hello': not a move"),
        ("startpos moves g2g4", "'g2g4'"),
        ("startpos moves 0000", "'0000'"),
        (&format!("fen {PROMOTION} 0000"), "'0000'"),
        (&format!("fen {PROMOTION} moves e7e8n"), "'e7e8n': a pawn promotes only to a queen"),
        (&format!("fen {WIN_IN_ONE} moves e7e8 a6a5"), "'a6a5': illegal, as the game is over"),
        ("fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "width"),
        ("fen k5/6/6/5K w", "4 ranks"),
        ("fen k5/6/6/6/6/6/6/4XK w", "'X'"),
        ("fen k5/6/6/6/6/6/6/6 w", "0 kings"),
        ("fen k4P/6/6/6/6/6/6/5K w", "f8"),
        ("fen k5/6/6/6/6/OOOOOO/OOOOOO/1OOOOK w", "17 pieces"),
        ("fen k5/6/6/6/6/6/6/V4K w", "in check"),
        ("fen 4K1/6/k5/6/6/6/6/6 w", "already home"),
        ("fen k5/6/6/6/6/6/6/5K r", "ambiguous"),
        (&format!("fen {PROMOTION}; mvoes e7e8"), "moves follow"),
        (&format!("fen {PROMOTION} id \"x\" e7e8"), "moves follow"),
        ("fen k5/6/6/6/6/6/6/5K w - - hmvc x; moves f1f2", "hmvc needs a number"),
        ("sfen k5/6/6/6/6/6/6/5K b P 1", "'P'"),
        ("moves d2d4", "needs startpos"),
        ("", "needs startpos"),
    ] {
        let reply = engine.ask(&format!("position {position}\nucinewgame\ngo depth 5"), "bestmove");
        assert!(reply.errors()[0].contains(cause), "{position}: {reply:?}");
        assert_no_search(&reply);
        assert_legal(START, engine.ask("position startpos\ngo depth 1", "bestmove").best_move());
    }
}

#[test]
fn nothing_describes_the_position_before_a_refused_one() {
    let reply = run("position startpos moves d2d5\nd\neval\nflip\nbanmoves d2d3\ngo perft 1\ngo infinite");
    assert_eq!(reply.errors().len(), 7);
    assert_eq!(reply.best_moves(), ["(none)"; 2]);
    assert_eq!(reply.lines.len(), 11);
}

#[test]
fn after_another_variant_go_repeats_the_error_until_a_good_one() {
    let mut engine = Engine::start(&[]);
    let reply = engine.ask("setoption name UCI_Variant value xiangqi\nposition startpos\ngo depth 1", "bestmove");
    assert!(reply.errors()[0].contains("'xiangqi'"));
    assert_no_search(&reply);
    assert_legal(START, engine.ask("setoption name UCI_Variant value crossroads\ngo depth 1", "bestmove").best_move());
}

#[test]
fn a_refused_go_ends_with_no_move() {
    for (commands, cause) in [
        ("go depth five", "depth needs a number, not 'five'"),
        ("go movetime", "movetime needs a number"),
        ("go wtime nan", "'nan'"),
        ("go movetime 1,000", "'1,000'"),
        ("go depth 3 searchmoves d2d5 e7e5", "no legal move among searchmoves: 'd2d5'"),
        ("go searchmoves", "searchmoves"),
        ("go perft 99", "depth 99"),
        ("banmoves d2d3\ngo searchmoves d2d3", "banmoves"),
    ] {
        let reply = run(commands);
        assert!(reply.only("info string error: ").contains(cause), "{reply:?}");
        assert_eq!(reply.lines[1..], ["bestmove (none)"]);
    }
}

#[test]
fn other_bad_lines_get_one_error_and_change_nothing() {
    let mut engine = Engine::start(&[]);
    engine.ask("setoption name MultiPV value 2\nisready", "readyok");
    for (line, cause) in [
        ("hello there", "unknown command 'hello'"),
        ("setoption name Contempt value 3", "unknown option 'Contempt'"),
        ("setoption", "unknown option"),
        ("setoption name MultiPV value many", "MultiPV needs a number, not 'many'"),
        ("setoption name MultiPV", "MultiPV needs a number"),
        ("setoption name MultiPV value 0", "MultiPV must be from 1 to 500"),
        ("setoption name Threads value 513", "Threads must be from 1 to 512"),
        ("setoption name Skill Level value -21", "Skill Level must be from -20 to 20"),
        ("setoption name Hash value 1e30", "Hash must be from"),
        ("setoption name Ponder value maybe", "Ponder must be true or false"),
        ("setoption name Debug Log File value no/such/folder/log", "'no/such/folder/log'"),
        ("banmoves d2d5", "'d2d5'"),
        ("bench chess", "'chess'"),
        ("bench 16 1 99", "depth must be at most"),
        ("bench 16 1 5 default movetime", "'movetime'"),
    ] {
        let reply = engine.ask(&format!("{line}\nisready"), "readyok");
        assert!(reply.lines.len() == 2 && reply.errors()[0].contains(cause), "{line}: {reply:?}");
    }
    assert_eq!(engine.ask("go depth 1", "bestmove").all("info depth 1 ").len(), 2);
}

#[test]
fn an_overlong_line_is_skipped_and_not_echoed() {
    let padding = " ".repeat(1 << 20);
    let error = "info string error: a line over 1 MiB was skipped";
    assert_eq!(run(format!("quit{padding}\nisready")).lines, [error, "readyok"]);
    assert_eq!(run(format!("go depth 1{padding}")).lines, [error, "bestmove (none)"]);
    let reply = run(format!("position startpos{padding}d2d4\ngo depth 1"));
    assert_eq!(reply.lines[0], error);
    assert_no_search(&reply);
    assert!(run("x".repeat(100_000)).only("info string error: ").len() < 300);
}

/// Without a limit on the address space, whether a huge table is refused would depend on the machine.
#[cfg(target_os = "linux")]
#[test]
fn a_table_that_cannot_be_allocated_leaves_the_old_one() {
    let limited = ["-c", "ulimit -v 2000000 && exec \"$0\"", env!("CARGO_BIN_EXE_crossroads")];
    let mut engine = Engine::spawn(std::process::Command::new("sh").args(limited));
    let reply = engine.ask("setoption name Hash value 1\nsetoption name Hash value 4096\nisready", "readyok");
    assert!(reply.lines.len() == 2 && reply.errors()[0].starts_with("Hash 4096: "), "{reply:?}");
    let fullness = |reply: Reply| number(reply.last_info(), "hashfull");
    let expected = fullness(run("setoption name Hash value 1\ngo nodes 30000"));
    assert_eq!(fullness(engine.ask("go nodes 30000", "bestmove")), expected);
}
