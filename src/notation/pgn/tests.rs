//! Tests of reading and writing PGN.

use std::io::{self, Read};

use super::*;

const ANNOTATED: &str = r#"[Event "A \"quoted\" \\ name"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "René"]
[Black "?"]
[Result "1-0"]
[Annotator "x"]
[FEN "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1"]
[SetUp "1"]
[Variant "crossroads"]
[VariantMen "P:fmWfcFifmnD;O:fsW;C:mRcpR;H:nN;V:R"]

{Before} 1. d4!? $14 {One} {Two} (1. e4 c5 (1... b5?) 2. e5) ({Or} 1. Oa3)
1... c5 2. dxc5 Od6 1-0

"#;

fn reader(text: &str) -> Reader<'_> {
    Reader::new(text.as_bytes())
}

/// Each game's moves, or its error.
fn summaries(reader: Reader) -> Vec<String> {
    reader.map(|game| game.map_or_else(|e| e.to_string(), |record| format!("{:?}", record.replay().moves()))).collect()
}

#[test]
fn an_annotated_game_is_written_back_whole() {
    assert_eq!(reader(ANNOTATED).next().unwrap().unwrap().to_string(), ANNOTATED);
}

#[test]
fn a_remark_after_the_result_stays_with_its_game() {
    let games: Vec<_> = reader("1. d4 1-0 {resigns}\n1. e4 *").map(|game| game.unwrap().to_string()).collect();
    assert!(games[0].ends_with("1. d4 {resigns} 1-0\n\n") && games[1].ends_with("\n1. e4 *\n\n"), "{games:?}");

    let text = "[Event \"A\"]\n1. d4 1-0\n{late}\n\n{early}\n[Event \"B\"]\n1. e4 *\n\n{last}\n";
    let games: Vec<_> = reader(text).map(|game| game.unwrap().to_string()).collect();
    assert!(games[0].ends_with("\n1. d4 {late} 1-0\n\n"), "{games:?}");
    assert!(games[1].ends_with("\n{early} 1. e4 {last} *\n\n"), "{games:?}");
    assert_eq!(summaries(reader("1. d4 1-0 {open")).len(), 2);
}

#[test]
fn loose_forms_give_the_same_game() {
    for text in [
        "d2d4 c7c5 d4c5",
        "d2d4, c7c5,\n\nd4c5",
        "1.d4 1...c5 2.dxc5*",
        "1) d4 c5 2) d×c5±",
        "1.) d2–d4+= 1. c5 (!) 2: ♙xc5 + +– ‼",
        "1. d4\n\n{a { b}\n\nc5 2.\n\ndxc5.",
        "Club games, 2026\n================\nRound 1\n\n[White Loss \"25\"]\n1. d4 c5 2. dxc5 1-0 Red resigns",
        "[pgn]\u{feff}[Event “x”] [Site 'y']\n1. d4 {From\n[Event \"z\"]\n} c5 2. dxc5 [/pgn]",
        "1. d4 c5 (1... -- 2. e4 (2. Z0) {why}) 2. dxc5 (2. e4 Z0 3. f4)",
        "# list\n1 d4 ; why\n\n1. ... c5!$3 +- 2. d4xc5 1–0 {over}",
        "%escape\n[White \"a \"b\" c\"] [Site \"C:\\\"]\n\n\n[Variant \"DualChess\"]\n1. D4 {a\n\n[b]} c5 2. dc5",
    ] {
        assert_eq!(summaries(reader(text)), ["[d2d4, c7c5, d4c5]"], "{text}");
    }
}

#[test]
fn games_without_tags_are_told_apart() {
    let expected = ["[d2d4, c7c5]", "[e2e4]"];
    for text in [
        "1. d4 c5\n1. e4",
        "d4 c5\n\ne4",
        "d4 c5 * e4",
        "1. d4 c5\n\ne4",
        "d4 c5\n\n{x} e4",
        "[Site \"c\"] 1. d4 c5 {end}\n\n\n1. e4",
        "[Site \"c\"] 1. d4 c5\n1. e4",
        "[Site \"c\"] d4 c5\n\ne4",
        "1. d4 c5\n\nGame 2\n[White \"x\"] e4",
    ] {
        assert_eq!(summaries(reader(text)), expected, "{text}");
    }
    assert_eq!(summaries(reader("d4 c5\ne4").one_game_a_line()), expected);
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    let nested = format!("1. d4 {}", "(d4 ".repeat(200));
    for (game, error) in [
        ("1. d4\nNf3 2. e4 1-0", "line 3: move 1... Nf3: illegal in this position"),
        ("1. d4 (1. d5) *", "line 2: move 1. d5: illegal in this position"),
        ("1. d4 {oops\n c5", "line 2: a comment is never closed"),
        ("1. d4 (1. e4\nc5", "line 2: a variation is never closed"),
        ("1. d4 {oops c5 2. e4 {fine} b5 *", "line 2: a comment is never closed"),
        ("1. d4 -- 2. e4 *", "line 2: move 1... is a null move, which only a variation may hold"),
        ("1. d4 \x1b[2J *", "line 2: move 1...  : not a move such as d4, Oa3 or d2d4 on files a to f"),
        ("[Result \"Jan-00\"]\n1. d4", "line 1: the Result tag says Jan-00, which is not 1-0, 0-1, 1/2-1/2 or *"),
        (
            "[Red \"a\"] [Black \"b\"]\n1. d4 *",
            "line 1: the tags Red and Black both name the second player; the first is White",
        ),
        ("1. d4 ) *", "line 2: a parenthesis is out of place"),
        (&nested, "line 2: variations are nested over 100 deep"),
        ("[White x]\n[Black \"y\"]\n1. d4 *", "line 2: [White x] is not a tag such as [White \"Name\"]"),
        ("[Variant \"atomic\"]\n1. d4 *", "line 2: the variant is atomic, not crossroads"),
        ("[FEN \"6/6\"]", "line 2: FEN tag: the board has 2 ranks, but its height must be 8"),
        ("[Result \"0-1\"]\n1. d4 1-0", "line 3: the moves end in 1-0, but the Result tag says 0-1"),
    ] {
        assert_eq!(summaries(reader(&format!("[Event \"1\"]\n{game}\n[Event \"2\"]\n1. e4 *"))), [error, "[e2e4]"]);
    }
}

#[test]
fn names_and_comments_stay_text() {
    let mut record = reader("d4").next().unwrap().unwrap();
    record.tags.set("White", "a\"]\n[Result \"0-1”] \\");
    record.main_line.plies[0].comments.push("} 0-1\n[Event \"x\"] { ".repeat(30));
    let games: Vec<_> = reader(&record.to_string()).map(Result::unwrap).collect();
    assert_eq!(games.len(), 1);
    assert_eq!(games[0].result, None);
    assert_eq!(games[0].tags.get("White"), Some("a\"] [Result \"0-1”] \\"));
    assert_eq!(games[0].main_line.plies[0].comments, [") 0-1 [Event \"x\"] ( ".repeat(30).trim()]);
}

#[test]
fn whatever_is_read_from_damaged_text_can_be_written_and_read_again() {
    let mut rng = fastrand::Rng::with_seed(4);
    let original: Vec<char> = ANNOTATED.chars().collect();
    for _ in 0..3000 {
        // Half of the texts also lose their start.
        let start = rng.usize(..original.len()) * rng.usize(..2);
        let mut text = original[start..].to_vec();
        for _ in 0..3 {
            let index = rng.usize(..text.len());
            text[index] = original[rng.usize(..original.len())];
        }
        for record in reader(&String::from_iter(text)).flatten() {
            let again = reader(&record.to_string()).next().unwrap().unwrap();
            assert_eq!(again.to_string(), record.to_string());
        }
    }
}

#[test]
fn a_bad_game_swallows_no_other() {
    for bad in [
        "1. d3 {oops c6 1-0",
        "[Event \"1\"]\n1. d3 {oops c6",
        "[Site \"1\"] 1. d5 (1. d4 1-0) c5 1-0",
        "1. d3 (1. e3",
        "[Site x] 1. d3 *",
        "[Site \"x] 1. d3 *",
    ] {
        for next in ["[White \"}\"]\n1. e4 0-1", "[Round \"2\"] 1. e4 {fine} 0-1", "1. e4 {fine} 0-1", "1. e4 0-1"] {
            let games = summaries(reader(&format!("{bad}\n\n{next}")));
            assert!(
                games.len() == 2 && games[0].starts_with("line ") && games[1] == "[e2e4]",
                "{bad} {next}: {games:?}"
            );
        }
    }
}

#[test]
fn results_are_read_however_they_are_written() {
    for (expected, after_moves, in_tag) in [
        (
            "1-0",
            &["1 - 0", "1–0", "(1-0)", "1:0.", "[1—0]", "1-0 (1-0)", "1-O"][..],
            &["White wins", "+:-", "1-0 (time)"][..],
        ),
        ("0-1", &["0 – 1", "( 0-1 )", "0‑1"], &["Red won on time", "black"]),
        ("1/2-1/2", &["½-½", "1/2 - 1/2", "0,5-0,5", "1/2", "½"], &["draw", "Drawn.", "="]),
    ] {
        let tagged = in_tag.iter().chain(&after_moves[..3]).map(|result| format!("[Result \"{result}\"] 1. d4 c5"));
        for text in after_moves.iter().map(|result| format!("1. d4 c5 {result}")).chain(tagged) {
            let results: Vec<_> = reader(&text).map(|game| game.unwrap().result.unwrap().to_string()).collect();
            assert_eq!(results, [expected], "{text}");
        }
    }
}

#[test]
fn odd_tags_keep_their_meaning() {
    let text = r#"[Red "Bo"] [RedElo "9"] [White Loss "25"] [A "]]["] [B "\"]"] [C "x\\"] [D "y”] [E "C:\"] *"#;
    let record = reader(text).next().unwrap().unwrap();
    let tags: Vec<_> = record.tags.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(tags.join(" "), r#"WhiteLoss=25 A=]][ B="] C=x\ D=y E=C:\ Black=Bo BlackElo=9"#);
}

#[test]
fn a_title_and_a_line_with_a_null_move_are_kept_as_comments() {
    let written = reader("Club night\n[Event \"x\"]\n1. d4 c5 (1... -- 2. e4) (1... b5 Z0) *").next().unwrap().unwrap();
    assert!(
        written.to_string().ends_with("\n{Club night} 1. d4 c5 {1... -- 2. e4} (1... b5 {2. --}) *\n\n"),
        "{written}"
    );
}

#[test]
fn each_limit_is_named() {
    for (game, error) in [
        (format!("[A \"{}\"] d4", "”".repeat(30_000)), "a tag is over 64 KiB long"),
        ((0..1001).map(|tag| format!("[T{tag} \"\"]")).collect(), "the game has over 1000 tags"),
        (format!("d4 {{{}}}", "x".repeat(1 << 21)), "a comment is over 1 MiB long, or is never closed"),
        ("Nc3 Nd6 Nd1 Nc8 ".repeat(5001), "the game is over 20000 plies long"),
        (format!("d4 {}", "(e4)".repeat(200_000)), "the game and its variations have over 200000 moves"),
    ] {
        let games = summaries(reader(&format!("{game} *\n\n[Event \"2\"] e4")));
        assert_eq!(games, [format!("line 1: {error}"), "[e2e4]".into()]);
    }
    let endless = Reader::new(b"d4 * 1. e4".chain(io::repeat(b'\n')));
    assert_eq!(summaries(endless), ["[d2d4]", "line 8388605: the game is over 8 MiB long"]);
}

#[test]
fn no_line_is_written_over_79_columns() {
    let text = format!("1. d4 {} c5 *", "(1. e4 {a b} (1. f4 (1. Oa3 {some words in a comment})))".repeat(40));
    let written = reader(&text).next().unwrap().unwrap().to_string();
    let width = written.lines().map(str::len).max().unwrap();
    assert!((70..80).contains(&width), "{width}");
}

#[test]
fn a_soldier_that_xboard_could_mistake_is_given_its_file() {
    let written = reader("Oa3 Oe6 Ob3 Of6 Oa4").next().unwrap().unwrap().to_string();
    assert!(written.ends_with("\n1. Oa3 Oe6 2. Obb3 Off6 3. Oa4 *\n\n"), "{written}");
}
