//! The requests that need a search.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::explorer::Knowledge;
use super::finding::{Finding, FindingView};
use super::position::{Line, Step, legal_move};
use super::reply::{Refusal, Replies, refuse};
use super::score::ScoreView;
use crate::platform::Pool;
use crate::review::{Evaluation, Reviewer, mark_for_loss};
use crate::rules::Game;
use crate::search::{Clock, Limits, Report, Searcher, Signals, Skill};
use crate::tablebase::{TableCache, Tablebase};

const MAX_MULTI_PV: usize = 5;
const MAX_REVIEW_NODES: u64 = 100_000_000;
/// The nodes for each of the two searches that judge an attempt.
const ATTEMPT_NODES: u64 = 400_000;
/// Each full-strength searcher has a large transposition table, so few are kept between requests.
const MAX_IDLE_SEARCHERS: usize = 2;
/// The page's clock also runs while a message travels and while the board is drawn.
const MOVE_OVERHEAD: Duration = Duration::from_millis(60);

/// A request to search. With neither a time nor a clock, a search at full strength goes on until it is stopped.
#[derive(Deserialize)]
pub(super) struct Search {
    line: Line,
    /// The number of best lines to find.
    lines: Option<usize>,
    /// The skill level. Without one, the engine plays at full strength.
    level: Option<i32>,
    /// The time for this move.
    milliseconds: Option<u32>,
    clock: Option<MoversClock>,
    /// Whether to solve an ending of up to four pieces first. A search on a clock never waits for that.
    #[serde(default)]
    solve: bool,
}

/// The clock of the side to move, in milliseconds. The page sends it as an array, in the order of these fields.
#[derive(Deserialize)]
struct MoversClock {
    remaining: u32,
    increment: u32,
}

impl Search {
    fn limits(&self) -> Limits {
        let duration = |milliseconds: u32| Duration::from_millis(milliseconds.into());
        let clock = self.clock.as_ref().map(|clock| Clock {
            remaining: duration(clock.remaining),
            increment: duration(clock.increment),
            ..Clock::default()
        });
        Limits { movetime: self.milliseconds.map(duration), clock, ..Limits::default() }
    }
}

/// What a search has found so far.
#[derive(Serialize)]
pub(super) struct Analysis {
    depth: u32,
    nodes: u64,
    milliseconds: u64,
    lines: Vec<LineView>,
}

#[derive(Serialize)]
struct LineView {
    score: ScoreView,
    steps: Vec<Step>,
}

impl Analysis {
    fn new(game: &Game, report: &Report) -> Self {
        let side = game.position().side_to_move();
        let mut lines = Vec::new();
        for line in &report.lines {
            let mut score = ScoreView::from(Evaluation { score: line.score, side });
            // This text also shows whether the score is only a bound.
            score.text = Evaluation::text_of(line, side);
            lines.push(LineView { score, steps: Step::line(game, &line.pv) });
        }
        Self { depth: report.depth, nodes: report.nodes, milliseconds: report.elapsed.as_millis() as u64, lines }
    }
}

/// The verdict on a move that the user tried in place of a mistake.
#[derive(Serialize)]
pub(super) struct Attempt {
    good: bool,
    score: ScoreView,
}

/// What a review found about one move.
#[derive(Serialize)]
pub(super) struct MoveReview {
    review: Option<FindingView>,
    /// The line that should have been played instead, which is empty unless the move was bad.
    better: Vec<Step>,
}

/// Lends a searcher to each request that needs one.
pub(super) struct Engine {
    pub threads: usize,
    tables: TableCache,
    hash_mib: usize,
    /// The full-strength searchers that no request is using. They keep their transposition tables for the next one.
    idle: Mutex<Vec<Searcher>>,
}

impl Engine {
    pub fn new(threads: usize, hash_mib: usize, tablebase: Option<Arc<Tablebase>>) -> Self {
        Self { threads, tables: TableCache::new(tablebase, threads), hash_mib, idle: Mutex::default() }
    }

    /// The tables that the user has in files.
    fn folder(&self) -> Option<Arc<Tablebase>> {
        self.tables.folder().cloned()
    }

    /// Searches, and sends the best lines as progress after each depth.
    pub fn search(&self, search: &Search, signals: &Signals, replies: Replies) -> Result<Analysis, Refusal> {
        let game = search.line.game()?;
        if game.outcome().is_some() {
            return refuse("the game is over");
        }
        let skill = search.level.map_or(Skill::FULL, Skill::level);
        let limits = search.limits();
        let solves = search.solve && search.clock.is_none();
        let tablebase = if solves { self.solve_ending(&game, signals, replies) } else { self.folder() };
        let report = self.with_searcher(skill, tablebase, |searcher| {
            searcher.set_multi_pv(search.lines.unwrap_or(1).min(MAX_MULTI_PV));
            searcher.search_with(&game, &limits, signals, |report| replies.progress(Analysis::new(&game, report)))
        })?;
        Ok(Analysis::new(&game, &report))
    }

    /// What is known of the game's last position. An ending of up to four pieces is solved first.
    pub fn explore(&self, game: &Game, signals: &Signals, replies: Replies) -> Option<Knowledge> {
        if game.outcome().is_some() {
            return None;
        }
        Knowledge::look_up(game, self.solve_ending(game, signals, replies).as_deref())
    }

    /// The tables for the game's last position. Each one that has to be solved is announced as progress.
    fn solve_ending(&self, game: &Game, signals: &Signals, replies: Replies) -> Option<Arc<Tablebase>> {
        let mut announced = None;
        self.tables.tables_for(game.position(), |progress| {
            if signals.is_stopped() {
                return ControlFlow::Break(());
            }
            if announced.replace(progress) != Some(progress) {
                let solving = progress.material.to_string();
                replies.progress(json!({ "solving": solving, "done": progress.done, "total": progress.total }));
            }
            ControlFlow::Continue(())
        })
    }

    /// Compares a move with the best one. It is good if it loses less than half as much as an inaccuracy does.
    pub fn attempt(&self, game: &Game, tried: &str, best: &str, signals: &Signals) -> Result<Attempt, Refusal> {
        let mover = game.position().side_to_move();
        let best = self.evaluate_move(game, best, signals)?;
        let tried = self.evaluate_move(game, tried, signals)?;
        let loss = best.chances(mover).saturating_sub(tried.chances(mover));
        Ok(Attempt { good: mark_for_loss(2 * loss).is_none(), score: tried.into() })
    }

    fn evaluate_move(&self, game: &Game, uci: &str, signals: &Signals) -> Result<Evaluation, Refusal> {
        let mv = legal_move(game.position(), uci)?;
        let limits = Limits { root_moves: vec![mv], ..Limits::nodes(ATTEMPT_NODES) };
        let search = |searcher: &mut Searcher| searcher.search_with(game, &limits, signals, |_| {});
        let report = self.with_searcher(Skill::FULL, self.folder(), search)?;
        Ok(Evaluation { score: report.score(), side: game.position().side_to_move() })
    }

    /// Reviews each move. The progress is the number of positions that are done, and the number of all.
    pub fn review(
        &self,
        game: &Game,
        nodes: u64,
        signals: &Arc<Signals>,
        replies: Replies,
    ) -> Result<Vec<MoveReview>, Refusal> {
        let Some(pool) = Pool::new(self.threads) else { return refuse("cannot start the threads") };
        let limits = Limits::nodes(nodes.clamp(1, MAX_REVIEW_NODES));
        let mut reviewer = Reviewer::new(limits, pool)?;
        reviewer.signals = Arc::clone(signals);
        reviewer.tablebase = self.folder();

        let positions = game.moves().len() + 1;
        let counter = AtomicUsize::new(0);
        let review = reviewer.review(game, || {
            let done = counter.fetch_add(1, Ordering::Relaxed) + 1;
            replies.progress([done, positions]);
        });
        if signals.is_stopped() {
            return refuse("the review was stopped");
        }

        let mut so_far = Game::new(game.start().clone());
        let mut reviews = Vec::new();
        for (&mv, reviewed) in game.moves().iter().zip(review.moves()) {
            let position = so_far.position();
            let better = reviewed.annotation.map_or(&[][..], |annotation| &annotation.better.pv);
            reviews.push(MoveReview {
                review: Finding::new(&reviewed, position).view(position),
                better: Step::line(&so_far, better),
            });
            so_far.play_unchecked(mv);
        }
        Ok(reviews)
    }

    /// Runs `search` on a searcher of the given skill. Only one at full strength uses `tablebase`.
    fn with_searcher(
        &self,
        skill: Skill,
        tablebase: Option<Arc<Tablebase>>,
        search: impl FnOnce(&mut Searcher) -> Option<Report>,
    ) -> Result<Report, Refusal> {
        // A weaker level always gets a new searcher, because what a full-strength search leaves in the transposition
        // table would make it play above its level.
        let is_full_strength = skill == Skill::FULL;
        let mut searcher = if is_full_strength {
            self.full_strength_searcher(tablebase)?
        } else {
            Searcher::with_hash(Searcher::DEFAULT_HASH_MIB)?
        };
        searcher.settings_mut().skill = skill;
        searcher.settings_mut().move_overhead = MOVE_OVERHEAD;
        searcher.set_multi_pv(1);

        let report = search(&mut searcher);
        if is_full_strength && self.idle().len() < MAX_IDLE_SEARCHERS {
            self.idle().push(searcher);
        }
        match report {
            Some(report) => Ok(report),
            None => refuse("there is no legal move"),
        }
    }

    /// Takes an idle searcher, or makes one.
    fn full_strength_searcher(&self, tablebase: Option<Arc<Tablebase>>) -> Result<Searcher, Refusal> {
        let idle = self.idle().pop();
        if let Some(mut searcher) = idle {
            // Setting the tables empties the transposition table, so it is done only if they are other ones.
            if searcher.settings().tablebase.as_ref().map(Arc::as_ptr) != tablebase.as_ref().map(Arc::as_ptr) {
                searcher.set_tablebase(tablebase);
            }
            return Ok(searcher);
        }
        let mut searcher = Searcher::with_hash(self.hash_mib)?;
        searcher.set_threads(self.threads)?;
        searcher.set_tablebase(tablebase);
        Ok(searcher)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Searcher>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
