//! The requests that search.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::position::{Line, Step, legal_move};
use super::score::ScoreView;
use super::{Refusal, Replies, refuse};
use crate::notation::pgn::Record;
use crate::platform::Pool;
use crate::review::{Evaluation, Reviewer, annotate, mark_for_loss};
use crate::rules::Game;
use crate::search::{Clock, Limits, Report, Searcher, Signals, Skill};
use crate::tablebase::Tablebase;

const MAX_LINES: usize = 5;
const MAX_REVIEW_NODES: u64 = 100_000_000;
const ATTEMPT_NODES: u64 = 400_000;
/// The page's clock also runs while a message travels and a board is drawn.
const MOVE_OVERHEAD: Duration = Duration::from_millis(60);

/// With neither a time nor a clock, a search at full strength goes on until it is stopped.
#[derive(Deserialize)]
pub struct Search {
    line: Line,
    lines: Option<usize>,
    level: Option<i32>,
    milliseconds: Option<u32>,
    /// The mover's time left and increment, in milliseconds.
    clock: Option<[u32; 2]>,
}

#[derive(Serialize)]
pub struct Analysis {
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
    fn of(game: &Game, report: &Report) -> Self {
        let side = game.position().side_to_move();
        let lines = report.lines.iter().map(|line| {
            let score =
                ScoreView { text: Evaluation::text_of(line, side), ..Evaluation { score: line.score, side }.into() };
            LineView { score, steps: Step::line(game, &line.pv) }
        });
        let milliseconds = report.elapsed.as_millis() as u64;
        Self { depth: report.depth, nodes: report.nodes, milliseconds, lines: lines.collect() }
    }
}

#[derive(Serialize)]
pub struct Attempt {
    good: bool,
    score: ScoreView,
}

pub struct Engine {
    pub threads: usize,
    pub tablebase: Option<Arc<Tablebase>>,
    hash_mib: usize,
    /// The full-strength searchers that no request is using. They keep what they have learned.
    idle: Mutex<Vec<Searcher>>,
}

impl Engine {
    pub fn new(threads: usize, hash_mib: usize, tablebase: Option<Arc<Tablebase>>) -> Self {
        Self { threads, tablebase, hash_mib, idle: Mutex::default() }
    }

    pub fn search(&self, search: &Search, signals: &Signals, replies: Replies) -> Result<Analysis, Refusal> {
        let game = search.line.game()?;
        if game.outcome().is_some() {
            return refuse("the game is over");
        }
        let time = |milliseconds: u32| Duration::from_millis(milliseconds.into());
        let clock =
            |[left, added]: [u32; 2]| Clock { remaining: time(left), increment: time(added), ..Clock::default() };
        let limits =
            Limits { movetime: search.milliseconds.map(time), clock: search.clock.map(clock), ..Limits::default() };
        let report = self.with_searcher(search.level.map_or(Skill::FULL, Skill::level), |searcher| {
            searcher.set_multi_pv(search.lines.unwrap_or(1).min(MAX_LINES));
            searcher.search_with(&game, &limits, signals, |report| replies.progress(Analysis::of(&game, report)))
        })?;
        Ok(Analysis::of(&game, &report))
    }

    /// A move is good if a review would have nothing against it, with room to spare.
    pub fn attempt(&self, game: &Game, tried: &str, best: &str, signals: &Signals) -> Result<Attempt, Refusal> {
        let side = game.position().side_to_move();
        let evaluate = |text| {
            let limits =
                Limits { root_moves: vec![legal_move(game.position(), text)?], ..Limits::nodes(ATTEMPT_NODES) };
            let report =
                self.with_searcher(Skill::FULL, |searcher| searcher.search_with(game, &limits, signals, |_| {}))?;
            Ok::<_, Refusal>(Evaluation { score: report.score(), side })
        };
        let (best, tried) = (evaluate(best)?, evaluate(tried)?);
        let loss = best.chances(side).saturating_sub(tried.chances(side));
        Ok(Attempt { good: mark_for_loss(2 * loss).is_none(), score: tried.into() })
    }

    pub fn review(
        &self,
        mut record: Record,
        nodes: u64,
        signals: &Arc<Signals>,
        replies: Replies,
    ) -> Result<Record, Refusal> {
        let Some(pool) = Pool::new(self.threads) else { return refuse("cannot start the threads") };
        let mut reviewer = Reviewer::new(Limits::nodes(nodes.clamp(1, MAX_REVIEW_NODES)), pool)?;
        (reviewer.signals, reviewer.tablebase) = (Arc::clone(signals), self.tablebase.clone());
        let (done, positions) = (AtomicUsize::new(0), record.main_line.plies.len() + 1);
        let review =
            reviewer.review(&record.replay(), || replies.progress([done.fetch_add(1, Relaxed) + 1, positions]));
        if signals.is_stopped() {
            return refuse("the review was stopped");
        }
        annotate(&mut record, &review);
        Ok(record)
    }

    fn with_searcher(
        &self,
        skill: Skill,
        search: impl FnOnce(&mut Searcher) -> Option<Report>,
    ) -> Result<Report, Refusal> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        // What a full-strength search leaves in the table would make an opponent stronger than its level.
        let full = skill == Skill::FULL;
        let mut searcher = match full.then(|| idle().pop()).flatten() {
            Some(searcher) => searcher,
            None => self.new_searcher(full)?,
        };
        searcher.settings_mut().skill = skill;
        searcher.settings_mut().move_overhead = MOVE_OVERHEAD;
        searcher.set_multi_pv(1);
        let report = search(&mut searcher);
        if full && idle().len() < 2 {
            idle().push(searcher);
        }
        report.map_or_else(|| refuse("there is no legal move"), Ok)
    }

    fn new_searcher(&self, full: bool) -> Result<Searcher, Refusal> {
        let mut searcher = Searcher::with_hash(if full { self.hash_mib } else { Searcher::DEFAULT_HASH_MIB })?;
        if full {
            searcher.set_threads(self.threads)?;
            searcher.set_tablebase(self.tablebase.clone());
        }
        Ok(searcher)
    }
}
