//! All that the page asks of the library, whether that runs in a server or in a worker.
//!
//! A message is one line of JSON, which names a [`Request`], and then any bytes that go with it. The replies are lines
//! of JSON: any number of `{"progress": …}`, and then one `{"result": …}` or `{"error": "…"}`. The page ships with
//! the library that it talks to, so none of this is stable. `web/page/api/types.js` has the same shapes.

mod engine;
mod explorer;
mod game;
mod listing;
mod message;
mod notes;
mod position;
mod puzzles;
mod score;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use self::engine::{Engine, Search};
pub use self::game::GameView;
use self::game::GivenGame;
pub use self::listing::{Listing, MAX_FILE_BYTES, Source};
use self::position::Line;
pub use self::position::rules;
use crate::protocol::NAME;
use crate::search::Signals;
use crate::tablebase::Tablebase;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// What this back end has, and the rules in words.
    Hello,
    /// The position at the end of a line, with its legal moves.
    Position { line: Line },
    /// The move that a text names there, or why there is none.
    Move { line: Line, text: String },
    /// The games of the PGN that follows the message.
    List,
    /// The games of the file that is served, unless it is as it was.
    Follow { known: Option<listing::Known> },
    /// One game of a list, in full.
    Read { pgn: String },
    /// A game as the page stores it, checked and filled in.
    Replay { game: GivenGame },
    /// The same as PGN.
    Write { game: GivenGame },
    /// The best lines, again at each depth.
    Search(Search),
    /// Whether a move is about as good as the best.
    Attempt { line: Line, tried: String, best: String },
    /// The game with a score for every move, and a better line for every bad one.
    Review { game: GivenGame, nodes: u64 },
    /// The suite, with the solutions.
    Puzzles,
    /// Whether a move wins or loses by force.
    Prove { line: Line, tried: String },
}

/// Why a request has no result, in a player's words.
#[derive(Debug)]
struct Refusal(String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

fn refuse<T>(cause: impl Display) -> Result<T, Refusal> {
    Err(Refusal(cause.to_string()))
}

/// Takes the replies to one message.
#[derive(Clone, Copy)]
struct Replies<'a>(&'a (dyn Fn(String) + Sync));

impl Replies<'_> {
    fn send(self, kind: &str, value: impl Serialize) {
        let value = serde_json::to_string(&value).expect("every key is a string");
        self.0(format!("{{\"{kind}\":{value}}}\n"));
    }

    fn progress(self, value: impl Serialize) {
        self.send("progress", value);
    }

    fn result(self, value: impl Serialize) {
        self.send("result", value);
    }
}

/// Answers messages, from any number of threads at once.
pub struct Api {
    engine: Engine,
    source: Option<Box<dyn Source>>,
}

impl Api {
    /// A search at full strength takes `threads` and a table of `hash_mib`.
    pub fn new(threads: usize, hash_mib: usize, tablebase: Option<Arc<Tablebase>>) -> Self {
        Self { engine: Engine::new(threads, hash_mib, tablebase), source: None }
    }

    /// Offers a file of games. No message can name another.
    pub fn serve(&mut self, source: impl Source + 'static) {
        self.source = Some(Box::new(source));
    }

    /// Passes each reply to `send`, with its newline. A stop from `signals` cuts a search or a review short.
    pub fn answer(&self, message: &[u8], signals: &Arc<Signals>, send: &(dyn Fn(String) + Sync)) {
        let replies = Replies(send);
        if let Err(Refusal(cause)) = self.obey(message, signals, replies) {
            replies.send("error", cause);
        }
    }

    fn obey(&self, message: &[u8], signals: &Arc<Signals>, replies: Replies) -> Result<(), Refusal> {
        let (head, bytes) = message.split_at(message.iter().position(|&byte| byte == b'\n').unwrap_or(message.len()));
        match message::parse(head)? {
            Request::Hello => replies.result(json!({
                "name": NAME,
                "threads": self.engine.threads,
                "file": self.source.as_ref().map(|source| source.name()),
                "rules": rules(),
            })),
            Request::Position { line } => {
                replies.result(position::view(&line.game()?, self.engine.tablebase.as_deref()))
            }
            Request::Move { line, text } => replies.result(position::named_move(&line.game()?, &text)?),
            Request::List => replies.result(Listing::of(bytes.get(1..).unwrap_or_default(), 0)?),
            Request::Follow { known } => match &self.source {
                Some(source) => replies.result(listing::follow(source.as_ref(), known)?),
                None => return refuse("no file is served"),
            },
            Request::Read { pgn } => replies.result(GameView::of(&game::read(&pgn)?)),
            Request::Replay { game } => replies.result(GameView::of(&game.record()?)),
            Request::Write { game } => replies.result(game.record()?.to_string()),
            Request::Search(search) => replies.result(self.engine.search(&search, signals, replies)?),
            Request::Attempt { line, tried, best } => {
                replies.result(self.engine.attempt(&line.game()?, &tried, &best, signals)?);
            }
            Request::Review { game, nodes } => {
                replies.result(GameView::of(&self.engine.review(game.record()?, nodes, signals, replies)?));
            }
            Request::Puzzles => replies.result(puzzles::list()),
            Request::Prove { line, tried } => replies.result(puzzles::prove(&line.game()?, &tried)?),
        }
        Ok(())
    }
}
