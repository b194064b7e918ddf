//! The engine that every dialect drives: its options, its game, and the order in which its work is done.
//!
//! No method waits for a search. Whoever runs the [`Orders`] hands [`Progress`] to the owner's event loop; the
//! owner passes that to [`Queue::receive`], and prints what [`Queue::next_event`] returns.

mod executor;
mod options;
mod queue;
mod refusal;
mod request;

use std::path::Path;
use std::sync::Arc;

pub use executor::{Event, Orders, Progress};
use executor::{Executor, Work};
use options::Options;
pub use options::{Kind, OPTIONS, Setting};
pub use queue::Queue;
use queue::{Change, Job, can_be_reached};
pub use refusal::Refusal;
pub use request::Request;

use crate::eval::Network;
use crate::notation::text::quoted;
use crate::rules::{Game, Move};
use crate::tablebase::Tablebase;

/// The plies past a win's own length for which `go mate` looks for it.
const MATE_SURPLUS: u32 = 12;

pub struct Engine {
    pub queue: Queue,
    options: Options,
    /// A refused position replaces the game, so that no move is ever played for the one before it.
    game: Result<Arc<Game>, Refusal>,
    variant: Result<(), Refusal>,
    banned: Vec<Move>,
}

impl Engine {
    /// An engine at the start position, and the work that it will ask for.
    pub fn new() -> (Self, Orders) {
        let (executor, orders) = Executor::new();
        let engine = Self {
            queue: Queue::new(executor),
            options: Options::DEFAULT,
            game: Ok(Arc::default()),
            variant: Ok(()),
            banned: Vec::new(),
        };
        (engine, orders)
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes an option for all work asked for from now on. Work already asked for keeps the old value.
    pub fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        let options = &mut self.options;
        match setting {
            Setting::Threads(threads) => self.queue.change(Change::Threads(threads)),
            Setting::Hash(mib) => self.queue.change(Change::Hash(mib)),
            Setting::ClearHash => self.queue.change(Change::Clear),
            Setting::Ponder(on) => options.ponder = on,
            Setting::MultiPv(lines) => options.multi_pv = lines,
            Setting::SkillLevel(level) => options.skill_level = level,
            Setting::LimitStrength(on) => options.limit_strength = on,
            Setting::Elo(elo) => options.elo = elo,
            Setting::ShowWdl(on) => options.show_wdl = on,
            Setting::AnalyseMode(on) => options.analyse_mode = on,
            Setting::MoveOverhead(time) => options.move_overhead = time,
            Setting::SlowMover(percent) => options.slow_mover = percent,
            // The table holds scores by the old evaluation.
            Setting::UseNnue(on) => {
                options.use_nnue = on;
                self.queue.change(Change::Clear);
            }
            Setting::EvalFile(path) => {
                options.loaded_network = path.as_deref().map(load_network).transpose()?;
                self.queue.change(Change::Clear);
            }
            Setting::TablebasePath(path) => {
                options.tablebase = path.map(Tablebase::open).transpose()?.map(Arc::new);
                self.queue.change(Change::Clear);
            }
            Setting::OwnBook(on) => options.own_book = on,
            Setting::Rules(rules) => {
                options.rules = rules;
                self.apply_rules();
            }
            Setting::Variant(name) => {
                self.variant = name.map(drop);
                return self.variant.clone();
            }
            Setting::Tunable(tunable, value) => tunable.set(value),
            // These concern the conversation, not the play.
            Setting::LogFile(_) | Setting::VariantPath | Setting::Foreign(_) => {}
        }
        Ok(())
    }

    /// The game, unless the last variant or position was refused.
    pub fn game(&self) -> Result<&Arc<Game>, Refusal> {
        self.variant.clone()?;
        self.game.as_ref().map_err(Refusal::clone)
    }

    /// Replaces the game, and lifts every ban.
    pub fn set_game(&mut self, game: Result<Game, Refusal>) -> Result<(), Refusal> {
        self.game = game.map(Arc::new);
        self.banned.clear();
        self.apply_rules();
        self.game.as_ref().map(drop).map_err(Refusal::clone)
    }

    /// Changes the game in place. A running search keeps the game that it was given.
    pub fn edit_game<T>(&mut self, edit: impl FnOnce(&mut Game) -> T) -> Result<T, Refusal> {
        self.variant.clone()?;
        self.banned.clear();
        self.game.as_mut().map(|game| edit(Arc::make_mut(game))).map_err(|refusal| refusal.clone())
    }

    fn apply_rules(&mut self) {
        if let Ok(game) = &mut self.game
            && game.start().rules() != self.options.rules
        {
            let replayed =
                Game::replay(game.start().clone().with_rules(self.options.rules), game.moves().iter().copied());
            *game = Arc::new(replayed);
        }
    }

    /// Keeps `mv` out of every search of this position.
    pub fn ban(&mut self, mv: Move) {
        if !self.banned.contains(&mv) {
            self.banned.push(mv);
        }
    }

    /// Forgets what earlier searches learned, once they have ended.
    pub fn new_game(&mut self) {
        self.queue.stop_unbounded();
        self.queue.change(Change::Clear);
    }

    /// Searches the game. Exactly one [`Event::Searched`] or [`Event::Refused`] follows.
    pub fn search(&mut self, mut request: Request) {
        let game = self.game().cloned().and_then(|game| {
            if !self.banned.is_empty() {
                let moves = &mut request.limits.root_moves;
                if moves.is_empty() {
                    moves.extend_from_slice(&game.position().legal_moves());
                }
                moves.retain(|mv| !self.banned.contains(mv));
                if moves.is_empty() {
                    return Err(Refusal::new("banmoves leaves no move to search"));
                }
            }
            Ok(game)
        });
        match game {
            Ok(game) => self.search_game(game, request),
            Err(refusal) => self.refuse(refusal),
        }
    }

    /// Searches a game other than the engine's own.
    pub fn search_game(&mut self, game: Arc<Game>, mut request: Request) {
        // There may be no such win, and then the search must still end. Pruning hides a win for some plies.
        if let Some(moves) = request.limits.mate.filter(|_| !request.infinite && !can_be_reached(&request.limits)) {
            request.limits.depth = Some(moves.saturating_mul(2).saturating_add(MATE_SURPLUS));
        }
        let mut settings = self.options.search_settings();
        settings.own_book &= !request.infinite;
        let work = Work::Search { game, limits: request.limits.clone(), settings, show_wdl: self.options.show_wdl };
        self.queue.push(Job::search(work, &request));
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

fn load_network(path: &Path) -> Result<Arc<Network>, Refusal> {
    let refuse = |error| Refusal::new(format_args!("EvalFile {}: {error}", quoted(&path.to_string_lossy())));
    Network::load(path).map(Arc::new).map_err(refuse)
}
