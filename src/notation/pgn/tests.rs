use super::*;

const ANNOTATED: &str = r#"[Event "A \"quoted\" \\ name"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "René"]
[Black "?"]
[Result "1-0"]
[Variant "crossroads"]
[SetUp "1"]
[FEN "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1"]
[Annotator "x"]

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
        "# list\n1 d4 ; why\n\n1. ... c5!$3 +- 2. d4xc5 1–0 {over}",
        "%escape\n[White \"a \"b\" c\"] [Site \"C:\\\"]\n\n\n[Variant \"DualChess\"]\n1. D4 {a\n\n[b]} c5 2. dc5",
    ] {
        assert_eq!(summaries(reader(text)), ["[d2d4, c7c5, d4c5]"], "{text}");
    }
}

#[test]
fn games_without_tags_are_told_apart() {
    let expected = ["[d2d4, c7c5]", "[e2e4]"];
    for text in ["1. d4 c5\n1. e4", "d4 c5\n\ne4", "d4 c5 * e4"] {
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
    assert_eq!((games.len(), games[0].result), (1, None));
    assert_eq!(games[0].tags.get("White"), Some("a\"] [Result \"0-1”] \\"));
    assert_eq!(games[0].main_line.plies[0].comments, [") 0-1 [Event \"x\"] ( ".repeat(30).trim()]);
}

#[test]
fn whatever_is_read_from_damaged_text_can_be_written_and_read_again() {
    let mut rng = fastrand::Rng::with_seed(4);
    let original: Vec<char> = ANNOTATED.chars().collect();
    for _ in 0..3000 {
        let mut text = original[rng.usize(..original.len()) * rng.usize(..2)..].to_vec();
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
