//! Reports on files that other programs wrote, or that are damaged.

use crossroads::pgn::{Reader, Record};
use serde_json::{Value, json};

use super::Desk;

fn game(white: &str, black: &str, rest: &str) -> String {
    format!("[Event \"?\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n{rest}\n\n")
}

#[test]
fn foreign_games_are_paired_by_their_openings() {
    let desk = Desk::new();
    let games = [
        game("a", "b", "1. d4 {book} c5 1-0"),
        game("a", "b", "[Termination \"time forfeit\"]\n1. e4 {book} 0-1"),
        game("b", "a", "[Termination \"adjudication\"]\n1. e4 {book} 1/2-1/2"),
        game("b", "a", "1. d4 {book} b5 0-1"),
    ];
    desk.write("g.pgn", games.concat());
    let expected = "\
Score of a vs b: 2 - 1 - 1  [0.625] 4
Elo: 88.74 +/- n/a, nElo: 81.89 +/- 340.48, LOS: 68.13 %
Ptnml(0-2): [0, 1, 0, 0, 1]

Rank  Name             Elo  Games  Score  Forfeits      1      2
   1  a      88.74 +/- n/a      4  62.5%         1      -  2.5/4
   2  b     -88.74 +/- n/a      4  37.5%         0  1.5/4      -

Endings: unknown 2, adjudication 1, time forfeit 1
Wins: White 1, Red 2, drawn 1";
    assert_eq!(desk.report("report g.pgn"), expected);
    assert!(desk.report("report -sprt elo0=0 elo1=5 g.pgn").contains("SPRT elo0=0 elo1=5 alpha=0.05"));
}

#[test]
fn bad_games_are_named_and_the_rest_counted() {
    let desk = Desk::new();
    let race = "[FEN \"6/4K1/k5/6/6/6/P5/6 w\"]\n1. Ke8";
    let games = [
        game("a", "b", "1. d5 1-0"),
        game("a", "b", &format!("{race} 1/2-1/2")),
        game("a", "b", race),
        game("a", "b", "1. d4 *"),
        game("a", "b", "[Result \"1-0\"]\n[PlyCount \"9\"]\n1. d4"),
    ];
    desk.write("g.pgn", games.concat());
    let run = desk.run("report g.pgn");
    let errors = "\
g.pgn: line 4: move 1. d5: illegal in this position
g.pgn: line 6: the game is given as 1/2-1/2, but by the rules it is 1-0 race
g.pgn: line 23: the game is cut short
";
    assert_eq!((run.status, run.err.as_str()), (Some(1), errors));
    assert!(run.out.contains("Endings: race 1\n") && run.out.contains("3 bad, 1 unfinished"), "{}", run.out);
}

#[test]
fn different_runs_and_tests_are_not_pooled_in_silence() {
    let desk = Desk::new();
    let run = |seed: u32, elo: u32, first: &str| {
        let origin = format!("[MatchId \"x\"]\n[MatchSeed \"{seed}\"]\n[GameNumber \"1\"]");
        game("a", "b", &format!("{origin}\n[SPRT \"elo0=0 elo1={elo}\"]\n1. {first} 1-0"))
    };
    desk.write("g.pgn", run(1, 5, "d4") + &run(2, 10, "e4"));
    let out = desk.run("report g.pgn").out;
    assert!(out.contains("Pooled: 2 runs") && out.contains("different SPRTs") && !out.contains("LLR"), "{out}");
    assert!(desk.run("report g.pgn -sprt elo0=0 elo1=5").out.contains("LLR"));
    assert!(desk.run("report g.pgn --help").out.contains("Examples:"));
}

#[test]
fn analysis_leaves_the_pairs_as_they_were() {
    let desk = Desk::new();
    let games = [("a", "b", "d4"), ("a", "b", "e4"), ("b", "a", "f4"), ("b", "a", "d4")];
    let games = games.map(|(white, black, first)| game(white, black, &format!("1. {first} {{book}} 1-0")));
    desk.write("g.pgn", games.concat());
    desk.write("analysed.pgn", desk.run("analyse g.pgn --nodes 1").out);
    assert_eq!(desk.report("report analysed.pgn"), desk.report("report g.pgn"));
}

#[test]
fn a_repetition_ends_the_game_even_if_play_went_on() {
    let desk = Desk::new();
    desk.write("g.pgn", game("a", "b", "Nc3 Nd6 Nd1 Nc8 Nc3 Nd6 Nd1 Nc8 d4 0-1"));
    assert!(desk.run("report g.pgn").err.contains("by the rules it is 1-0 repetition"));
}

#[test]
fn a_game_with_one_name_on_both_sides_counts_once() {
    let desk = Desk::new();
    desk.write("g.pgn", game("a\x1b", "a\x1b", "1. d4 1-0"));
    let report = desk.report("report g.pgn");
    assert!(report.starts_with("Score of a  (White) vs a  (Red): 1 - 0 - 0  [1.000] 1\n"), "{report}");
}

/// A game of run `id` that belongs to this pair, and has these moves and result.
fn game_of_pair(id: &str, pair: u32, [white, black]: [&str; 2], moves: &str) -> String {
    let origin = format!("[MatchId \"{id}\"]\n[MatchSeed \"1\"]\n[GameNumber \"1\"]\n[PairNumber \"{pair}\"]");
    game(white, black, &format!("[Round \"{pair}\"]\n{origin}\n{moves}"))
}

const AB: [&str; 2] = ["a", "b"];
const BA: [&str; 2] = ["b", "a"];

#[test]
fn copies_change_nothing_but_their_count() {
    let desk = Desk::new();
    let four_games = |id: &str, pair: u32| {
        game_of_pair(id, pair, AB, "d4 1-0")
            + &game_of_pair(id, pair, BA, "d4 0-1")
            + &game_of_pair(id, pair + 1, AB, "e4 1-0")
            + &game_of_pair(id, pair + 1, BA, "e4 1-0")
    };
    desk.write("once.pgn", four_games("x", 0));
    desk.write(
        "often.pgn",
        (0..200).map(|round| four_games(["x", "y"][round as usize % 2], 2 * round)).collect::<String>(),
    );
    let once = desk.report("report once.pgn -sprt elo0=0 elo1=10");
    let often = desk.report("report often.pgn -sprt elo0=0 elo1=10");
    assert!(once.contains("model=logistic") && once.contains("undecided"), "{once}");
    assert_eq!(often, once + "\nCopies left out: 796, which repeat earlier games move for move");
}

#[test]
fn a_game_is_counted_in_one_pair_at_most() {
    let desk = Desk::new();
    // a wins the same game with White each time. Counted alone, its losses with Red would make it look far weaker.
    let pairs = (0..).zip(["d3", "e3", "f3", "d4", "e4", "f4"]).map(|(pair, first)| {
        game_of_pair("x", pair, AB, "d4 1-0") + &game_of_pair("x", pair, BA, &format!("{first} 1-0"))
    });
    desk.write("g.pgn", pairs.collect::<String>());
    let report = desk.report("report g.pgn");
    assert!(report.contains("Elo: 0.00 +/- n/a"), "{report}");
    assert!(report.contains("Ptnml(0-2): [0, 0, 1, 0, 0], leaving out 5 without a partner"), "{report}");
}

#[test]
fn a_copy_completes_the_pair_that_its_original_lacks() {
    let desk = Desk::new();
    let games = [(1, AB), (2, BA), (1, BA), (2, AB)].map(|(pair, players)| game_of_pair("x", pair, players, "d4 1-0"));
    for count in [3, 4] {
        desk.write("g.pgn", games[..count].concat());
        let report = desk.report("report g.pgn");
        assert!(report.contains("[0.500] 2\n") && report.contains("Ptnml(0-2): [0, 0, 1, 0, 0]\n"), "{report}");
    }
}

#[test]
fn results_without_moves_are_not_taken_for_copies() {
    let desk = Desk::new();
    desk.write("g.pgn", game("a", "b", "1-0").repeat(3));
    assert!(desk.report("report g.pgn").starts_with("Score of a vs b: 3 - 0 - 0"));
}

#[test]
fn only_a_runners_note_marks_a_book_move() {
    let desk = Desk::new();
    let pair = |note: &str| game("a", "b", &format!("d4 {{{note}}} 1-0")) + &game("b", "a", "d4 {book} 1-0");
    for (note, is_pair) in [("[%clk 0:01:00] book", true), ("bookish", false)] {
        desk.write("g.pgn", pair(note));
        assert_eq!(desk.report("report g.pgn").contains("Ptnml"), is_pair, "{note}");
    }
}

#[test]
fn json_has_all_that_the_text_has() {
    let desk = Desk::new();
    let games = [(1, AB, "d4 1-0"), (1, BA, "d4 0-1"), (2, AB, "e4 0-1"), (2, BA, "e4 1/2-1/2"), (3, AB, "d4 1-0")];
    let games = games.map(|(pair, players, moves)| game_of_pair("x", pair, players, moves));
    desk.write("g.pgn", games.concat() + &game("a", "b", "d4 *") + &game("a", "b", "d5 1-0"));
    let run = desk.run("report -sprt elo0=0 elo1=5 g.pgn --json");
    assert_eq!(run.status, Some(1));
    let object: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(object["games"], 4);
    assert_eq!(object["left_out"], json!({ "bad": 1, "unfinished": 1, "copies": 1 }));
    assert_eq!(object["endings"], json!({ "unknown": 4 }));
    assert_eq!([&object["white_wins"], &object["red_wins"], &object["draws"]], [1, 2, 1]);
    assert_eq!(object["players"][1]["name"], "b");
    assert_eq!(object["players"][1]["against"]["a"]["points"], 1.5);

    let (duel, sprt) = (&object["duel"], &object["sprt"]);
    assert_eq!(duel["pentanomial"], json!([0, 1, 0, 0, 1]));
    assert!(duel["elo_margin"].is_null() && sprt["accepted"].is_null());
    assert_eq!(sprt["model"], "logistic");
    let text = desk.run("report -sprt elo0=0 elo1=5 g.pgn").out;
    let [elo, nelo, margin, los] = ["elo", "nelo", "nelo_margin", "los"].map(|key| duel[key].as_f64().unwrap());
    assert!(
        text.contains(&format!("Elo: {elo:.2} +/- n/a, nElo: {nelo:.2} +/- {margin:.2}, LOS: {:.2} %", 100.0 * los))
    );
    assert!(text.contains(&format!("LLR {:.2} ", sprt["llr"].as_f64().unwrap())), "{text}");
}

#[test]
fn the_rules_tag_holds_in_every_command() {
    let desk = Desk::new();
    // Without the tag, the soldier's move is the hundredth quiet ply and draws.
    let text = "[SoldierResetsClock \"true\"]\n[FEN \"k5/6/4K1/6/6/6/O5/6 w - - 99 80\"]\n80. Oa3 *";
    desk.write("g.pgn", text);
    desk.write("plain.pgn", text.replace("true", "false"));
    assert!(desk.run("report g.pgn").out.contains("1 unfinished"));
    assert!(desk.run("report plain.pgn").out.contains("drawn 1"));

    let analysed = desk.run("analyse g.pgn --nodes 5000").out;
    assert!(analysed.contains("[SoldierResetsClock \"true\"]") && analysed.contains("[%eval #"), "{analysed}");
    assert!(!analysed.contains("Blunder"), "{analysed}");
    assert!(!desk.run("play --resume g.pgn --side red").out.contains("1/2-1/2"));
    assert!(desk.run("play --resume plain.pgn --side red").out.contains("1/2-1/2"));

    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert!(Record::from(&record.replay()).to_string().contains("[SoldierResetsClock \"true\"]"));
}
