//! How far a tournament has come.

use crossroads::results::{Added, Entry, Standings, Termination};
use crossroads::rules::{ByColor, GameResult};

use super::openings::Openings;
use super::pairings::{Fixture, Pairings};
use super::player::Player;

/// A few copies in a row may be chance, however small the book.
const MIN_COPIES_IN_A_ROW: u64 = 16;

/// All that is kept of a game.
#[derive(Clone, Copy)]
pub struct Played {
    pub fixture: Fixture,
    pub result: GameResult,
    pub termination: Termination,
    /// A hash that only copies of the game share, if its moves are known.
    pub identity: Option<u64>,
}

pub struct Progress {
    pub pairings: Pairings,
    pub openings: Openings,
    /// The standings without the games that repeat earlier ones. All estimates and tests go by these.
    pub standings: Standings,
    /// The standings with those games, for running scores. Their players are in the order of the command line.
    pub scores: Standings,
    copies_in_a_row: u64,
}

impl Progress {
    pub fn new(players: &[Player], pairings: Pairings, openings: Openings) -> Self {
        let scores = Standings::counting_copies(players.iter().map(|player| player.name.clone()));
        Self { pairings, openings, standings: Standings::default(), scores, copies_in_a_row: 0 }
    }

    /// Counts a game, whether this run has played it or an earlier one.
    pub fn add(&mut self, game: Played) {
        let Played { fixture, result, termination, identity } = game;
        let entry = Entry {
            names: ByColor(fixture.players.0.map(|player| self.scores.players[player].name.clone())),
            places: ByColor(fixture.players.0.map(|player| Some(player as u64 + 1))),
            result: Some(result),
            termination,
            pairing: fixture.pair,
            identity,
            origin: None,
            sprt: None,
        };
        self.scores.add(&entry);
        match self.standings.add(&entry) {
            Added::Copy => self.copies_in_a_row += 1,
            _ => self.copies_in_a_row = 0,
        }
        if let Pairings::Knockout(knockout) = &mut self.pairings {
            knockout.finish(fixture, result);
        }
    }

    /// Whether every opening has come round again, and has given nothing but copies of earlier games.
    pub fn only_repeats(&self) -> bool {
        let Pairings::Fixed(fixed) = &self.pairings else { return false };
        let Some(openings) = self.openings.count() else { return false };
        self.copies_in_a_row >= fixed.games_to_exhaust(openings).max(MIN_COPIES_IN_A_ROW)
    }
}
