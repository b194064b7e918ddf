//! Games of the engine against itself, from random openings.

use std::ops::RangeInclusive;

use super::sample::Sample;
use crate::eval::Value;
use crate::eval::wdl::from_centipawns;
use crate::platform::cpu::Portable;
use crate::rules::{Game, Move, Position, Score, State};
use crate::search::{AllocationError, Limits, Searcher, Settings};

const RANDOM_PLIES: RangeInclusive<usize> = 6..=11;
/// Match openings are up to eight plies long, so nothing that early is kept.
const FIRST_KEPT_PLY: usize = 9;
/// An opening that one side has already won by a larger value than this is dropped.
const LOPSIDED: Value = 600;
/// The score that stands for a proven result.
const PROVEN: Value = 3000;

/// One thread's player.
pub struct SelfPlay {
    searcher: Searcher,
    limits: Limits,
    rng: fastrand::Rng,
}

impl SelfPlay {
    /// A player that starts no new iteration after `nodes`.
    pub fn new(settings: Settings, nodes: u64, seed: u64) -> Result<Self, AllocationError> {
        // Searches this short fit in the processor's cache.
        let mut searcher = Searcher::with_hash(1)?;
        searcher.settings = settings;
        Ok(Self { searcher, limits: Limits::soft_nodes(nodes), rng: fastrand::Rng::with_seed(seed) })
    }

    /// Plays one game to its end, and returns its quiet positions. A dropped opening gives none.
    pub fn play(&mut self) -> Vec<Sample> {
        let mut game = Game::default();
        for _ in 0..self.rng.usize(RANDOM_PLIES) {
            if let Some(&mv) = self.rng.choice(game.position().legal_moves().iter()) {
                game.play_unchecked(mv);
            }
        }
        let opening = game.moves().len();
        let mut samples = Vec::new();

        let winner = loop {
            if let Some(outcome) = game.outcome() {
                break outcome.winner;
            }
            let Some(report) = self.searcher.search(&game, &self.limits) else { break None };
            let best_move = report.best_move();
            let (position, ply) = (game.position(), game.moves().len());
            let score = match report.score() {
                Score::Centipawns(centipawns) => from_centipawns(centipawns).clamp(-PROVEN, PROVEN),
                Score::WinIn(_) => PROVEN,
                Score::LossIn(_) => -PROVEN,
            };
            if ply == opening && score.abs() > LOPSIDED {
                return samples;
            }
            if ply >= FIRST_KEPT_PLY && is_quiet(position, best_move) {
                samples.push(Sample::new(position, score as i16));
            }
            game.play_unchecked(best_move);
        };
        if let Some(winner) = winner {
            samples.iter_mut().for_each(|sample| sample.set_winner(winner));
        }
        samples
    }
}

/// Whether the search would trust a static evaluation here.
fn is_quiet(position: &Position, best_move: Move) -> bool {
    let state = State::new(Portable, position.clone());
    let racing = state.faces_race() || state.winning_step().is_some();
    !racing && !state.in_check() && position.piece_on(best_move.to()).is_none() && !best_move.is_promotion()
}
