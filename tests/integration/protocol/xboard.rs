//! XBoard's protocol.

use super::harness::*;

/// The principal variation in the last line of thinking output, where it follows a tab.
fn last_pv(reply: &Reply) -> &str {
    let (_, pv) = reply.last().split_once('\t').unwrap();
    pv
}

/// Everything that a new process says to `commands` in a new game of XBoard's.
fn xboard(commands: &str) -> Reply {
    run(format!("xboard\nnew\n{commands}"))
}

#[test]
fn features_are_declared_and_end_with_done() {
    let reply = xboard("protover 2\naccepted ping\nrejected nps\nrandom\ncomputer\nname go\nmemory 8\ncores 2");
    let features = reply.all("feature ").join(" ");
    for name in ["setboard", "usermove", "ping", "memory", "smp", "highlight", "analyze"] {
        assert!(features.contains(&format!(" {name}=1")), "{name}");
    }
    assert!(features.contains("variants=\"crossroads,dualchess\"") && features.contains("Skill Level -spin 20 -20 20"));
    assert_eq!(reply.last(), "feature done=1");
}

#[test]
fn the_game_is_described_before_the_next_pong() {
    let setup = format!("setup (PNBVQ.....OC........HKpnbvq.....oc........hk) 6x8+0_fairy {START}");
    assert_eq!(
        xboard("variant crossroads\nping 7").lines,
        [&setup, "piece P& fmWfcFifmnD", "piece O& fsW", "piece C& mRcpR", "piece H& nN", "piece V& R", "pong 7"]
    );
}

#[test]
fn the_engine_answers_a_move_and_only_then_a_ping() {
    for limit in ["sd 3", "st 0.02", "level 40 0:01 0", "level 40 0:01+5 0", "level 0 5 0\ntime 10\notim 30000"] {
        let reply = xboard(&format!("{limit}\nusermove d2d4\nping 1"));
        assert_legal(START, &format!("d2d4 {}", reply.only("move ")));
        assert_eq!(reply.lines[1..], ["pong 1"]);
    }
}

#[test]
fn it_plays_a_whole_game_and_claims_the_true_result() {
    let mut engine = Engine::start(&["xboard"]);
    let mut moves = String::new();
    loop {
        let reply = engine.ask("sd 2\ngo\nping 1", "pong");
        moves = format!("{moves} {}", reply.only("move "));
        if let Some(outcome) = game(START, &moves).outcome() {
            assert_eq!(reply.lines[1], format!("{} {{{}}}", outcome.result(), outcome.ending));
            break;
        }
        assert_eq!(reply.lines.len(), 2);
    }
}

#[test]
fn each_ending_is_announced_after_the_opponents_move() {
    for (commands, claim) in [
        (format!("setboard {WIN_IN_ONE}\nusermove e7e8"), "1-0 {race}"),
        ("force\nsetboard 6/6/6/6/6/4K1/k5/6 b\na2a1".into(), "0-1 {race}"),
        ("setboard k5/5V/6/6/6/6/6/K3V1 w\nusermove e1e8".into(), "1-0 {checkmate}"),
        ("setboard k5/6/6/6/6/6/6/2Q1K1 w\nusermove c1c7".into(), "1-0 {stalemate}"),
        ("setboard k5/6/6/6/6/6/6/4K1 w - - 99 70\nusermove e1e2".into(), "1/2-1/2 {fifty moves}"),
        (format!("force {SHUFFLE} {SHUFFLE}").replace(' ', "\n"), "1-0 {repetition}"),
        (format!("setboard {RACE_WON}\ngo"), "1-0 {race}"),
    ] {
        assert_eq!(xboard(&commands).lines, [claim]);
    }
}

#[test]
fn post_shows_thinking_in_xboards_form() {
    let reply = xboard("setboard 6/6/k3K1/6/6/6/6/6 w\npost\nsd 4\ngo");
    let (numbers, pv) = reply.only("4 ").split_once('\t').unwrap();
    assert!(numbers.starts_with("100002 ") && pv.starts_with(reply.only("move ")), "{reply:?}");
    assert_eq!(xboard("post\nnopost\nsd 4\ngo").lines.len(), 1);
}

#[test]
fn thinking_can_be_cut_short_or_dropped() {
    assert_legal(START, xboard("st 100000\ngo\n?").only("move "));
    for command in ["force", "new", "result 1-0 {time}"] {
        let reply = xboard(&format!("st 100000\ngo\nping 1\n{command}\nping 2\nd"));
        assert_eq!(reply.lines[..2], ["pong 1", "pong 2"]);
        assert_eq!(reply.only("Fen: "), START);
    }
    assert!(xboard("st 100000\ngo\nquit").lines.is_empty());
}

#[test]
fn undo_and_remove_take_moves_back() {
    let reply = xboard("force\nd2d4\nc7c5\nd4c5\nundo\nd\nremove\nd\nundo");
    assert_eq!(reply.all("Fen: "), [&game(START, "d2d4 c7c5").position().to_string(), START]);
    assert_eq!(reply.last(), "Error (no move to take back): undo");
}

#[test]
fn analysis_follows_the_board_and_never_moves() {
    let mut engine = Engine::start(&["xboard"]);
    assert_legal(START, last_pv(&engine.ask("new\nanalyze\n.", "2 ")));
    engine.ask("usermove d2d4\nping 1", "pong");
    assert_legal(START, &format!("d2d4 {}", last_pv(&engine.ask("", "2 "))));
    engine.ask("undo\nping 2", "pong");
    assert_legal(START, last_pv(&engine.ask("", "2 ")));
    assert!(engine.ask("?\nexit\nping 3", "pong").all("move ").is_empty());
    assert!(engine.finish().lines.is_empty());
}

#[test]
fn pondering_leaves_the_game_as_it_is() {
    let mut engine = Engine::start(&["xboard"]);
    let reply = engine.ask("new\nhard\npost\nsd 4\ngo", "Hint: ");
    let moves = format!("{} {}", reply.only("move "), reply.only("Hint: "));
    let pondering = engine.ask("", "5 ");
    assert_legal(START, &format!("{moves} {}", last_pv(&pondering)));
    let shown = engine.ask("ping 1\nd", "Result");
    assert_eq!(shown.only("Fen: "), game(START, reply.only("move ")).position().to_string());
    let answer = engine.ask(&format!("easy\nusermove {}\nping 2", reply.only("Hint: ")), "pong 2");
    assert_legal(START, &format!("{moves} {}", answer.only("move ")));
    assert!(answer.all("Hint").is_empty());
}

#[test]
fn a_lifted_piece_shows_its_targets() {
    assert_eq!(
        xboard("lift d2\nput d4\nlift d5").lines,
        ["highlight 6/6/6/6/3Y2/3Y2/6/6", "highlight 6/6/6/6/6/6/6/6"]
    );
    assert_eq!(xboard("force\nd2d4\nc7c5\nlift d4").lines, ["highlight 6/6/6/2RY2/6/6/6/6"]);
    assert_eq!(
        xboard(&format!("setboard {PROMOTION}\nlift e7\nput e8")).lines,
        ["highlight 4M1/6/6/6/6/6/6/6", "choice Q"]
    );
}

#[test]
fn options_are_set_by_name() {
    let reply = xboard("option Soldier Resets Clock=1\noption Clear Hash\nforce\na2a3\nd");
    assert!(reply.only("Fen: ").ends_with(" b - - 0 1") && reply.all("Error").is_empty());
}

#[test]
fn bad_input_is_refused_in_xboards_form() {
    for (command, answer) in [
        ("usermove d2d5", "Illegal move (illegal in this position): d2d5"),
        ("frobnicate", "Error (unknown command): frobnicate"),
        ("level 40 x 0", "Error (the base time needs a number, not 'x'): level 40 x 0"),
        ("cores 0", "Error (Threads must be from 1 to 512, not '0'): cores 0"),
        ("lift z9", "Error ('z9' is not a square from a1 to f8): lift z9"),
    ] {
        assert_eq!(xboard(&format!("{command}\nping 1")).lines, [answer, "pong 1"]);
    }
}

#[test]
fn no_move_is_played_after_a_refused_position_or_variant() {
    for (bad, cause, good) in [
        ("setboard 8/8/8/8/8/8/8/K6k w", "width", "new"),
        ("variant shogi", "shogi", "variant dualchess"),
        ("variant normal", "normal", "new"),
    ] {
        let mut engine = Engine::start(&["xboard"]);
        let reply = engine.ask(&format!("{bad}\nusermove d2d4\ngo"), "resign");
        assert!(reply.lines.len() == 4 && reply.lines[..3].iter().all(|line| line.contains(cause)), "{reply:?}");
        assert_legal(START, engine.ask(&format!("{good}\nsd 1\ngo"), "move ").only("move "));
    }
}

#[test]
fn a_failed_perft_does_not_cost_the_move_after_it() {
    let reply = xboard("perft 99\nsd 2\ngo");
    assert!(reply.only("tellusererror ").contains("depth 99") && reply.lines.len() == 2);
    assert_legal(START, reply.only("move "));
}

#[test]
fn a_move_sent_while_the_engine_thinks_follows_the_engines_own() {
    let reply = xboard("st 100000\ngo\nusermove a7a6\nforce\nd");
    assert_eq!(reply.only("Fen: "), game(START, &format!("{} a7a6", reply.only("move "))).position().to_string());
}
