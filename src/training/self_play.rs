//! Games of the engine against itself, from random openings.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::endings::Endings;
use super::sample::Sample;
use crate::eval::Value;
use crate::eval::wdl::from_centipawns;
use crate::platform::cpu::Portable;
use crate::rules::{Game, Move, Position, PositionWithAttacks, Score};
use crate::search::{AllocationError, Limits, Searcher, Settings};

/// The number of random plies that are played from the start position.
const OPENING_PLIES: RangeInclusive<usize> = 6..=11;
/// The number of random plies that turn a stored ending into a new one.
const ENDING_PLIES: RangeInclusive<usize> = 2..=5;
/// The openings of matches are up to eight plies long, so no position that early is kept for training.
const FIRST_KEPT_PLY: usize = 9;
/// A game is dropped if one side leads by more than this value after the random plies.
const LOPSIDED: Value = 500;
/// The side that leads by this value fails to win fewer than one game in a hundred.
const DECIDED: Value = 900;
/// When playing for endings, the share of the games that start from a stored ending.
const ENDING_SHARE: f32 = 0.85;
/// The share of the games that are stopped once they are decided. The rest teach how a lead becomes a win.
const ADJUDICATED_SHARE: f32 = 0.8;
/// The most leaves that are labelled for one game, so that a long draw does not crowd out the rest.
const MAX_LEAVES_PER_GAME: usize = 400;
/// The score that stands for a proven result.
const PROVEN: Value = 3000;

/// A game whose random plies have been played.
struct Start {
    game: Game,
    /// No sample is taken before this ply.
    first_kept_ply: usize,
}

/// Plays the engine against itself on one thread, to make training data.
///
/// ```
/// use crossroads::search::Settings;
/// use crossroads::training::SelfPlay;
///
/// let mut player = SelfPlay::new(Settings::default(), 20, false, 1)?;
/// assert!(player.play().iter().all(|sample| sample.is_well_formed()));
/// # Ok::<(), crossroads::AllocationError>(())
/// ```
pub struct SelfPlay {
    searcher: Searcher,
    nodes: u64,
    endings: Option<Endings>,
    records_leaves: bool,
    rng: fastrand::Rng,
}

impl SelfPlay {
    /// A player whose searches start no new iteration after `nodes`. With zero it looks just one ply ahead, and then
    /// only at captures, which is several times as fast as any other search.
    ///
    /// With `endings`, it starts most games from balanced endings of earlier ones.
    pub fn new(settings: Settings, nodes: u64, endings: bool, seed: u64) -> Result<Self, AllocationError> {
        // Searches this short need only a small transposition table, which fits in the processor's cache.
        let mut searcher = Searcher::with_hash(1)?;
        *searcher.settings_mut() = settings;
        let endings = endings.then(Endings::default);
        Ok(Self { searcher, nodes, endings, records_leaves: false, rng: fastrand::Rng::with_seed(seed) })
    }

    /// Chooses whether each game's positions are followed by a sample of its *leaves*, the positions that its searches
    /// evaluated. Each leaf is labelled by a search of half as many nodes. Searches of zero nodes give no leaves.
    pub fn set_records_leaves(&mut self, records_leaves: bool) {
        self.records_leaves = records_leaves;
    }

    /// Plays one game, and returns its quiet positions, followed by its leaves if those are recorded. There are none
    /// if the random start was too lopsided.
    pub fn play(&mut self) -> Vec<Sample> {
        let Start { mut game, first_kept_ply } = self.random_start();
        if let Some(endings) = &mut self.endings {
            endings.begin_game(game.position());
        }
        let adjudicates = self.rng.f32() < ADJUDICATED_SHARE;
        let random_plies = game.moves().len();
        let mut samples = Vec::new();
        let mut leaves = BTreeMap::new();

        let winner = loop {
            if let Some(outcome) = game.outcome() {
                break outcome.winner;
            }
            let Some((best_move, score)) = self.search(&game, self.nodes) else { break None };
            let position = game.position();
            let ply = game.moves().len();
            if ply == random_plies && score.abs() > LOPSIDED {
                return Vec::new();
            }
            if ply >= first_kept_ply && self.records_leaves {
                leaves.extend(self.searcher.leaves().iter().map(|leaf| (leaf.key(), leaf.clone())));
            }
            if ply >= first_kept_ply && is_worth_keeping(position, best_move) {
                samples.push(Sample::new(position, score as i16).with_best_move(best_move));
                if let Some(endings) = &mut self.endings {
                    endings.offer(position, score, &mut self.rng);
                }
                if adjudicates && score.abs() >= DECIDED {
                    break Some(if score > 0 { position.side_to_move() } else { !position.side_to_move() });
                }
            }
            game.play_unchecked(best_move);
        };

        if let Some(winner) = winner {
            for sample in &mut samples {
                sample.set_winner(winner);
            }
        }
        // The map is sorted by hash key, so its first leaves are a random choice from the whole game.
        samples.extend(leaves.into_values().take(MAX_LEAVES_PER_GAME).filter_map(|leaf| self.label_leaf(leaf)));
        samples
    }

    /// Searches `leaf` with half the nodes, and returns its sample if it is quiet.
    fn label_leaf(&mut self, leaf: Position) -> Option<Sample> {
        let game = Game::new(leaf);
        let (best_move, score) = self.search(&game, self.nodes.div_ceil(2))?;
        let leaf = game.position();
        is_worth_keeping(leaf, best_move).then(|| Sample::leaf(leaf, score as i16).with_best_move(best_move))
    }

    /// The best move and the training value of the game's last position, by a search of this many `nodes`.
    fn search(&mut self, game: &Game, nodes: u64) -> Option<(Move, Value)> {
        if nodes == 0 {
            let (best_move, value) = self.searcher.search_one_ply(game)?;
            return Some((best_move, value.clamp(-PROVEN, PROVEN)));
        }
        let report = self.searcher.search(game, &Limits::soft_nodes(nodes))?;
        Some((report.best_move(), training_value(report.score())))
    }

    /// Plays a few random moves from the start position, or from a stored ending.
    fn random_start(&mut self) -> Start {
        if let Some(endings) = &self.endings
            && let Some(ending) = endings.pick(&mut self.rng)
            && self.rng.f32() < ENDING_SHARE
        {
            return Start { game: self.random_game(ending, ENDING_PLIES), first_kept_ply: 0 };
        }
        Start { game: self.random_game(Position::default(), OPENING_PLIES), first_kept_ply: FIRST_KEPT_PLY }
    }

    fn random_game(&mut self, start: Position, plies: RangeInclusive<usize>) -> Game {
        let mut game = Game::new(start);
        for _ in 0..self.rng.usize(plies) {
            if let Some(&mv) = self.rng.choice(game.position().legal_moves().iter()) {
                game.play_unchecked(mv);
            }
        }
        game
    }
}

/// A search's score as a label, in the evaluation's units.
fn training_value(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => from_centipawns(centipawns).clamp(-PROVEN, PROVEN),
        Score::WinIn(_) => PROVEN,
        Score::LossIn(_) => -PROVEN,
    }
}

/// Whether the search would trust a static evaluation here.
fn is_worth_keeping(position: &Position, best_move: Move) -> bool {
    let position = PositionWithAttacks::new(Portable, position.clone());
    let king_is_about_to_win = position.faces_race() || position.winning_step().is_some();
    !king_is_about_to_win && !position.in_check() && position.is_quiet(best_move)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn first_game(records_leaves: bool) -> Vec<Sample> {
        let mut player = SelfPlay::new(Settings::default(), 200, false, 1).unwrap();
        player.set_records_leaves(records_leaves);
        std::iter::repeat_with(|| player.play()).find(|samples| !samples.is_empty()).unwrap()
    }

    #[test]
    fn leaves_follow_their_game_and_are_distinct_quiet_positions() {
        let game = first_game(false);
        let with_leaves = first_game(true);
        let leaves = with_leaves.strip_prefix(game.as_slice()).expect("the game is the same");
        assert!(!game.iter().any(Sample::is_leaf));
        assert!(leaves.len() >= 5, "only {} leaves", leaves.len());

        let mut keys = HashSet::new();
        for leaf in leaves {
            let position = leaf.position().unwrap();
            let best_move = leaf.best_move().unwrap();
            assert!(leaf.is_leaf() && keys.insert(position.key()), "{position}");
            assert!(position.is_legal(best_move) && position.is_quiet(best_move) && !position.in_check(), "{position}");
        }
    }
}
