//! What the page can see of a run: its finished games as PGN, and its games in progress.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crossroads::api::{LiveGame, MAX_FILE_BYTES, Source, Thought};
use crossroads::notation::pgn::Record;
use crossroads::replies::Reply;
use crossroads::rules::Color;

use crate::arena::referee::PlayedMove;

/// Something that has happened in a run. A game is named by its number in the schedule.
pub enum News {
    Started { game: Box<LiveGame>, at: Instant },
    Moved { number: u64, played: Box<PlayedMove>, at: Instant },
    Ended { number: u64, record: Box<Record> },
}

/// A clone shows the same games.
#[derive(Clone, Default)]
pub struct Showcase(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    pgn: String,
    running: BTreeMap<u64, Running>,
}

struct Running {
    live: LiveGame,
    /// When the side to move began to think.
    since: Instant,
}

impl Running {
    fn play(&mut self, PlayedMove { mv, clocks, reply }: PlayedMove, at: Instant) {
        let LiveGame { game, players, .. } = &mut self.live;
        let position = game.position().clone();
        let mover = position.side_to_move();
        let Reply { score, depth, pv, .. } = reply;
        players[mover].thought = Some(Thought { position, score, depth, pv });
        for color in Color::ALL {
            players[color].clock = clocks[color].left;
        }
        game.play_unchecked(mv);
        self.since = at;
    }

    /// The game with the running clock as it stands now.
    fn now(&self) -> LiveGame {
        let mut live = self.live.clone();
        let thinker = &mut live.players[live.game.position().side_to_move()];
        thinker.clock = thinker.clock.map(|left| left.saturating_sub(self.since.elapsed()));
        live
    }
}

impl Showcase {
    pub fn enter(&self, news: News) {
        match news {
            News::Started { game, at } => {
                self.contents().running.insert(game.number, Running { live: *game, since: at });
            }
            News::Moved { number, played, at } => {
                if let Some(running) = self.contents().running.get_mut(&number) {
                    running.play(*played, at);
                }
            }
            News::Ended { number, record } => {
                self.add_record(&record);
                self.contents().running.remove(&number);
            }
        }
    }

    pub fn add_record(&self, record: &Record) {
        let pgn = &mut self.contents().pgn;
        // Past this limit the page refuses the list and says why, so more would only take memory.
        if pgn.len() <= MAX_FILE_BYTES {
            *pgn += &record.to_string();
        }
    }

    /// Forgets the games that were cancelled, once the run is over.
    pub fn close(&self) {
        self.contents().running.clear();
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for Showcase {
    fn name(&self) -> String {
        "This match".into()
    }

    fn stamp(&self) -> io::Result<String> {
        Ok(self.contents().pgn.len().to_string())
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        Ok(self.contents().pgn.clone().into_bytes())
    }

    fn games_in_progress(&self) -> Option<Vec<LiveGame>> {
        Some(self.contents().running.values().map(Running::now).collect())
    }
}
