//! A file that the page follows must give what the same text gives when it is read at once.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use crossroads::api::{Api, GrowingList, Source};
use serde_json::{Value, json};

/// `Api::serve` takes its source, so the list is shared with the test.
struct Text(Arc<Mutex<GrowingList>>);

impl Source for Text {
    fn name(&self) -> String {
        "text".into()
    }

    fn list(&self) -> io::Result<MutexGuard<'_, GrowingList>> {
        Ok(self.0.lock().unwrap())
    }
}

/// Keeps its rows as the page does.
struct Page {
    api: Api,
    list: Arc<Mutex<GrowingList>>,
    rows: Vec<Value>,
    update: Value,
}

impl Page {
    fn new() -> Self {
        let list = Arc::<Mutex<GrowingList>>::default();
        let mut api = Api::new(1, 1, None);
        api.serve(Text(Arc::clone(&list)));
        Self { api, list, rows: Vec::new(), update: Value::Null }
    }

    /// The result of a request, or else its error.
    fn ask(&self, request: Value, attachment: &[u8]) -> Value {
        let reply = Mutex::new(Value::Null);
        let message = [request.to_string().as_bytes(), b"\n", attachment].concat();
        self.api.answer(&message, &Arc::default(), &|line| *reply.lock().unwrap() = line.parse().unwrap());
        let reply = reply.into_inner().unwrap();
        reply.get("result").unwrap_or(&reply["error"]).clone()
    }

    /// Gives the file new contents, and returns how many rows the page is sent.
    fn follow(&mut self, contents: &[u8]) -> usize {
        self.list.lock().unwrap().set_contents(contents);
        let update = self.ask(json!({ "ask": "follow", "cursor": self.update["cursor"] }), b"");
        if update.is_null() {
            return 0;
        }
        let rows = update["rows"].as_array().unwrap_or_else(|| panic!("{update}")).clone();
        self.rows.truncate(update["kept"].as_u64().unwrap() as usize);
        self.rows.extend_from_slice(&rows);
        self.update = update;
        rows.len()
    }

    /// The rows with the PGN of each game, and the report.
    fn whole_list(&self) -> Value {
        let mut rows = self.rows.clone();
        for row in rows.iter_mut().filter(|row| row["result"] != "") {
            row["pgn"] = self.ask(json!({ "ask": "pgn", "cursor": self.update["cursor"], "id": row["id"] }), b"");
        }
        json!({ "rows": rows, "report": self.update["report"] })
    }
}

const GAMES: [&str; 11] = [
    "[White \"a\"]\n[Black \"b\"]\n\n1. e3 b6 1-0\n\n",
    "[White \"b\"]\n[Black \"a\"]\n\n1. e3 {+0.35/7 0.1s} c6 1/2-1/2\n",
    "[White \"a\"]\r\n[Black \"b\"]\r\n\r\n1. d4 0-1\r\n\r\n",
    "[White \"b\"]\n\n[Black \"a\"]\n\n1. d4 c5 *\n\n",
    "[White \"a\"]\n[Black \"b\"]\n\n1. Kh9 1-0\n\n",
    "[White \"a\"]\n[Black \"b\"]\n\n1. f3 {Compare 1-0\n[White \"x\"] there} b6 0-1\n\n",
    "[White \"a\"]\n[Black \"b\"]\n\n1. f4 1-0 {After the result}\n\n",
    "The game of the year\n\n[White \"b\"]\n[Black \"a\"]\n\n1. f4 b6 1-0\n\n",
    "[White \"a\"]\n[Black \"b\"]\n\n1. b3 b6\n\n",
    "[White \"a\"] [Black \"b\"] 1. c3 1-0 [White \"b\"] [Black \"a\"] 1. c3 0-1\n",
    "1. c4 b6 1-0\n\n",
];

#[test]
fn a_file_that_grows_in_any_steps_is_listed_as_if_it_were_read_at_once() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let text: String = (0..12).map(|_| GAMES[rng.usize(..GAMES.len())]).collect();
        let mut page = Page::new();
        let mut length = 0;
        while length < text.len() {
            length = text.len().min(length + rng.usize(1..80));
            let contents = &text.as_bytes()[..length];
            page.follow(contents);
            assert_eq!(page.whole_list(), page.ask(json!({ "ask": "list" }), contents), "{}", &text[..length]);
        }
    }
}

#[test]
fn every_game_of_a_long_file_can_be_opened() {
    let long_game = |number| format!("[White \"{number}\"]\n\n1. e3 {{{}}} 1-0\n\n", "word ".repeat(2000));
    let text: String = (0..20).map(long_game).collect();
    let mut page = Page::new();
    assert_eq!(page.follow(text.as_bytes()), 20);
    assert_eq!(page.whole_list(), page.ask(json!({ "ask": "list" }), text.as_bytes()));
}

#[test]
fn only_new_games_are_sent_unless_the_file_is_replaced() {
    let mut page = Page::new();
    assert_eq!(page.follow(GAMES[0].repeat(50).as_bytes()), 50);
    assert_eq!(page.follow(GAMES[0].repeat(50).as_bytes()), 0);
    // The last game may have been half written, so it is sent again.
    assert_eq!(page.follow(GAMES[0].repeat(51).as_bytes()), 2);

    let stale = json!({ "ask": "pgn", "cursor": page.update["cursor"], "id": 1 });
    assert_eq!(page.follow(GAMES[0].repeat(52).replacen("1-0", "0-1", 1).as_bytes()), 52);
    assert_eq!(page.rows[0]["result"], "0-1");
    assert_eq!(page.ask(stale, b""), "the file has been replaced since its games were listed");
}

#[test]
fn the_history_of_the_llr_stays_short_and_ends_with_the_reported_ratio() {
    let game = |number: u64| {
        let result = ["1-0", "0-1", "1-0"][number as usize % 3];
        format!("[White \"a\"] [Black \"b\"] [GameEndTime \"{number}\"] [SPRT \"elo0=0 elo1=10\"] {result}\n")
    };
    let report = |games: u64| {
        let text: String = (0..games).map(game).collect();
        Page::new().ask(json!({ "ask": "list" }), text.as_bytes())["report"].take()
    };
    let whole = report(1201);
    let history = whole["llr_history"].as_array().unwrap();
    assert_eq!(history.len(), 151);
    assert_eq!(history[49], json!([400, report(400)["sprt"]["llr"]]));
    assert_eq!(history[150], json!([1201, whole["sprt"]["llr"]]));
}
