//! The games that earlier runs have played, whether a PGN file tells of them or a saved state.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Game, GameResult};

use super::setup;
use crate::arena::player::Player;
use crate::arena::progress::{Played, Progress};
use crate::terminal::warn;

/// More than any run plays, and little enough that no sum of such numbers overflows.
const MAX_NUMBER: u64 = 1 << 40;

/// A game as it was stored. Not every file tells all of this.
#[derive(Clone, Copy)]
pub struct StoredGame {
    pub players: Option<ByColor<usize>>,
    pub pair: Option<u64>,
    pub result: GameResult,
    pub termination: Termination,
    pub identity: Option<u64>,
}

/// A stored game's opening, which is the first `plies` plies of `game`.
pub struct StoredOpening {
    pub game: Game,
    /// Version 0.1.0 did not record this under `-pgnout min`.
    pub plies: Option<usize>,
}

#[derive(Default)]
pub struct History {
    pub seed: Option<u64>,
    /// The games by their index.
    pub games: BTreeMap<u64, StoredGame>,
    /// The [setup](setup) of each player for which one was recorded.
    pub setups: BTreeMap<usize, String>,
    /// The opening of each pair that has only one of its games, by the number of the pair.
    pub half_pairs: HashMap<u64, StoredOpening>,
}

impl History {
    /// Fails if an engine is not as it was when these games were played.
    pub fn check_setups(&self, players: &[Player]) -> Result<()> {
        for (place, player) in players.iter().enumerate() {
            if let Some(stored) = self.setups.get(&place) {
                setup::compare(stored, player)?;
            }
        }
        Ok(())
    }

    /// Adds a game, unless there is one with its index. `opening` is called only for the first game of a pair.
    pub fn add(&mut self, index: u64, game: StoredGame, opening: impl FnOnce() -> Option<StoredOpening>) {
        if self.games.contains_key(&index) {
            return;
        }
        self.games.insert(index, game);
        if let Some(pair) = game.pair
            && self.half_pairs.remove(&pair).is_none()
            && let Some(opening) = opening()
        {
            self.half_pairs.insert(pair, opening);
        }
    }

    /// Adds the games that only `other` has.
    pub fn merge(&mut self, mut other: Self) {
        self.seed = self.seed.or(other.seed);
        self.setups.extend(other.setups);
        for (index, game) in other.games {
            self.add(index, game, || other.half_pairs.remove(&game.pair?));
        }
    }

    /// Counts the games in `progress`, and returns them.
    pub fn restore(mut self, player_count: usize, progress: &mut Progress) -> Result<Vec<Played>> {
        if self.setups.is_empty() && !self.games.is_empty() {
            warn("the stored games record no checksums, so their engines are taken to be unchanged");
        }
        let mut restored = Vec::new();
        for (index, StoredGame { players, pair, result, termination, identity }) in self.games {
            let can_meet = |ByColor([white, black]): ByColor<usize>| white != black && white.max(black) < player_count;
            ensure!(index.max(pair.unwrap_or(0)) < MAX_NUMBER && players.is_none_or(can_meet), damaged(index));
            let fixture = progress.pairings.restore(index, players, pair).with_context(|| damaged(index))?;
            let played = Played { fixture, result, termination, identity };
            progress.add(played);
            restored.push(played);

            // The second game of a pair starts as its first did, whatever the book would give now.
            if let Some(StoredOpening { game, plies }) = self.half_pairs.remove(&fixture.pair) {
                let plies = plies.unwrap_or_else(|| progress.openings.get(fixture.opening).moves().len());
                let opening = Game::replay(game.start().clone(), game.moves().iter().copied().take(plies));
                if opening.outcome().is_none() {
                    progress.openings.pin(fixture.opening, opening);
                }
            }
        }
        Ok(restored)
    }
}

pub fn damaged(index: u64) -> String {
    format!("game {} is damaged", index.saturating_add(1))
}
