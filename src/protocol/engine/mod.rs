//! The engine that every protocol drives: its options, its game, and the order in which its work is done.
//!
//! No method waits for a search. The [`Executor`] does the work and sends [`Progress`] to the event loop, which passes
//! it to [`Queue::receive`] and then prints what [`Queue::next_event`] returns.

mod event;
mod executor;
mod job;
mod queue;
mod request;

use std::sync::Arc;

pub use event::Event;
use executor::Resources;
pub use executor::{Executor, Progress};
use job::{Change, Job};
use queue::Queue;
pub use request::Request;

use super::options::{self, Effect, OptionValues, Setting};
use super::refusal::Refusal;
use crate::rules::{Game, Move};
use crate::search::Searcher;

/// How many plies deeper than the mate itself `go mate` searches, since pruning can hide a mate for some plies.
const MATE_EXTRA_PLIES: u32 = 12;

pub struct Engine {
    pub queue: Queue,
    options: OptionValues,
    /// A refused position replaces the game, so that no move is ever played for the one before it.
    game: Result<Arc<Game>, Refusal>,
    /// The moves that `banmoves` keeps out of searches of this position.
    banned_moves: Vec<Move>,
}

impl Engine {
    /// An engine at the start position, and the executor that must be run to do its work.
    pub fn new() -> (Self, Executor) {
        let options = options::starting_values();
        let mut searcher = Searcher::with_hash(options.hash_mib).expect("the default table is small");
        searcher.set_threads(options.threads).expect("the default number of threads is small");
        let (executor, handle) = Executor::new(Resources { searcher, threads: options.threads });
        let mut engine =
            Self { queue: Queue::new(handle), options, game: Ok(Arc::default()), banned_moves: Vec::new() };
        engine.apply_rules();
        (engine, executor)
    }

    pub fn options(&self) -> &OptionValues {
        &self.options
    }

    /// Changes an option for all work asked for from now on. Work already asked for keeps the old value.
    pub fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        let effect = setting.effect;
        setting.store_in(&mut self.options)?;
        match effect {
            Effect::ResizeThreadPool => {
                self.queue.schedule_change(Change::ResizeThreadPool { threads: self.options.threads });
            }
            Effect::ResizeHash => self.queue.schedule_change(Change::ResizeHash { mib: self.options.hash_mib }),
            Effect::ClearHash => self.queue.schedule_change(Change::ClearHash),
            Effect::ApplyRules => self.apply_rules(),
            // These write to the host or the log, which `Context::set` and the frontends do.
            Effect::OpenLog | Effect::AnnounceVariant | Effect::NoteRulesAreBuiltIn | Effect::NoteForeignOption(_) => {}
            Effect::None => {}
        }
        Ok(())
    }

    /// Sets `UCI_AnalyseMode`, for a protocol that has analysis as a mode instead of an option.
    pub fn set_analyse_mode(&mut self, on: bool) {
        self.options.analyse_mode = on;
    }

    fn check_variant(&self) -> Result<(), Refusal> {
        match &self.options.variant_refusal {
            Some(refusal) => Err(refusal.clone()),
            None => Ok(()),
        }
    }

    /// The game, unless the last variant or position was refused.
    pub fn game(&self) -> Result<&Arc<Game>, Refusal> {
        self.check_variant()?;
        self.game.as_ref().map_err(Refusal::clone)
    }

    /// Replaces the game and lifts every ban. A refusal takes the game's place, and is also returned.
    pub fn set_game(&mut self, game: Result<Game, Refusal>) -> Result<(), Refusal> {
        self.game = game.map(Arc::new);
        self.banned_moves.clear();
        self.apply_rules();
        match &self.game {
            Ok(_) => Ok(()),
            Err(refusal) => Err(refusal.clone()),
        }
    }

    /// Changes the game in place. A running search keeps the game that it was given.
    pub fn edit_game<T>(&mut self, edit: impl FnOnce(&mut Game) -> T) -> Result<T, Refusal> {
        self.check_variant()?;
        self.banned_moves.clear();
        match &mut self.game {
            Ok(game) => Ok(edit(Arc::make_mut(game))),
            Err(refusal) => Err(refusal.clone()),
        }
    }

    /// Replays the game from its start if it was played under other rules than the options give.
    fn apply_rules(&mut self) {
        let rules = self.options.rules();
        if let Ok(game) = &mut self.game
            && game.start().rules() != rules
        {
            let start = game.start().clone().with_rules(rules);
            let replayed = Game::replay(start, game.moves().iter().copied());
            *game = Arc::new(replayed);
        }
    }

    /// Keeps `mv` out of every search of this position.
    pub fn ban(&mut self, mv: Move) {
        if !self.banned_moves.contains(&mv) {
            self.banned_moves.push(mv);
        }
    }

    /// Forgets what earlier searches learned, once they have ended.
    pub fn new_game(&mut self) {
        self.queue.stop_unbounded();
        self.queue.schedule_change(Change::ClearHash);
    }

    /// Searches the game. Exactly one [`Event::SearchDone`] or [`Event::Refused`] follows.
    pub fn search(&mut self, mut request: Request) {
        let game = match self.game() {
            Ok(game) => Arc::clone(game),
            Err(refusal) => return self.refuse(refusal),
        };
        if !self.banned_moves.is_empty() {
            let root_moves = &mut request.limits.root_moves;
            // An empty list stands for all the legal moves.
            if root_moves.is_empty() {
                root_moves.extend_from_slice(&game.position().legal_moves());
            }
            root_moves.retain(|mv| !self.banned_moves.contains(mv));
            if root_moves.is_empty() {
                return self.refuse(Refusal::new("banmoves leaves no move to search"));
            }
        }
        self.search_game(game, request);
    }

    /// Searches any game, such as the one that the engine expects after the opponent's reply.
    pub fn search_game(&mut self, game: Arc<Game>, mut request: Request) {
        // The mate that is asked for may not exist, and the search must end all the same.
        if let Some(moves) = request.limits.mate
            && !request.infinite
            && !request.has_reachable_limit()
        {
            let mate_plies = moves.saturating_mul(2);
            request.limits.depth = Some(mate_plies.saturating_add(MATE_EXTRA_PLIES));
        }
        let mut settings = self.options.search_settings();
        if request.infinite {
            settings.own_book = false;
        }
        self.queue.push(Job::search(game, request, settings, self.options.show_wdl));
    }

    pub fn perft(&mut self, depth: u32) {
        match self.game() {
            Ok(game) => self.queue.push(Job::perft(game.position().clone(), depth)),
            Err(refusal) => self.refuse(refusal),
        }
    }

    pub fn bench(&mut self, depth: u32) {
        self.queue.push(Job::bench(depth));
    }

    /// Answers a request for a search with [`Event::Refused`], in its turn.
    pub fn refuse(&mut self, refusal: Refusal) {
        self.queue.push(Job::refused(refusal));
    }
}
