//! Searches the positions of a game side by side.

use std::sync::{Arc, Mutex, PoisonError};

use super::evaluation::Evaluation;
use super::findings::{Annotation, Finding, Mark, Review};
use crate::platform::Pool;
use crate::rules::{Game, Move, Score};
use crate::search::{AllocationError, Limits, Searcher, Signals};
use crate::tablebase::Tablebase;

/// Further on, a line is more the search's guess than its finding.
const LINE_PLIES: usize = 10;

/// Every search starts afresh, so a node limit gives the same review on any number of threads.
pub struct Reviewer {
    /// A stop ends every search at once, which makes the review worthless.
    pub signals: Arc<Signals>,
    pub tablebase: Option<Arc<Tablebase>>,
    limits: Limits,
    pool: Pool,
    /// Those that no thread is using.
    searchers: Mutex<Vec<Searcher>>,
}

impl Reviewer {
    pub fn new(limits: Limits, pool: Pool) -> Result<Self, AllocationError> {
        let searchers = (0..pool.threads()).map(|_| Searcher::with_hash(Searcher::DEFAULT_HASH_MIB));
        let searchers = Mutex::new(searchers.collect::<Result<_, _>>()?);
        Ok(Self { signals: Arc::default(), tablebase: None, limits, pool, searchers })
    }

    /// Calls `on_position` as each of the game's positions is done.
    pub fn review(&self, game: &Game, on_position: impl Fn() + Sync) -> Review {
        let (moves, positions, plies) = (game.moves(), game.positions(), game.moves().len());
        // A position with as much of its history as could occur again.
        let game_at = |ply: usize| {
            let first = (0..ply).rfind(|&ply| positions[ply].is_irreversible(moves[ply])).map_or(0, |ply| ply + 1);
            Game::replay(positions[first].clone(), moves[first..ply].iter().copied())
        };
        let mut findings = self.in_parallel(plies + 1, |ply| {
            let so_far = game_at(ply);
            // A game that went on after a repetition or fifty moves had a referee who counts differently.
            let outcome = so_far.outcome();
            let searched = if ply < plies || outcome.is_none() { self.search(&so_far, Vec::new()) } else { None };
            on_position();
            let ended = || outcome.map(|outcome| Finding { evaluation: outcome.into(), line: Vec::new() });
            searched.or_else(ended).expect("a position has a move or an outcome")
        });
        spread_proofs(&mut findings, game);
        let annotations = self.in_parallel(plies, |ply| {
            self.annotation_for(&game_at(ply), moves[ply], &findings[ply], findings[ply + 1].evaluation)
        });
        Review { findings, annotations }
    }

    fn annotation_for(&self, game: &Game, played: Move, before: &Finding, after: Evaluation) -> Option<Annotation> {
        let mover = game.position().side_to_move();
        let annotation = |better: Finding| {
            let mark = Mark::for_loss(better.evaluation.chances(mover).saturating_sub(after.chances(mover)))?;
            Some(Annotation { mark, better })
        };
        let first_view = annotation(before.clone())?;
        if before.line.first() != Some(&played) {
            return Some(first_view);
        }
        // The search liked the move, and saw its fault only a ply later. It is to blame if another move was better.
        let others: Vec<_> = game.position().legal_moves().iter().copied().filter(|&mv| mv != played).collect();
        if others.is_empty() { None } else { annotation(self.search(game, others)?) }
    }

    fn search(&self, game: &Game, root_moves: Vec<Move>) -> Option<Finding> {
        let idle = || self.searchers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut searcher = idle().pop().expect("each thread of the pool has one");
        searcher.settings_mut().tablebase.clone_from(&self.tablebase);
        searcher.clear();
        let report = searcher.search_with(game, &Limits { root_moves, ..self.limits.clone() }, &self.signals, |_| {});
        idle().push(searcher);
        let best = report?.lines.into_iter().next()?;
        let evaluation = Evaluation { score: best.score, side: game.position().side_to_move() };
        Some(Finding { evaluation, line: best.pv.into_iter().take(LINE_PLIES).collect() })
    }

    fn in_parallel<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
        self.pool.map(&Vec::from_iter(0..count), |&index| job(index))
    }
}

/// A proof says something of its neighbours in the game, whose own searches may have missed it: a move into a lost
/// position wins, and every move from one loses.
fn spread_proofs(findings: &mut [Finding], game: &Game) {
    let is_estimate = |finding: &Finding| matches!(finding.evaluation.score, Score::Centipawns(_));
    for ply in (1..findings.len()).rev() {
        if let (true, Score::LossIn(plies)) = (is_estimate(&findings[ply - 1]), findings[ply].evaluation.score) {
            findings[ply - 1].line = [&game.moves()[ply - 1..ply], &findings[ply].line].concat();
            findings[ply - 1].evaluation.score = Score::WinIn(plies + 1);
        }
    }
    for ply in 1..findings.len() {
        let was_searched = !findings[ply].line.is_empty() && is_estimate(&findings[ply]);
        if let (true, Score::LossIn(plies @ 2..)) = (was_searched, findings[ply - 1].evaluation.score) {
            findings[ply].evaluation.score = Score::WinIn(plies - 1);
        }
    }
}
