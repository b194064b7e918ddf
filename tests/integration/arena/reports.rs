//! Reports on files that other programs wrote, or that are damaged.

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
    let run = |seed: u32, elo: u32| {
        let origin = format!("[MatchId \"x\"]\n[MatchSeed \"{seed}\"]\n[GameNumber \"1\"]");
        game("a", "b", &format!("{origin}\n[SPRT \"elo0=0 elo1={elo}\"]\n1. d4 1-0"))
    };
    desk.write("g.pgn", run(1, 5) + &run(2, 10));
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
