//! The USI dialect.

use super::harness::*;

#[test]
fn options_have_usi_names_and_take_both_spellings() {
    let reply =
        run("usi\nsetoption name USI_MultiPV value 2\nsetoption name UCI_ShowWDL value true\nusinewgame\ngo depth 1");
    for name in ["USI_Hash", "USI_Ponder", "USI_MultiPV", "USI_Variant", "Skill_Level"] {
        reply.only(&format!("option name {name} type "));
    }
    assert_eq!(reply.lines[reply.index("usiok") + 1..].iter().filter(|line| line.contains(" wdl ")).count(), 2);
}

#[test]
fn moves_and_positions_are_in_shogi_notation() {
    let after_d4 = "bknhcv/pppooo/6/6/3P2/6/OOO1PP/VCHNKB b - - 0 1";
    let promoted = "4Q1/6/k5/6/6/6/6/4K1 b - - 0 1";
    for (position, fen) in [
        ("startpos moves 3g3e", after_d4),
        ("sfen bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB b - 1 moves 3G3E", after_d4),
        ("bknhcv/pppooo/6/6/3P2/6/OOO1PP/VCHNKB w - 2", after_d4),
        (&format!("fen {START} 3g3e"), after_d4),
        ("sfen 6/4P1/k5/6/6/6/6/4K1 b - 1 moves 2b2aq", promoted),
        ("sfen 6/4P1/k5/6/6/6/6/4K1 2b2a+", promoted),
    ] {
        assert_eq!(run(format!("usi\nposition {position}\nd")).only("Fen: "), fen);
    }
    assert_eq!(run(format!("usi\nposition fen {PROMOTION}\ngo depth 1 searchmoves 2b2a")).best_move(), "2b2aq");
    assert_eq!(run("usi\ngo perft 2").only("3g3e: "), "12");
    assert!(run("usi\nposition startpos moves d2d4").only("info string error: ").contains("such as 3g3e"));
}

#[test]
fn btime_is_the_first_players() {
    assert_ne!(run("usi\ngo btime 50 binc 1 wtime 1000000000 winc 1000000000").best_move(), "resign");
}

#[test]
fn byoyomi_is_used_in_full_less_the_overhead() {
    assert!(number(run("usi\ngo btime 0 wtime 0 byoyomi 60").last_info(), "time") >= 50);
}

#[test]
fn mate_scores_count_plies() {
    assert_eq!(number(run("usi\nposition sfen 6/6/k3K1/6/6/6/6/6 b - 1\ngo depth 5").last_info(), "mate"), 3);
    assert_eq!(number(run("usi\nposition sfen 6/6/k3K1/6/6/6/6/6 w - 1\ngo depth 6").last_info(), "mate"), -4);
}

#[test]
fn with_no_move_the_engine_resigns() {
    assert_eq!(run(format!("usi\nposition fen {RACE_WON}\ngo byoyomi 10")).last(), "bestmove resign");
    assert_eq!(run("usi\nposition startpos moves 3g3d\ngo byoyomi 10").last(), "bestmove resign");
}

#[test]
fn gameover_ends_pondering() {
    assert_ne!(Engine::start(&["usi"]).ask("go ponder byoyomi 10\ngameover win", "bestmove").best_move(), "resign");
}

#[test]
fn go_mate_is_answered_with_checkmate() {
    let mut engine = Engine::start(&["usi"]);
    let mut answer = |position: &str, time: &str| {
        let reply = engine.ask(&format!("position {position}\ngo mate {time}"), "checkmate ");
        assert!(reply.best_moves().is_empty());
        reply.only("checkmate ").to_owned()
    };
    assert_eq!(answer("sfen 6/6/k3K1/6/6/6/6/6 b", "infinite").split(' ').count(), 3);
    assert_eq!(answer("sfen 6/6/k3K1/6/6/6/6/6 w", "100000"), "nomate");
    assert_eq!(answer(&format!("fen {RACE_WON}"), "1000"), "nomate");
    assert_eq!(answer("startpos", "20"), "timeout");
    let reply = engine.ask("go mate infinite\nstop\ngo depth 1", "bestmove");
    assert!(reply.index("checkmate timeout") < reply.index("bestmove"));
}
