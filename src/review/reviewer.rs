//! Searches the positions of a game in parallel, and finds its bad moves.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::evaluation::Evaluation;
use super::findings::{Analysis, Annotation, Review, mark_for_loss};
use crate::platform::Pool;
use crate::rules::{Game, Move, Score};
use crate::search::{AllocationError, Limits, Searcher, Signals};
use crate::tablebase::Tablebase;

/// A principal variation is cut to this length, because its later moves are searched too little to be trusted.
const MAX_PV_PLIES: usize = 10;

/// Reviews games. Every search starts afresh, so a node limit gives the same review on any number of threads.
pub struct Reviewer {
    /// Stops every search at once. A review that was stopped is worthless, and should be thrown away.
    pub signals: Arc<Signals>,
    /// The endgame tables that the searches use.
    pub tablebase: Option<Arc<Tablebase>>,
    limits: Limits,
    pool: Pool,
    /// The searchers that no thread is using.
    idle: Mutex<Vec<Searcher>>,
}

impl Reviewer {
    /// A reviewer that searches each position within `limits`. It allocates a searcher for each thread of `pool`.
    pub fn new(limits: Limits, pool: Pool) -> Result<Self, AllocationError> {
        let mut searchers = Vec::new();
        for _ in 0..pool.threads() {
            searchers.push(Searcher::with_hash(Searcher::DEFAULT_HASH_MIB)?);
        }
        Ok(Self { signals: Arc::default(), tablebase: None, limits, pool, idle: Mutex::new(searchers) })
    }

    /// Reviews a game, and calls `on_position` each time that one of its positions has been searched.
    pub fn review(&self, game: &Game, on_position: impl Fn() + Sync) -> Review {
        let plies = game.moves().len();
        let mut analyses = self.in_parallel(plies + 1, |ply| {
            let analysis = self.analyse(game, ply);
            on_position();
            analysis
        });
        spread_proofs(&mut analyses, game.moves());
        let annotations = self.in_parallel(plies, |ply| {
            let after = analyses[ply + 1].evaluation;
            self.judge(&game_at(game, ply), game.moves()[ply], &analyses[ply], after)
        });
        Review { analyses, annotations }
    }

    /// Analyses the position that arises after `ply` moves of the game.
    fn analyse(&self, game: &Game, ply: usize) -> Analysis {
        let so_far = game_at(game, ply);
        let outcome = so_far.outcome();
        // A game may have gone on after a repetition or fifty moves, under a referee who counts them differently.
        let went_on = ply < game.moves().len();
        if (went_on || outcome.is_none())
            && let Some(analysis) = self.search(&so_far, Vec::new())
        {
            return analysis;
        }
        let outcome = outcome.expect("a position has a move or an outcome");
        Analysis { evaluation: outcome.into(), pv: Vec::new() }
    }

    /// Finds what is wrong with the move that was `played` at the end of `game`, if anything is.
    fn judge(&self, game: &Game, played: Move, before: &Analysis, after: Evaluation) -> Option<Annotation> {
        let mover = game.position().side_to_move();
        let compare_with = |better: Analysis| {
            let loss = better.evaluation.chances(mover).saturating_sub(after.chances(mover));
            mark_for_loss(loss).map(|mark| Annotation { mark, better })
        };
        let annotation = compare_with(before.clone())?;
        if before.pv.first() != Some(&played) {
            return Some(annotation);
        }

        // The search chose this very move, and saw the trouble only a ply later. The move is to blame only if
        // another one was better.
        let others: Vec<_> = game.position().legal_moves().iter().copied().filter(|&mv| mv != played).collect();
        if others.is_empty() {
            return None;
        }
        compare_with(self.search(game, others)?)
    }

    /// Searches `root_moves`, or every move if that is empty. Returns `None` if there is no legal move.
    fn search(&self, game: &Game, root_moves: Vec<Move>) -> Option<Analysis> {
        let mut searcher = self.idle().pop().expect("each thread of the pool has a searcher");
        searcher.settings_mut().tablebase.clone_from(&self.tablebase);
        searcher.clear();
        let limits = Limits { root_moves, ..self.limits.clone() };
        let report = searcher.search_with(game, &limits, &self.signals, |_| {});
        self.idle().push(searcher);

        let best = report?.lines.into_iter().next()?;
        let evaluation = Evaluation { score: best.score, side: game.position().side_to_move() };
        let pv = best.pv.into_iter().take(MAX_PV_PLIES).collect();
        Some(Analysis { evaluation, pv })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Searcher>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `job` for each number below `count`, and returns the results in order.
    fn in_parallel<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
        let indices: Vec<usize> = (0..count).collect();
        self.pool.map(&indices, |&index| job(index))
    }
}

/// The game after `ply` moves. Its history begins after the last irreversible move, since nothing earlier can repeat.
fn game_at(game: &Game, ply: usize) -> Game {
    let moves = game.moves();
    let positions = game.positions();
    let last_irreversible = (0..ply).rfind(|&earlier| positions[earlier].is_irreversible(moves[earlier]));
    let first = last_irreversible.map_or(0, |earlier| earlier + 1);
    Game::replay(positions[first].clone(), moves[first..ply].iter().copied())
}

/// Passes each proven loss on to the positions before and after it in the game, whose own searches may have missed it.
fn spread_proofs(analyses: &mut [Analysis], moves: &[Move]) {
    let is_estimate = |analysis: &Analysis| matches!(analysis.evaluation.score, Score::Centipawns(_));

    // A move into a position that is lost for the opponent wins.
    for ply in (1..analyses.len()).rev() {
        if is_estimate(&analyses[ply - 1])
            && let Score::LossIn(plies) = analyses[ply].evaluation.score
        {
            let mut pv = vec![moves[ply - 1]];
            pv.extend(&analyses[ply].pv);
            analyses[ply - 1].pv = pv;
            analyses[ply - 1].evaluation.score = Score::WinIn(plies + 1);
        }
    }

    // Every move from a lost position leaves the opponent a win.
    for ply in 1..analyses.len() {
        let was_searched = !analyses[ply].pv.is_empty();
        if was_searched
            && is_estimate(&analyses[ply])
            && let Score::LossIn(plies @ 2..) = analyses[ply - 1].evaluation.score
        {
            analyses[ply].evaluation.score = Score::WinIn(plies - 1);
        }
    }
}
