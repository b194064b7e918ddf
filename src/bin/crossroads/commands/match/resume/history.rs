//! The games that earlier runs have played, whether a PGN file tells of them or a saved state.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Game, GameResult};

use super::setup;
use crate::arena::player::Player;
use crate::arena::progress::{Played, Progress};
use crate::arena::tournament::Tournament;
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

/// A game whose pair lacks the other one.
pub struct HalfPair {
    pub index: u64,
    pub game: Game,
    /// How many of its plies came from the book, if its comments tell.
    pub book_plies: Option<usize>,
}

#[derive(Default)]
pub struct History {
    pub seed: Option<u64>,
    /// The games by their index.
    pub games: BTreeMap<u64, StoredGame>,
    /// The [setup](setup) of each player for which one was recorded.
    pub setups: BTreeMap<usize, String>,
    /// By the number of the pair.
    pub half_pairs: HashMap<u64, HalfPair>,
}

impl History {
    /// Fails if an engine is not as it was when these games were played.
    pub fn check_setups(&self, players: &[Player]) -> Result<()> {
        for (place, player) in players.iter().enumerate() {
            self.setups.get(&place).map_or(Ok(()), |stored| setup::compare(stored, player))?;
        }
        Ok(())
    }

    /// Adds the games that only `other` has.
    pub fn merge(&mut self, other: Self) {
        self.seed = self.seed.or(other.seed);
        self.setups.extend(other.setups);
        for (index, game) in other.games {
            self.games.entry(index).or_insert(game);
        }
    }

    /// Counts the games in `progress`, and returns them.
    pub fn restore(self, tournament: &Tournament, progress: &mut Progress) -> Result<Vec<Played>> {
        if self.setups.is_empty() && !self.games.is_empty() {
            warn("the stored games record no checksums, so their engines are taken to be unchanged");
        }
        let half_pairs: HashMap<_, _> = self.half_pairs.values().map(|half| (half.index, half)).collect();
        let mut restored = Vec::new();
        for (index, StoredGame { players, pair, result, termination, identity }) in self.games {
            let damaged = || format!("game {} is damaged", index.saturating_add(1));
            let can_meet =
                |ByColor([white, black]): ByColor<usize>| white != black && white.max(black) < tournament.players.len();
            ensure!(index.max(pair.unwrap_or(0)) < MAX_NUMBER && players.is_none_or(can_meet), damaged());
            let fixture = progress.pairings.restore(index, players, pair).with_context(damaged)?;
            let played = Played { fixture, result, termination, identity };
            progress.add(tournament, played);
            restored.push(played);

            // The second game of a pair starts as its first did, whatever the book would give now.
            if let Some(HalfPair { game, book_plies, .. }) = half_pairs.get(&index) {
                let plies = book_plies.unwrap_or_else(|| progress.openings.get(fixture.opening).moves().len());
                let opening = Game::replay(game.start().clone(), game.moves().iter().copied().take(plies));
                if opening.outcome().is_none() {
                    progress.openings.pin(fixture.opening, opening);
                }
            }
        }
        Ok(restored)
    }
}
