//! Searches the positions of a game side by side.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::evaluation::Evaluation;
use super::review::{Finding, Lapse, Mark, Review};
use crate::game::Game;
use crate::search::{Limits, Searcher};
use crate::types::Move;

/// Further on, a line is more the search's guess than its finding.
const LINE_PLIES: usize = 10;

/// Every search starts afresh, so a node limit gives the same review on any number of threads.
pub struct Analyst {
    limits: Limits,
    pool: ThreadPool,
    /// One for each thread.
    searchers: Vec<Mutex<Searcher>>,
}

impl Analyst {
    /// With no number of threads, there is one for each core.
    pub fn new(limits: Limits, threads: Option<usize>) -> Result<Self, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or_default()).build()?;
        let searchers = (0..pool.current_num_threads()).map(|_| Mutex::default()).collect();
        Ok(Self { limits, pool, searchers })
    }

    /// Calls `on_position` as each of the game's positions is done.
    pub fn review(&self, game: &Game, on_position: impl Fn() + Sync) -> Review {
        let plies = game.moves().len();
        let findings = self.in_parallel(plies + 1, |ply| {
            let so_far = first_moves(game, ply);
            // A game that went on after a repetition or fifty moves had a referee who counts differently.
            let outcome = so_far.outcome();
            let searched = if ply < plies || outcome.is_none() { self.search(&so_far, Vec::new()) } else { None };
            on_position();
            let settled = || outcome.map(|outcome| Finding { evaluation: outcome.into(), line: Vec::new() });
            searched.or_else(settled).expect("a position has a move or an outcome")
        });
        let lapses = self.in_parallel(plies, |ply| {
            self.judge(&first_moves(game, ply), game.moves()[ply], &findings[ply], findings[ply + 1].evaluation)
        });
        Review { findings, lapses }
    }

    fn judge(&self, game: &Game, played: Move, before: &Finding, after: Evaluation) -> Option<Lapse> {
        let mover = game.position().side_to_move();
        let lapse = |better: Finding| {
            let mark = Mark::for_loss(better.evaluation.chances(mover).saturating_sub(after.chances(mover)))?;
            Some(Lapse { mark, better })
        };
        let first_view = lapse(before.clone())?;
        if before.line.first() != Some(&played) {
            return Some(first_view);
        }
        // The search liked the move, and saw its fault only a ply later. It is to blame if another move was better.
        let others: Vec<_> = game.position().legal_moves().iter().copied().filter(|&mv| mv != played).collect();
        if others.is_empty() { None } else { lapse(self.search(game, others)?) }
    }

    fn search(&self, game: &Game, root_moves: Vec<Move>) -> Option<Finding> {
        let searcher = &self.searchers[self.pool.current_thread_index().unwrap_or_default()];
        let mut searcher = searcher.lock().unwrap_or_else(PoisonError::into_inner);
        searcher.clear();
        let best = searcher.search(game, &Limits { root_moves, ..self.limits.clone() })?.lines.into_iter().next()?;
        let evaluation = Evaluation { score: best.score, side: game.position().side_to_move() };
        Some(Finding { evaluation, line: best.pv.into_iter().take(LINE_PLIES).collect() })
    }

    fn in_parallel<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
        self.pool.install(|| (0..count).into_par_iter().with_max_len(1).map(job).collect())
    }
}

fn first_moves(game: &Game, plies: usize) -> Game {
    Game::replay(game.start().clone(), game.moves()[..plies].iter().copied())
}
