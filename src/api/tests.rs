//! Tests that send messages as the page does.

use std::sync::Mutex;

use super::*;
use crate::notation::START_FEN;

/// White wins by `Ke8`. After any move that keeps the king on rank 7, Red wins first.
const RACE: &str = "6/4K1/6/6/2P3/6/k5/6 w";

fn replies(api: &Api, request: Value, attachment: &[u8]) -> Vec<Value> {
    let lines = Mutex::new(Vec::new());
    let message = [request.to_string().as_bytes(), b"\n", attachment].concat();
    let keep = |line: String| lines.lock().unwrap().push(serde_json::from_str(&line).unwrap());
    api.answer(&message, &Arc::default(), &keep);
    lines.into_inner().unwrap()
}

/// The result of a request, or else its error.
fn ask_with(api: &Api, request: Value, attachment: &[u8]) -> Value {
    let last = replies(api, request, attachment).pop().unwrap();
    last.get("result").unwrap_or(&last["error"]).clone()
}

fn ask(request: Value) -> Value {
    ask_with(&Api::new(1, 1, None), request, b"")
}

fn line(start: &str, moves: &str) -> Value {
    json!({ "start": start, "moves": moves.split_whitespace().collect::<Vec<_>>() })
}

#[test]
fn a_position_names_the_move_that_loses_by_repetition() {
    let view = ask(json!({ "ask": "position", "line": line(START_FEN, "d1c3 c8d6 c3d1 d6c8 d1c3 c8d6 c3d1") }));
    let ending: Vec<_> = view["moves"].as_array().unwrap().iter().filter(|mv| mv["outcome"].is_object()).collect();
    assert_eq!(ending.len(), 1);
    assert_eq!(ending[0]["san"], "Nc8");
    assert_eq!(ending[0]["outcome"]["result"], "1-0");
}

#[test]
fn a_refusal_names_its_cause() {
    let typed = |text| ask(json!({ "ask": "move", "line": line(START_FEN, ""), "text": text }));
    assert_eq!(typed("1. Oa3")["uci"], "a2a3");
    assert_eq!(typed("c1b3"), "the horse's leg on c2 is blocked");
    let position = |start, moves: &str| ask(json!({ "ask": "position", "line": line(start, moves) }));
    assert_eq!(position("8/8", ""), "the board has 2 ranks, but its height must be 8");
    assert!(position(START_FEN, "a2a5").as_str().unwrap().starts_with("move a2a5: "));
    let endless = "d1c3 c8d6 c3d1 d6c8 ".repeat(5001);
    assert_eq!(position(START_FEN, &endless), "a line has over 20000 plies");
    assert!(ask(json!({ "ask": "open" })).as_str().unwrap().starts_with("unknown variant `open`"));
    assert_eq!(ask(json!({ "ask": "follow" })), "no file is served");
}

#[test]
fn comments_are_split_into_words_times_and_scores() {
    let pgn =
        "e3 {book} b6 {+1.10/12 0.35s, Red wins} d3 {[%clk 1:02:03.5] Hm [%eval #-2]} c6 {-M4/9 2s} f3 {1/2, 90s}";
    let plies = &ask(json!({ "ask": "read", "pgn": pgn }))["line"]["plies"];
    let fields = |ply: usize, names: &[&str]| Value::from_iter(names.iter().map(|name| plies[ply][name].clone()));
    assert_eq!(fields(0, &["book", "comments"]), json!([true, null]));
    assert_eq!(fields(1, &["depth", "time", "comments"]), json!([12, 0.35, ["Red wins"]]));
    assert_eq!(fields(2, &["clock", "comments"]), json!([3723.5, ["Hm"]]));
    assert_eq!([1, 2, 3].map(|ply| plies[ply]["score"]["text"].clone()), ["-1.10", "#-2", "#2"]);
    assert_eq!(fields(4, &["data", "comments"]), json!([null, ["1/2, 90s"]]));
}

#[test]
fn words_that_resemble_an_engines_note_stay_words() {
    let view = ask(json!({ "ask": "read", "pgn": "e3 {book, but I forgot} b6 {+1/2, roughly}" }));
    for (ply, words) in ["book, but I forgot", "+1/2, roughly"].into_iter().enumerate() {
        let ply = &view["line"]["plies"][ply];
        assert_eq!(ply["comments"], json!([words]));
        assert!(ply["data"].is_null() && ply["book"].is_null() && ply["score"].is_null(), "{ply}");
    }
}

#[test]
fn a_game_comes_back_from_the_page_as_it_went() {
    let pgn = "[White \"<é>\"] {Start} 1. e3! $14 {[%clk 0:01:00]} {Bold} ({Or} 1. d4 c5 (1... b6)) b6 1-0";
    let view = ask(json!({ "ask": "read", "pgn": pgn }));
    let game = json!({ "tags": view["tags"], "start": START_FEN, "result": "1-0", "line": view["line"] });
    assert_eq!(ask(json!({ "ask": "replay", "game": game })), view);
    assert_eq!(ask(json!({ "ask": "write", "game": game })), game::read(pgn).unwrap().to_string());
}

#[test]
fn variations_come_back_from_as_deep_as_pgn_nests_them() {
    let write = |depth: usize| {
        let ply = |uci| format!(r#"{{"uci":"{uci}","comments":["\"[{{\\"]"#);
        let open = format!(r#"{},"variations":[{{"plies":["#, ply("e2e3"));
        let close = "]}]}";
        let plies = format!("{}{}}}{}", open.repeat(depth), ply("d2d4"), close.repeat(depth));
        let message =
            format!(r#"{{"ask":"write","game":{{"tags":[],"start":"{START_FEN}","line":{{"plies":[{plies}]}}}}}}"#);
        let reply = Mutex::new(Value::Null);
        let keep = |line: String| *reply.lock().unwrap() = serde_json::from_str(&line).unwrap();
        Api::new(1, 1, None).answer(message.as_bytes(), &Arc::default(), &keep);
        reply.into_inner().unwrap()
    };
    let mut line = game::read(write(100)["result"].as_str().unwrap()).unwrap().main_line;
    for _ in 0..100 {
        line = line.plies.remove(0).variations.remove(0);
    }
    assert_eq!(line.plies[0].mv.to_string(), "d2d4");
    for depth in [101, 100_000] {
        assert_eq!(write(depth)["error"], "variations are nested over 100 deep");
    }
}

#[test]
fn a_move_is_proven_to_win_or_to_lose_or_is_left_open() {
    let prove = |fen, tried| ask(json!({ "ask": "prove", "line": line(fen, ""), "tried": tried }));
    let verdict = |proof: Value| (proof["wins"].as_bool(), proof["steps"].as_array().map(Vec::len));
    assert_eq!(verdict(prove(RACE, "e7e8")), (Some(true), Some(1)));
    assert_eq!(verdict(prove(RACE, "e7f7")), (Some(false), Some(2)));
    // With Red's king far off, a detour wins too.
    assert_eq!(verdict(prove("6/4K1/k5/6/6/6/6/6 w", "e7e6")), (Some(true), Some(5)));
    assert_eq!(prove("6/4K1/k5/6/6/6/6/6 w - - 99 60", "e7e6"), Value::Null);
}

#[test]
fn a_review_reports_progress_and_the_better_move() {
    let request = json!({ "ask": "review", "line": line(RACE, "c4c5 a2a1"), "nodes": 1000 });
    let replies = replies(&Api::new(1, 1, None), request, b"");
    assert_eq!(replies[2]["progress"], json!([3, 3]));
    let moves = &replies[3]["result"];
    assert_eq!(moves[0]["review"]["fault"]["mark"], "Blunder");
    assert_eq!(moves[0]["better"][0]["uci"], moves[0]["review"]["fault"]["uci"]);
    assert_eq!(moves[1]["review"]["score"]["text"], "0-1");
}

#[test]
fn a_review_is_data_in_the_page_and_comments_in_pgn() {
    let movetext = "1. c5?? {[%eval #-1]} {Oh} {Blunder. Kd8 was better (#1).} (1. Kd8) 1... Ka1 {[%eval #-0]} 0-1";
    let pgn = format!("[FEN \"{RACE}\"] {movetext}");
    let view = ask(json!({ "ask": "read", "pgn": pgn }));
    let blunder = &view["line"]["plies"][0];
    let score = json!({ "text": "#1", "chances": 1000 });
    let fault = json!({ "mark": "Blunder", "uci": "e7d8", "san": "Kd8", "eval": "#1", "score": score });
    assert_eq!(blunder["review"]["fault"], fault);
    assert_eq!(blunder["comments"], json!(["Oh"]));
    assert!(blunder["glyphs"].is_null() && blunder["data"].is_null(), "{blunder}");

    let game = json!({ "tags": view["tags"], "start": RACE, "result": "0-1", "line": view["line"] });
    assert_eq!(ask(json!({ "ask": "replay", "game": game })), view);
    assert_eq!(ask(json!({ "ask": "write", "game": game })), game::read(&pgn).unwrap().to_string());
}

#[test]
fn another_programs_scores_are_no_review() {
    let ply = &ask(json!({ "ask": "read", "pgn": "e3 {[%eval 0.5]}" }))["line"]["plies"][0];
    assert_eq!(ply["score"]["text"], "+0.50");
    assert!(ply["review"].is_null());
}

#[test]
fn typed_words_never_become_data() {
    for words in ["book", "+0.35/12", "0.250s, phew", "[%clk 0:00:01]", "Blunder. d4 was better (#1)."] {
        let line = json!({ "comments": [words], "plies": [{ "uci": "e2e3", "comments": [words] }] });
        let game = json!({ "tags": [], "start": START_FEN, "line": line });
        let stored = ask(json!({ "ask": "replay", "game": game }));
        assert_eq!(stored["line"]["plies"][0]["comments"], json!([words]));
        let shared = ask(json!({ "ask": "read", "pgn": ask(json!({ "ask": "write", "game": game })) }));
        for view in [stored, shared] {
            let ply = &view["line"]["plies"][0];
            assert!(view["data"].is_null() && ply["data"].is_null() && ply["review"].is_null(), "{view}");
            assert!(ply["comments"][0].is_string(), "{view}");
        }
    }
}

#[test]
fn no_reason_is_made_up_for_a_result_that_contradicts_the_rules() {
    let pgn = format!("[FEN \"{RACE}\"] [Termination \"normal\"] 1. Ke8 0-1");
    let verdict = &ask(json!({ "ask": "read", "pgn": pgn }))["verdict"];
    assert_eq!(verdict["result"], "0-1");
    let text = "0-1 is recorded, but the rules give 1-0: White wins the race, with the king on the far rank.";
    assert_eq!(verdict["text"], text);
}

#[test]
fn an_attempt_is_good_if_it_is_as_good_as_the_best_move() {
    let attempt = |tried| ask(json!({ "ask": "attempt", "line": line(RACE, ""), "tried": tried, "best": "e7e8" }));
    assert_eq!(attempt("e7f8")["good"], true);
    assert_eq!(attempt("e7e6")["good"], false);
}

#[test]
fn a_search_plays_by_the_clock() {
    let found = ask(json!({ "ask": "search", "line": line(START_FEN, ""), "clock": [200, 10] }));
    assert!(found["lines"][0]["steps"][0]["uci"].is_string(), "{found}");
}

#[test]
fn a_search_gives_lines_from_whites_side() {
    let found = ask(json!({ "ask": "search", "line": line(RACE, "c4c5"), "lines": 9, "milliseconds": 20 }));
    assert_eq!(found["lines"].as_array().unwrap().len(), 5);
    assert_eq!(found["lines"][0]["score"], json!({ "text": "#-1", "chances": 0 }));
    assert_eq!(found["lines"][0]["steps"][0]["outcome"]["ending"], "race");
}

#[test]
fn a_list_numbers_bad_games_too_and_reads_any_encoding() {
    let file = b"[White \"Ren\xe9\"] [Black \"B\"] e3 1-0\n\n[White \"x\"] Nf3 *\n\n[White \"B\"] e3 *";
    let list = ask_with(&Api::new(1, 1, None), json!({ "ask": "list" }), file);
    assert_eq!(list["rows"][0]["white"], "René");
    assert_eq!(list["rows"][2]["number"], 3);
    assert_eq!(list["rows"][1]["error"], "line 3: move 1. Nf3: illegal in this position");
    assert_eq!(list["report"]["players"][0]["name"], "René");
    assert_eq!(list["report"]["white_wins"], 1);
}

#[test]
fn a_position_has_what_the_openings_or_the_tables_know() {
    let tables = Tablebase::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/endgames/v1")).unwrap();
    let api = Api::new(1, 1, Some(tables.into()));
    let known = |fen, moves| ask_with(&api, json!({ "ask": "explore", "line": line(fen, moves) }), b"");
    assert_eq!(known(START_FEN, "")["moves"].as_array().unwrap().len(), 12);
    let kings = known("5k/6/6/6/6/6/6/5K w", "");
    assert_eq!(kings["summary"], "White wins in at most 12 moves.");
    assert_eq!(kings["moves"][0]["text"], "wins in at most 12 moves");
    assert_eq!(known("6/4K1/6/6/2PPP1/6/k5/6 w", ""), Value::Null);

    let late = known("5k/6/6/6/6/6/6/5K w - - 90 60", "");
    assert_eq!(late["summary"], "White wins in at most 12 moves, unless the fifty-move rule ends the game first.");
    let repeated = known("5k/6/6/6/6/6/6/5K w", "f1e1 f8e8 e1f1 e8f8 f1e1 f8e8 e1f1");
    let worst = repeated["moves"].as_array().unwrap().last().unwrap();
    assert_eq!([&worst["step"]["san"], &worst["text"]], ["Kf8", "loses at once"]);
}

#[test]
fn an_ending_is_solved_once_and_never_on_a_clock() {
    let api = Api::new(1, 1, None);
    let search = |clock: Value| {
        let line = line("6/6/6/k5/1N4/6/6/K5 w", "");
        replies(&api, json!({ "ask": "search", "line": line, "milliseconds": 0, "clock": clock, "solve": true }), b"")
    };
    let solved = |replies: &[Value]| {
        Vec::from_iter(replies.iter().filter_map(|reply| reply["progress"]["solving"].as_str().map(String::from)))
    };
    assert!(solved(&search(json!([1000, 0]))).is_empty());
    let first = search(Value::Null);
    assert_eq!(solved(&first), ["KvK", "KNvK"]);
    assert_eq!(first.last().unwrap()["result"]["lines"][0]["score"]["text"], "#36");
    assert!(solved(&search(Value::Null)).is_empty());
}
