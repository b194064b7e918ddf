//! Games of the engine against itself, from random openings.

use std::ops::RangeInclusive;

use super::endings::Endings;
use super::sample::Sample;
use crate::eval::Value;
use crate::eval::wdl::from_centipawns;
use crate::platform::cpu::Portable;
use crate::rules::{Game, Move, Position, PositionWithAttacks, Score};
use crate::search::{AllocationError, Limits, Searcher, Settings};

const OPENING_PLIES: RangeInclusive<usize> = 6..=11;
/// The random plies that make a new ending of an old one.
const ENDING_PLIES: RangeInclusive<usize> = 2..=5;
/// Match openings are up to eight plies long, so nothing that early is kept.
const FIRST_KEPT_PLY: usize = 9;
/// A start that one side has already won by a larger value than this is dropped.
const LOPSIDED: Value = 500;
/// From this value fewer than one game in a hundred turns.
const DECIDED: Value = 900;
/// With endings, the share of the starts that are drawn from them, and of the games that stop once decided.
const ENDING_SHARE: f32 = 0.85;
const STOPPED_SHARE: f32 = 0.8;
/// The score that stands for a proven result.
const PROVEN: Value = 3000;

/// One thread's player.
pub struct SelfPlay {
    searcher: Searcher,
    limits: Limits,
    endings: Option<Endings>,
    rng: fastrand::Rng,
}

impl SelfPlay {
    /// A player that starts no new iteration after `nodes`. With `endings`, it spends its time on open ones.
    pub fn new(settings: Settings, nodes: u64, endings: bool, seed: u64) -> Result<Self, AllocationError> {
        // Searches this short fit in the processor's cache.
        let mut searcher = Searcher::with_hash(1)?;
        *searcher.settings_mut() = settings;
        let (limits, endings) = (Limits::soft_nodes(nodes), endings.then(Endings::default));
        Ok(Self { searcher, limits, endings, rng: fastrand::Rng::with_seed(seed) })
    }

    /// Plays one game, and returns its quiet positions. A dropped start gives none.
    pub fn play(&mut self) -> Vec<Sample> {
        let ending = self.endings.as_ref().and_then(|endings| endings.draw(&mut self.rng));
        let (start, plies, first_kept) = match ending.filter(|_| self.rng.f32() < ENDING_SHARE) {
            Some(ending) => (ending, ENDING_PLIES, 0),
            None => (Position::default(), OPENING_PLIES, FIRST_KEPT_PLY),
        };
        let mut game = Game::new(start);
        for _ in 0..self.rng.usize(plies) {
            if let Some(&mv) = self.rng.choice(game.position().legal_moves().iter()) {
                game.play_unchecked(mv);
            }
        }
        self.endings.iter_mut().for_each(|endings| endings.begin_game(game.position()));
        let stops_early = self.endings.is_some() && self.rng.f32() < STOPPED_SHARE;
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
            if ply >= first_kept && is_quiet(position, best_move) {
                samples.push(Sample::new(position, score as i16));
                self.endings.iter_mut().for_each(|endings| endings.offer(position, score, &mut self.rng));
                if stops_early && score.abs() >= DECIDED {
                    break Some(if score > 0 { position.side_to_move() } else { !position.side_to_move() });
                }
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
    let state = PositionWithAttacks::new(Portable, position.clone());
    let racing = state.faces_race() || state.winning_step().is_some();
    !racing && !state.in_check() && position.piece_on(best_move.to()).is_none() && !best_move.is_promotion()
}
