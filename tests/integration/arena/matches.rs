//! Matches between sound engines.

use super::Desk;

const DUEL: &str =
    "match -srand 0 -engine cmd=US name=deep depth=2 -engine cmd=US name=shallow proto=usi -each depth=1";

#[test]
fn a_match_and_the_report_on_its_file_agree() {
    let desk = Desk::new();
    let live = desk.report(&format!("{DUEL} --rounds=4 -concurrency 2 -sprt elo0=0 elo1=5 -pgnout file=g.pgn"));
    assert!(live.starts_with("Score of deep vs shallow: ") && live.contains("), undecided"), "{live}");
    assert_eq!(desk.report("report g.pgn"), live);
    assert_eq!(desk.tags("g.pgn", "Termination"), ["normal"; 8]);
    assert_eq!(
        desk.report("report g.pgn g.pgn"),
        live + "\nCopies left out: 8, which repeat earlier games move for move"
    );
}

#[test]
fn without_engines_it_plays_itself() {
    let desk = Desk::new();
    let report = desk.report("match -srand 0 -maxmoves 4");
    assert!(report.starts_with("Score of 2000 nodes vs 1000 nodes: 0 - 0 - 20"), "{report}");
    assert!(report.contains("Endings: adjudication 20"));
}

#[test]
fn shards_add_up_to_the_whole() {
    let desk = Desk::new();
    let whole = desk.report(&format!("{DUEL} -rounds 5 -srand 0"));
    for shard in 1..=3 {
        desk.report(&format!("{DUEL} -rounds 5 -shard {shard}/3 -pgnout {shard}.pgn"));
    }
    assert_eq!(desk.game_numbers("2.pgn"), [3, 4, 9, 10]);
    assert_eq!(desk.report("report 3.pgn 1.pgn 2.pgn"), whole);
}

#[test]
fn a_resumed_match_mends_its_file_and_plays_only_what_is_missing() {
    let desk = Desk::new();
    let command = format!("{DUEL} -rounds 3 -pgnout g.pgn -resume");
    let whole = desk.report(&command);
    let pgn = desk.read("g.pgn");
    let fourth = pgn.match_indices("[Event ").nth(3).unwrap().0;
    desk.write("g.pgn", &pgn[..fourth + 500]);

    let run = desk.run(&command);
    assert!(run.err.contains("the last game was torn"), "{}", run.err);
    assert_eq!(run.out.matches("Finished game").count(), 3);
    assert!(desk.read("g.pgn").starts_with(&pgn[..fourth]));
    assert_eq!(desk.report("report g.pgn"), whole);

    assert!(desk.run(&format!("{command} -maxmoves 9")).err.contains("played with other settings"));
    desk.report(&format!("{command} -rounds 4"));
    assert_eq!(desk.game_numbers("g.pgn"), Vec::from_iter(1..=8));
}

/// The sample holds the first game of this match, as version 0.1.0 wrote it.
#[test]
fn a_stored_match_can_still_be_resumed() {
    let desk = Desk::new();
    desk.write("g.pgn", include_str!("../../samples/arena/match.pgn"));
    desk.write("book.txt", "d2d4 c7c5\n");
    let command = "match -engine name=a arg=uci dir=. nodes=50 -engine name=b proto=usi depth=1 option.Hash=1 \
                   -each cmd=crossroads tc=600+1 -openings file=book.txt -maxmoves 3 -resign score=900 \
                   -draw movenumber=40 -pgnout g.pgn -resume";
    let output = desk.command(command).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(desk.game_numbers("g.pgn"), [1, 2]);
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches("Finished game").count(), 1);
}

#[test]
fn an_existing_file_is_kept_and_names_stay_text() {
    let desk = Desk::new();
    desk.write("g.pgn", "1. d4 c5 1-0");
    desk.report(r#"match -srand 0 -each depth=1 'name=a"] {\' -rounds 1 -pgnout g.pgn -resume"#);
    assert!(desk.read("g.pgn").starts_with("1. d4 c5 1-0\n\n[Event "));
    assert!(desk.report("report g.pgn").contains(r#"a"] {\ (2)"#));
}

#[test]
fn openings_and_opponents_follow_the_schedule() {
    let desk = Desk::new();
    let fens = ["6/4K1/k5/6/6/6/P5/6 w - - 0 1", "6/p5/6/6/6/5K/1k4/6 b - - 0 1"];
    desk.write("book.epd", format!("\u{feff}# wins in one\r\n{}\r\n\r\n{}\r\n", fens[0], fens[1]));
    let engines = "-engine name=a -engine name=b -engine name=c -each cmd=US tc=60+1";
    let report =
        desk.report(&format!("match {engines} -tournament gauntlet -openings file=book.epd start=2 -pgnout g.pgn"));
    assert_eq!(desk.tags("g.pgn", "White"), ["a", "b", "a", "c"]);
    assert_eq!(desk.tags("g.pgn", "FEN"), [fens[1], fens[1], fens[0], fens[0]]);
    assert_eq!(desk.tags("g.pgn", "TimeControl"), ["60+1"; 4]);
    assert!(report.ends_with("Endings: race 4\nWins: White 2, Red 2, drawn 0"), "{report}");

    desk.write("book.txt", "d2d4 c7c5 e2e4\nOa3 b5\n");
    desk.report("match -each depth=1 -rounds 2 -games 1 -maxmoves 2 -openings file=book.txt plies=2 -pgnout h.pgn");
    assert_eq!(desk.read("h.pgn").matches("{book}").count(), 4);
    assert!(desk.read("h.pgn").contains("1. Oa3 {book} 1... b5 {book} 2. "));
}

#[test]
fn a_decided_test_ends_the_match() {
    let desk = Desk::new();
    let engines = "-srand 0 -engine depth=4 -engine depth=1 'option.Skill Level=-20' -each cmd=US";
    let report =
        desk.report(&format!("match {engines} -rounds 500 -concurrency 2 -sprt elo0=0 elo1=300 -pgnout g.pgn"));
    assert!(report.contains("H1 was accepted"), "{report}");
    assert!(desk.game_numbers("g.pgn").len() < 100);
}
