//! What the page can see of a run: its finished games, and its games in progress.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crossroads::api::{GrowingList, LiveGame, Source, Thought};
use crossroads::notation::pgn::Record;
use crossroads::replies::Reply;
use crossroads::results::Sprt;
use crossroads::rules::Color;

use crate::arena::referee::PlayedMove;

/// Something that has happened in a run. A game is named by its number in the schedule.
pub enum Event {
    Started { game: Box<LiveGame>, at: Instant },
    Moved { number: u64, played: Box<PlayedMove>, at: Instant },
    Ended { number: u64, record: Box<Record> },
}

/// A clone shows the same games.
#[derive(Clone)]
pub struct Feed {
    finished: Arc<Mutex<GrowingList>>,
    boards: Arc<Mutex<Vec<Board>>>,
    /// When a page last asked for the finished games.
    last_request: Arc<Mutex<Option<Instant>>>,
}

/// A game stays on its board after it has ended, until a new game takes its place. So nothing on the page jumps.
struct Board {
    live: LiveGame,
    /// When the side to move began to think.
    since: Instant,
}

impl Board {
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
        if !live.is_over {
            let thinker = &mut live.players[live.game.position().side_to_move()];
            thinker.clock = thinker.clock.map(|left| left.saturating_sub(self.since.elapsed()));
        }
        live
    }

    /// Stops the clock for good.
    fn stop(&mut self) {
        self.live = LiveGame { is_over: true, ..self.now() };
    }
}

impl Feed {
    pub fn new(test: Option<Sprt>) -> Self {
        let finished = Arc::new(Mutex::new(GrowingList::for_match(test)));
        Self { finished, boards: Arc::default(), last_request: Arc::default() }
    }

    pub fn apply(&self, event: Event) {
        match event {
            Event::Started { game, at } => self.add_board(Board { live: *game, since: at }),
            Event::Moved { number, played, at } => self.change_board(number, |board| board.play(*played, at)),
            Event::Ended { number, record } => {
                self.change_board(number, |board| {
                    board.stop();
                    board.live.result = record.result;
                });
                self.add_record(&record);
            }
        }
    }

    pub fn add_record(&self, record: &Record) {
        let pgn = record.to_string();
        lock(&self.finished).append(pgn.as_bytes());
    }

    /// Says that the run is over. The games that are still on the boards were cancelled.
    pub fn close(&self) {
        lock(&self.boards).iter_mut().for_each(Board::stop);
        lock(&self.finished).complete();
    }

    pub fn last_request(&self) -> Option<Instant> {
        *lock(&self.last_request)
    }

    fn add_board(&self, board: Board) {
        let mut boards = lock(&self.boards);
        match boards.iter_mut().find(|board| board.live.is_over) {
            Some(free) => *free = board,
            None => boards.push(board),
        }
    }

    fn change_board(&self, number: u64, change: impl FnOnce(&mut Board)) {
        if let Some(board) = lock(&self.boards).iter_mut().find(|board| board.live.number == number) {
            change(board);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Source for Feed {
    fn name(&self) -> String {
        "This match".into()
    }

    fn list(&self) -> io::Result<MutexGuard<'_, GrowingList>> {
        *lock(&self.last_request) = Some(Instant::now());
        Ok(lock(&self.finished))
    }

    fn games_in_progress(&self) -> Option<Vec<LiveGame>> {
        Some(lock(&self.boards).iter().map(Board::now).collect())
    }
}
