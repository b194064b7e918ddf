//! A resumed run pools only like games, and keeps its pairs whole.

use super::{Desk, book_moves};

const DUEL: &str = "match -engine name=a -engine name=b -each cmd=crossroads depth=1";

/// The text of each game in `g.pgn`.
fn games(desk: &Desk) -> Vec<String> {
    desk.read("g.pgn").split("[Event ").skip(1).map(|game| format!("[Event {game}")).collect()
}

#[cfg(unix)]
#[test]
fn a_changed_engine_file_or_setting_is_refused_by_name() {
    use std::os::unix::fs::PermissionsExt;

    let match_line = "match -engine cmd=./new name=new option.EvalFile=n.nnue -engine cmd=crossroads -each depth=1";
    for (first, again) in [("-pgnout g.pgn", "-resume"), ("-autosaveinterval 1", "-config file=config.json")] {
        let desk = Desk::new();
        let network = include_bytes!("../../../src/eval/nnue/default.nnue");
        let program = "#!/bin/sh\nexec crossroads\n";
        desk.write("n.nnue", network);
        desk.write("new", program);
        std::fs::set_permissions(desk.path("new"), PermissionsExt::from_mode(0o755)).unwrap();
        desk.report(&format!("{match_line} {first} -maxmoves 5"));

        let resume = |flags: &str| desk.run(&format!("{match_line} {first} -maxmoves 5 {again} -rounds 2 {flags}"));
        let assert_refused = |flags: &str, change: &str| {
            let run = resume(flags);
            let message = format!("new has changed since its games were played, in {change}\n");
            assert!(run.status == Some(2) && run.err.ends_with(&message), "{again} {flags}: {}", run.err);
        };
        assert_refused("-each timemargin=9", "timemargin");
        assert_refused("-each restart=on", "restart");
        assert_refused("-each whitepov", "whitepov");
        desk.write("new", format!("{program}# rebuilt\n"));
        assert_refused("", "the program ./new");
        desk.write("new", program);
        desk.write("n.nnue", include_bytes!("../../samples/training/v1.nnue"));
        assert_refused("", "the file of option.EvalFile");
        desk.write("n.nnue", network);
        assert_eq!(resume("").out.matches("Finished game").count(), 2);
    }
}

#[test]
fn a_file_that_initstr_names_must_not_change_either() {
    let desk = Desk::new();
    let line = format!("{DUEL} 'initstr=setoption name EvalFile value n.nnue' -maxmoves 1 -pgnout g.pgn -resume");
    desk.write("n.nnue", include_bytes!("../../../src/eval/nnue/default.nnue"));
    desk.report(&line);
    desk.write("n.nnue", include_bytes!("../../samples/training/v1.nnue"));
    let run = desk.run(&line);
    assert!(run.err.ends_with("a has changed since its games were played, in the file of initstr\n"), "{}", run.err);
}

#[test]
fn an_xboard_engine_is_not_resumed_with_its_restarts_switched_off() {
    let desk = Desk::new();
    let line = format!("{DUEL} proto=xboard -maxmoves 1 -pgnout g.pgn -resume");
    desk.report(&line);
    let run = desk.run(&format!("{line} -rounds 2 -each restart=off"));
    assert!(run.err.ends_with("a has changed since its games were played, in restart\n"), "{}", run.err);
}

/// The sample is the first game of this match, with an opening of the kind that version 0.1.0 made up.
#[test]
fn a_resumed_pair_takes_its_opening_from_its_first_game() {
    let desk = Desk::new();
    desk.write("g.pgn", include_str!("../../samples/arena/no_book.pgn"));
    desk.report(&format!("{DUEL} -srand 3 -maxmoves 5 -pgnout g.pgn -resume"));
    assert_eq!(desk.game_numbers("g.pgn"), [1, 2]);
    assert_eq!(book_moves(&desk.read("g.pgn")), ["Nc3 Oe6 f3 a5 Nb5 c6"; 2]);
}

/// A later build may make up other openings. Here the stored first game is given one that this build would not choose.
#[test]
fn a_pair_keeps_its_opening_in_a_file_without_comments_and_in_a_state() {
    let line = format!("{DUEL} -srand 3 -maxmoves 5");
    let desk = Desk::new();
    desk.report(&format!("{line} -pgnout g.pgn min"));
    assert_eq!(desk.tags("g.pgn", "BookPlies"), ["8"; 2]);
    let first_game = games(&desk).remove(0);
    desk.write("g.pgn", first_game.replace("[BookPlies \"8\"]", "[BookPlies \"3\"]"));
    desk.report(&format!("{line} -pgnout g.pgn min -resume"));
    assert_eq!(desk.tags("g.pgn", "BookPlies"), ["3"; 2]);

    let line = format!("{line} -games 1 -repeat 2");
    desk.report(&format!("{line} -autosaveinterval 1"));
    let mut state: serde_json::Value = serde_json::from_str(&desk.read("config.json")).unwrap();
    assert!(state["half_pairs"]["0"].as_str().unwrap().contains(" 4. "), "{state}");
    state["half_pairs"]["0"] = "1. d3 c6 *".into();
    desk.write("config.json", state.to_string());
    // A run that plays nothing hands the opening on.
    desk.report("match -config file=config.json");
    desk.report("match -config file=config.json -rounds 2 -pgnout h.pgn");
    assert_eq!(book_moves(&desk.read("h.pgn")), ["d3 c6"]);
    assert!(desk.read("config.json").contains("\"half_pairs\":{}"));
}

#[test]
fn a_knockout_keeps_its_pairs_whole_whichever_games_had_ended() {
    let line = format!("{DUEL} -engine name=c -engine name=d -tournament knockout -srand 1 -maxmoves 5 -pgnout g.pgn");
    let desk = Desk::new();
    desk.report(&line);
    let whole = games(&desk);
    for kept in [&[1][..], &[3], &[1, 2], &[0, 3, 5]] {
        desk.write("g.pgn", String::from_iter(kept.iter().map(|&index| whole[index].as_str())));
        desk.report(&format!("{line} -resume -concurrency 4"));
        let mut pairs: Vec<_> =
            desk.tags("g.pgn", "PairNumber").into_iter().zip(book_moves(&desk.read("g.pgn"))).collect();
        pairs.sort();
        assert_eq!(pairs.len(), whole.len(), "{kept:?}");
        assert!(pairs.chunks(2).all(|pair| pair[0] == pair[1]), "{kept:?}: {pairs:?}");
        assert!(!desk.report("report g.pgn").contains("inf"));
    }
}

#[test]
fn a_second_run_keeps_the_state_of_the_first() {
    let desk = Desk::new();
    let line = format!("{DUEL} -like fastchess -srand 1 -rounds 1 -maxmoves 2");
    desk.report(&line);
    let first = desk.read("config.json");
    desk.report(&line);
    assert_eq!(desk.read("config.json.bak"), first);
    // A run that goes on from a state has all its games.
    desk.report("match -config file=config.json -rounds 2");
    assert!(!desk.path("config.json-2.bak").exists());

    let longer = desk.read("config.json");
    let another_run = std::fs::File::create(desk.path("config.json.lock")).unwrap();
    another_run.lock().unwrap();
    desk.report(&line);
    assert_eq!((desk.read("config.json"), desk.read("config-2.json")), (longer, first));
}

#[test]
fn a_saved_state_knows_its_games_when_they_come_again() {
    let desk = Desk::new();
    desk.write("book.txt", "d3 c6");
    desk.report(&format!("{DUEL} -openings file=book.txt -autosaveinterval 1"));
    let report = desk.report("match -config file=config.json -rounds 3");
    assert!(report.contains("Copies left out: 4,"), "{report}");
}

/// The numbers are the FNV-1a hashes of the players, the result, the board, the side to move and the moves, one to a line.
#[cfg(unix)]
#[test]
fn a_state_knows_its_games_by_a_hash_that_no_compiler_changes() {
    let desk = Desk::new();
    desk.write("book.txt", "d3 c6");
    super::faults::mock(&desk, "", "echo bestmove e2e3");
    let engines = "-engine name=a -engine name=b -each cmd=sh arg=mock.sh depth=1";
    desk.report(&format!("match {engines} -openings file=book.txt -maxmoves 1 -autosaveinterval 1"));
    let state = desk.read("config.json");
    assert!(state.contains("\"identities\":[7109101638945645516,16382109155574957904]"), "{state}");
}
