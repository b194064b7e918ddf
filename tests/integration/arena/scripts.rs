//! Command lines and output as scripts for cutechess-cli and fastchess have them.

use super::{BINARY, Desk};

const DUEL: &str = "match -srand 0 -engine name=a depth=2 -engine name=b depth=1 -each cmd=US";
const THREE: &str = "match -srand 0 -engine name=a -engine name=b -engine name=c -each cmd=US depth=1 -maxmoves 2";

/// White and Red, and the first move, of each game in `g.pgn`.
fn games(desk: &Desk) -> String {
    let pgn = desk.read("g.pgn");
    let first_moves = pgn.lines().filter_map(|line| line.strip_prefix("1. ")?.split(' ').next());
    let players = desk.tags("g.pgn", "White").into_iter().zip(desk.tags("g.pgn", "Black"));
    players.zip(first_moves).map(|((white, red), mv)| format!("{white}{red}:{mv}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_runner_has_its_own_schedule() {
    for (flags, expected) in [
        ("", "ab:d3 ba:d3 ac:e3 ca:e3 bc:f3 cb:f3"),
        ("-like cutechess", "bc:d3 ac:e3 ab:f3"),
        ("-like cutechess -rounds 2 -repeat", "bc:d3 ac:e3 ab:f3 cb:d4 ca:e4 ba:f4"),
        ("-like cutechess -games 2 -tournament gauntlet -seeds 2", "ac:d3 ca:e3 bc:f3 cb:d4"),
        ("-like fastchess -rounds 1 -games 1 -tournament gauntlet -seeds 2", "ab:d3 ca:d3 bc:d3"),
        ("-tournament pyramid -games 1", "ba:d3 ca:e3 cb:f3"),
    ] {
        let desk = Desk::new();
        desk.write("book", "d3\ne3\nf3\nd4\ne4\nf4");
        let run = desk.run(&format!("{THREE} -openings file=book -pgnout g.pgn {flags}"));
        assert_eq!(games(&desk), expected, "{flags}");
        assert_eq!(run.err, "", "{flags}");
    }
}

#[test]
fn each_overrides_an_engine_only_like_the_others() {
    let desk = Desk::new();
    desk.write("book.epd", "6/4K1/k5/6/6/6/P5/6 w");
    let line = format!("{DUEL} -games 2 -rounds 1 -repeat -openings file=book.epd -debug");
    assert!(!desk.run(&line).err.contains("warning"));
    let ours = desk.run(&format!("{line} -each depth=3")).err;
    assert!(ours.contains(">a: go depth 2"), "{ours}");
    assert!(desk.run(&format!("{line} -each depth=3 -like cutechess")).err.contains(">a: go depth 3"));
}

#[test]
fn the_lines_of_cutechess_are_printed() {
    let desk = Desk::new();
    desk.write("book.epd", "6/4K1/k5/6/6/6/P5/6 w");
    let out = desk.run(&format!("{DUEL} -like cutechess -games 2 -openings file=book.epd -sprt elo0=0 elo1=10")).out;
    let expected = "\
Started game 1 of 2 (a vs b)
Finished game 1 (a vs b): 1-0 {White wins the race}
Score of a vs b: 1 - 0 - 0  [1.000] 1
Started game 2 of 2 (b vs a)
Finished game 2 (b vs a): 1-0 {White wins the race}
Score of a vs b: 1 - 1 - 0  [0.500] 2
...      a playing White: 1 - 0 - 0  [1.000] 1
...      a playing Black: 0 - 1 - 0  [0.000] 1
...      White vs Black: 2 - 0 - 0  [1.000] 2
Elo difference: 0.0 +/- nan, LOS: 50.0 %, DrawRatio: 0.0 %
SPRT: llr -0.00169 (-0.1%), lbound -2.94, ubound 2.94

Player: a
   \"Loss: White wins the race\": 1
   \"Win: White wins the race\": 1
Player: b
   \"Loss: White wins the race\": 1
   \"Win: White wins the race\": 1
Finished match
";
    assert_eq!(out, expected);
    let out = desk.run(&format!("{THREE} -output format=cutechess -resultformat small,DAdj")).out;
    assert!(out.contains("Rank Name                        Games   Points    DAdj \n   1 c                               4      2.0       4 \n"), "{out}");
}

#[test]
fn each_format_breaks_ties_in_its_own_way_and_ranks_a_player_without_a_game_last() {
    let engines = "match -engine name=b -engine name=c -engine name=a -each cmd=US depth=1 -maxmoves 1";
    for (flags, order) in [
        ("", "abc"),
        ("-output format=fastchess", "bca"),
        ("-output format=cutechess", "acb"),
        // This shard has only the pair of the first two engines.
        ("-output format=cutechess -shard 1/3", "cba"),
    ] {
        let out = Desk::new().report(&format!("{engines} {flags}"));
        let rows = out.lines().skip_while(|line| !line.starts_with("Rank")).skip(1).take(3);
        let names: String = rows.filter_map(|row| row.split_whitespace().nth(1)).collect();
        assert_eq!(names, order, "{out}");
    }
}

/// fishtest insists that each report holds whole pairs, and no more than a batch of new ones.
#[test]
fn the_reports_of_fastchess_count_whole_pairs() {
    let desk = Desk::new();
    let flags = "-like fastchess -variant standard -testEnv -rounds 5 -concurrency 3 -ratinginterval 1 -maxmoves 2";
    let out = desk
        .run(&format!("{DUEL} {flags} -report penta=true -autosaveinterval 0 -pgnout file=g.pgn -crc32 pgn=true"))
        .out;
    let reports: Vec<_> = out.lines().filter(|line| line.starts_with("Games: ") || line.starts_with("Ptnml")).collect();
    let expected = (1..=5).flat_map(|pairs| {
        let games = 2 * pairs;
        [
            format!("Games: {games}, Wins: 0, Losses: 0, Draws: {games}, Points: {pairs}.0 (50.00 %)"),
            format!("Ptnml(0-2): [0, 0, {pairs}, 0, 0], WL/DD Ratio: 0.00"),
        ]
    });
    assert_eq!(reports, Vec::from_iter(expected));
    let checksum = format!("has CRC32: {:#x}\nFinished match\n", crc32fast::hash(desk.read("g.pgn").as_bytes()));
    assert!(out.contains("Results of a vs b (2 plies - 1 plies, 1t, 16MB):\n") && out.contains(&checksum), "{out}");
}

#[test]
fn the_files_hold_what_was_asked_for() {
    let desk = Desk::new();
    desk.write("book", "Nc3");
    desk.write("g.pgn", "1. d4 *");
    let line = format!("{DUEL} -games 1 -maxmoves 1 -openings file=book");
    let pgn = "-pgnout nodes=true pv=true notation=lan append=false 'match_line=depth 1 ' file=g.pgn";
    desk.report(&format!("{line} {pgn} -epdout e.epd -log file=log level=info engine=true -each tc=0+60"));
    let written = desk.read("g.pgn").replace('\n', " ");
    for text in ["1. Nd1c3 {book}", "s, n=", ", pv=\"", ", line=\"info depth 1 ", "[TimeControl \"0+60\"]"] {
        assert!(written.contains(text), "{text} in {written}");
    }
    assert_eq!(desk.read("g.pgn.bak"), "1. d4 *");
    assert!(desk.read("e.epd").contains("/2N3/OOOPPP/VCH1KB w - - ") && desk.read("e.epd").ends_with(" 2\n"));
    assert!(desk.read("log").contains("[Engine] <b: bestmove") && desk.read("log").contains("[Info] Finished game 1"));

    desk.report(&format!("{line} -pgnout min.pgn min fi"));
    assert!(desk.read("min.pgn").contains("\n1. Nc3 ") && !desk.read("min.pgn").contains('{'));
}

#[test]
fn a_saved_state_goes_on() {
    let desk = Desk::new();
    let whole = desk.report(&format!("{DUEL} -rounds 3 -srand 5"));
    desk.report(&format!("{DUEL} -rounds 1 -srand 5 -autosaveinterval 1"));
    assert_eq!(desk.run("match -config file=config.json -rounds 2").out.matches("Finished game").count(), 2);
    assert_eq!(desk.report("match -config file=config.json -rounds 3"), whole);
}

#[test]
fn a_knockout_gives_byes_to_its_seeds_and_resumes() {
    let desk = Desk::new();
    // White wins at once, so the player who has White first goes through.
    desk.write("book.epd", "6/4K1/k5/6/6/6/P5/6 w");
    let line = format!("{THREE} -tournament knockout -seeds 3 -games 1 -openings file=book.epd -pgnout g.pgn -resume");
    for _ in 0..2 {
        assert!(desk.report(&line).ends_with("The knockout is won by a"));
        assert_eq!([desk.tags("g.pgn", "White"), desk.tags("g.pgn", "Black")], [["b", "a"], ["c", "b"]]);
    }
}

#[test]
fn engines_may_ponder_speak_xboard_or_come_from_a_list() {
    let desk = Desk::new();
    let list = serde_json::json!([{
        "name": "listed", "command": BINARY, "protocol": "xboard", "initStrings": ["# hello"],
        "options": [{ "name": "Skill Level", "value": 19, "default": 20 }],
    }]);
    desk.write("engines.json", list.to_string());
    let run = desk.run(
        "match -engine conf=listed -engine cmd=US name=uci ponder -each tc=600 depth=3 -srand 1 -debug -pgnout g.pgn",
    );
    for line in [
        ">listed: # hello",
        ">listed: option Skill Level=19",
        ">listed: variant crossroads",
        ">uci: go ponder ",
        ">uci: ponderhit",
        ">uci: stop",
    ] {
        assert!(run.err.contains(line), "{line}");
    }
    assert_eq!(desk.tags("g.pgn", "Termination"), ["normal"; 2]);
    assert!(!run.out.contains("resign") && desk.read("g.pgn").matches("/3 ").count() > 20, "{}", run.out);
}

#[test]
fn a_soldier_resets_the_clock_on_request() {
    for (flag, plies) in [("", "1"), ("-soldier-resets-clock", "2")] {
        let desk = Desk::new();
        // The king has no move.
        desk.write("book.epd", "k5/6/6/6/6/4O1/2q3/K5 w - - 99 60");
        let report = desk.report(&format!("{DUEL} -games 1 -maxmoves 1 -openings file=book.epd -pgnout g.pgn {flag}"));
        assert_eq!((desk.tags("g.pgn", "PlyCount"), desk.report("report g.pgn")), (vec![plies.into()], report));
    }
}

#[cfg(unix)]
#[test]
fn a_link_with_the_name_of_another_runner_is_that_runner() {
    let desk = Desk::new();
    for (name, line) in [("cutechess-cli", "Started game 1 of 1 "), ("fastchess", "Started game 1 of 4 ")] {
        std::os::unix::fs::symlink(BINARY, desk.path(name)).unwrap();
        let mut link = std::process::Command::new(desk.path(name));
        link.args("-engine name=a -engine name=b -maxmoves 1 -each depth=1".split(' ')).arg(format!("cmd={BINARY}"));
        assert!(link.current_dir(desk.path("")).output().unwrap().stdout.starts_with(line.as_bytes()));
    }
}
