//! Everything that the browser page asks of the library, whether the library runs in a server or in a web worker.
//!
//! A message is one line of JSON that names a request, followed by any bytes that go with it. The replies are lines
//! of JSON: any number of `{"progress": …}`, and then one `{"result": …}` or `{"error": "…"}`. The page ships with
//! the library that it talks to, so the messages may change in any release. `web/page/api/types.js` has the same types.
//!
//! ```
//! use std::sync::Arc;
//!
//! use crossroads::api::Api;
//!
//! let api = Api::new(1, 16, None);
//! let message = br#"{"ask": "read", "pgn": "1. e3 b6 *"}"#;
//! api.answer(message, &Arc::default(), &|reply| assert!(reply.contains(r#""uci":"b7b6""#)));
//! ```

mod engine;
mod explorer;
mod finding;
mod follow;
mod game;
mod given;
mod listing;
mod live;
mod llr_history;
mod message;
mod notes;
mod position;
mod puzzles;
mod reply;
mod score;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use self::engine::{Engine, Search};
use self::follow::Cursor;
pub use self::follow::{GrowingList, Source};
pub use self::game::GameView;
use self::given::GivenGame;
use self::listing::ListView;
pub use self::listing::{Listing, MAX_FILE_BYTES, Row};
use self::live::LiveView;
pub use self::live::{LiveGame, LivePlayer, Thought};
pub use self::position::rules;
use self::position::{Line, PositionView};
use self::reply::{Refusal, Replies, refuse};
use crate::protocol::NAME;
use crate::search::Signals;
use crate::tablebase::Tablebase;

/// What the page can ask for. The comment on each request describes its result.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// The engine's name and threads, the name of the file that is served, whether it is a match's, and the rules.
    Hello,
    /// The position at the end of a line, with its legal moves.
    Position { line: Line },
    /// What the openings or the endgame tables know at the end of a line. The progress is each ending that is solved.
    Explore { line: Line },
    /// The move that a text names at the end of a line.
    Move { line: Line, text: String },
    /// The games of the PGN that follows the message.
    List,
    /// The served games that are new since `cursor`, and the report on all of them, unless nothing has changed.
    Follow { cursor: Option<Cursor> },
    /// The PGN of one of the served games.
    Pgn { cursor: Cursor, id: usize },
    /// The games in progress, if a match is served.
    Live,
    /// The first game of some PGN, with all its moves and comments.
    Read { pgn: String },
    /// A game that the page has stored, checked and with all its positions.
    Replay { game: GivenGame },
    /// A game that the page has stored, as PGN.
    Write { game: GivenGame },
    /// The best lines. The progress is each ending that is solved first, and then the lines after each depth.
    Search(Search),
    /// Whether a move is about as good as the best.
    Attempt { line: Line, tried: String, best: String },
    /// A score for every move of a line, and a better line for every bad one.
    Review { line: Line, nodes: u64 },
    /// The built-in puzzles, with their solutions.
    Puzzles,
    /// Whether a move wins or loses by force.
    Prove { line: Line, tried: String },
}

/// Answers the page's messages, from any number of threads at once.
pub struct Api {
    engine: Engine,
    source: Option<Box<dyn Source>>,
}

impl Api {
    /// A search at full strength will use `threads` threads, a transposition table of `hash_mib` MiB and `tablebase`.
    pub fn new(threads: usize, hash_mib: usize, tablebase: Option<Arc<Tablebase>>) -> Self {
        Self { engine: Engine::new(threads, hash_mib, tablebase), source: None }
    }

    /// Offers the page a file of games. It is the only file that a message can reach.
    pub fn serve(&mut self, source: impl Source + 'static) {
        self.source = Some(Box::new(source));
    }

    /// Answers a message, and passes each reply to `send`, with its newline. Stopping `signals` cuts a search or a
    /// review short.
    pub fn answer(&self, message: &[u8], signals: &Arc<Signals>, send: &(dyn Fn(String) + Sync)) {
        let replies = Replies { send_line: send };
        if let Err(refusal) = self.try_answer(message, signals, replies) {
            replies.error(refusal);
        }
    }

    fn try_answer(&self, message: &[u8], signals: &Arc<Signals>, replies: Replies) -> Result<(), Refusal> {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let json = parts.next().unwrap_or_default();
        let attachment = parts.next().unwrap_or_default();
        match message::parse(json)? {
            Request::Hello => replies.result(self.hello()),
            Request::Position { line } => replies.result(PositionView::new(&line.game()?)),
            Request::Explore { line } => replies.result(self.engine.explore(&line.game()?, signals, replies)),
            Request::Move { line, text } => replies.result(position::named_move(&line.game()?, &text)?),
            Request::List => replies.result(ListView::new(attachment)?),
            Request::Follow { cursor } => {
                // The list is unlocked before the reply is sent, since sending may have to wait for the page.
                let update = self.source()?.list()?.update(cursor)?;
                replies.result(update);
            }
            Request::Pgn { cursor, id } => {
                let pgn = self.source()?.list()?.pgn(cursor, id)?;
                replies.result(pgn);
            }
            Request::Live => match self.games_in_progress() {
                Some(games) => replies.result(games.iter().map(LiveView::new).collect::<Vec<_>>()),
                None => return refuse("no match is served"),
            },
            Request::Read { pgn } => replies.result(GameView::read(&pgn)?),
            Request::Replay { game } => replies.result(GameView::replay(game)?),
            Request::Write { game } => replies.result(game.into_record()?.to_string()),
            Request::Search(search) => replies.result(self.engine.search(&search, signals, replies)?),
            Request::Attempt { line, tried, best } => {
                replies.result(self.engine.attempt(&line.game()?, &tried, &best, signals)?);
            }
            Request::Review { line, nodes } => {
                replies.result(self.engine.review(&line.game()?, nodes, signals, replies)?);
            }
            Request::Puzzles => replies.result(puzzles::list()),
            Request::Prove { line, tried } => replies.result(puzzles::prove(&line.game()?, &tried)?),
        }
        Ok(())
    }

    fn source(&self) -> Result<&dyn Source, Refusal> {
        self.source.as_deref().map_or_else(|| refuse("no file is served"), Ok)
    }

    fn games_in_progress(&self) -> Option<Vec<LiveGame>> {
        self.source.as_ref()?.games_in_progress()
    }

    fn hello(&self) -> Value {
        json!({
            "name": NAME,
            "threads": self.engine.threads,
            "file": self.source.as_ref().map(|source| source.name()),
            "live": self.games_in_progress().is_some(),
            "rules": rules(),
        })
    }
}
