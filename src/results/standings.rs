//! The running totals of a tournament. Of a game they keep only a hash, and its result until its pair is whole.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::copies::{Originals, Pairing};
use super::counts::{DRAW, LOSS, ResultCounts, WIN};
use super::entry::Entry;
use super::ranking::rank;
use super::sprt::Sprt;
use super::termination::Termination;
use crate::rules::{Color, GameResult};

/// How a game ended for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameEnd {
    /// The player's colour.
    pub color: Color,
    /// 0 for a loss, 1 for a draw and 2 for a win.
    pub half_points: usize,
    /// What ended the game.
    pub termination: Termination,
}

/// One player's totals.
#[derive(Clone, Default)]
pub struct Standing {
    /// The player's name.
    pub name: String,
    /// Where the player stood on the command line, or `u64::MAX` if the games do not say.
    place: u64,
    /// The results against all opponents.
    pub total: ResultCounts,
    /// The results against each opponent, by its index in [`Standings::players`].
    pub against: HashMap<usize, ResultCounts>,
    /// The games that the player lost by misbehaving.
    pub forfeits: u64,
    /// How many games ended in each way.
    pub endings: HashMap<GameEnd, u64>,
}

impl Standing {
    fn add(&mut self, opponent: usize, end: GameEnd) {
        *self.endings.entry(end).or_default() += 1;
        if end.half_points == LOSS && end.termination.is_forfeit() {
            self.forfeits += 1;
        }
        self.update(opponent, |counts| counts.games[end.half_points] += 1);
    }

    /// Makes the same change to the results against one opponent and to the total.
    fn update(&mut self, opponent: usize, change: impl Fn(&mut ResultCounts)) {
        change(&mut self.total);
        change(self.against.entry(opponent).or_default());
    }
}

/// What [`Standings::add`] made of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    /// The game is counted.
    New,
    /// The game repeats an earlier one move for move, and is left out.
    Copy,
    /// The game has no result, and is left out.
    Unfinished,
}

/// One of the two games of a pair.
#[derive(Clone, Copy)]
struct Half {
    /// How many finished games came before it.
    index: usize,
    identity: Option<u64>,
    whites_half_points: usize,
}

/// A game's opening and the indices of its players. The other game of its pair has the players swapped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Seating {
    pairing: u64,
    white: usize,
    black: usize,
}

/// The totals of all players.
///
/// A game that repeats an earlier one move for move is no new evidence, so it is left out of every total. A pair counts
/// only if neither of its games is counted in an earlier pair.
#[derive(Clone, Default)]
pub struct Standings {
    /// The players, in the order in which they first appeared.
    pub players: Vec<Standing>,
    /// White's results, whoever had that colour.
    pub white: ResultCounts,
    /// How many games each cause has ended.
    pub terminations: HashMap<Termination, u64>,
    /// How many games were left out as copies.
    pub copies: u64,
    counts_copies: bool,
    originals: Originals,
    index_by_name: HashMap<String, usize>,
    /// The games that wait for the other game of their pair. No list is empty.
    unpaired: HashMap<Seating, Vec<Half>>,
}

impl Standings {
    /// Standings that count a copy like any other game. They suit a running score, but no interval and no test.
    /// The players, whose names must differ, are there from the start and in this order.
    pub fn counting_copies(names: impl IntoIterator<Item = String>) -> Self {
        let mut standings = Self { counts_copies: true, ..Self::default() };
        for (place, name) in (1..).zip(names) {
            standings.add_player(name, place);
        }
        standings
    }

    /// Counts a game, unless it is unfinished or a copy.
    pub fn add(&mut self, entry: &Entry) -> Added {
        let half_points = match entry.result {
            None => return Added::Unfinished,
            Some(GameResult::Win(Color::Black)) => LOSS,
            Some(GameResult::Draw) => DRAW,
            Some(GameResult::Win(Color::White)) => WIN,
        };
        let white = self.find_or_add_player(entry, Color::White);
        let black = self.find_or_add_player(entry, Color::Black);
        let seating = Seating { pairing: entry.pairing, white, black };
        let identity = entry.identity.filter(|_| !self.counts_copies);
        let game = Half { index: self.finished() as usize, identity, whites_half_points: half_points };
        let is_new = self.originals.insert(identity);
        if is_new {
            self.count_game(seating, half_points, entry.termination);
        } else {
            self.copies += 1;
        }

        // A copy also looks for its partner, because it stands in for an original that has not found one.
        match self.take_partner(seating) {
            Some(partner) => self.count_pair(seating, game, partner),
            None => self.unpaired.entry(seating).or_default().push(game),
        }
        if is_new { Added::New } else { Added::Copy }
    }

    /// The earlier game that `entry` would form a pair with if it were added now, as its index among the finished games.
    pub fn partner_of(&self, entry: &Entry) -> Option<usize> {
        let player = |color| self.index_by_name.get(&entry.names[color]).copied();
        let swapped = Seating { pairing: entry.pairing, white: player(Color::Black)?, black: player(Color::White)? };
        Some(self.unpaired.get(&swapped)?.last()?.index)
    }

    /// The player with this name.
    pub fn player(&self, name: &str) -> Option<&Standing> {
        Some(&self.players[*self.index_by_name.get(name)?])
    }

    /// The number of games that are counted.
    pub fn games(&self) -> u64 {
        self.white.played()
    }

    /// The number of finished games, copies included.
    pub fn finished(&self) -> u64 {
        self.games() + self.copies
    }

    /// The indices of the players, with the best score first. Players with the same score are in order of name.
    pub fn ranking(&self) -> Vec<usize> {
        rank(self.players.len(), |index| self.players[index].total.score(), |index| &self.players[index].name)
    }

    /// The name of each cause that has ended a game, with its count. The most frequent comes first.
    pub fn endings(&self) -> Vec<(String, u64)> {
        let mut endings: Vec<_> = self.terminations.iter().map(|(cause, &count)| (cause.to_string(), count)).collect();
        endings.sort_by_key(|(name, count)| (Reverse(*count), name.clone()));
        endings
    }

    /// Whether this is a match of two, in which `sprt` has accepted a hypothesis.
    pub fn decides(&self, sprt: Sprt) -> bool {
        let Some([first, _]) = self.duel() else { return false };
        let llr = sprt.llr(&first.total);
        sprt.decision(llr).is_some()
    }

    /// The players if there are just two, in the order of the command line, or else as they first appeared.
    pub fn duel(&self) -> Option<[&Standing; 2]> {
        let [first, second] = &self.players[..] else { return None };
        let only_met_each_other =
            first.against.len() == 1 && second.against.len() == 1 && first.against.contains_key(&1);
        if !only_met_each_other {
            return None;
        }
        Some(if second.place < first.place { [second, first] } else { [first, second] })
    }

    /// The index of the player who has `color` in this game.
    fn find_or_add_player(&mut self, entry: &Entry, color: Color) -> usize {
        let name = &entry.names[color];
        if let Some(&index) = self.index_by_name.get(name) {
            return index;
        }
        self.add_player(name.clone(), entry.places[color].unwrap_or(u64::MAX))
    }

    fn add_player(&mut self, name: String, place: u64) -> usize {
        let index = self.players.len();
        self.index_by_name.insert(name.clone(), index);
        self.players.push(Standing { name, place, ..Standing::default() });
        index
    }

    fn count_game(&mut self, Seating { white, black, .. }: Seating, half_points: usize, termination: Termination) {
        self.white.games[half_points] += 1;
        *self.terminations.entry(termination).or_default() += 1;
        let whites_end = GameEnd { color: Color::White, half_points, termination };
        let blacks_end = GameEnd { color: Color::Black, half_points: opposite(half_points), termination };
        self.players[white].add(black, whites_end);
        self.players[black].add(white, blacks_end);
    }

    /// Counts a game with this seating and its partner as a pair, unless either is counted in a pair already.
    fn count_pair(&mut self, Seating { white, black, .. }: Seating, game: Half, partner: Half) {
        let identities = [game.identity, partner.identity];
        let is_new = identities.iter().all(|&identity| self.originals.pairing(identity) != Pairing::Paired);
        for identity in identities {
            let (pairing, change) = match self.originals.pairing(identity) {
                Pairing::Single if is_new => (Pairing::Paired, 0),
                Pairing::Widowed if is_new => (Pairing::Paired, -1),
                Pairing::Single => (Pairing::Widowed, 1),
                Pairing::Widowed | Pairing::Paired => continue,
            };
            self.originals.set_pairing(identity, pairing);
            let recount =
                |counts: &mut ResultCounts| counts.widowed_games = counts.widowed_games.strict_add_signed(change);
            self.players[white].update(black, recount);
            self.players[black].update(white, recount);
        }
        if is_new {
            // Whoever has White now had Black in the other game.
            let whites_results = [game.whites_half_points, opposite(partner.whites_half_points)];
            self.players[white].update(black, |counts| counts.add_pair(whites_results));
            self.players[black].update(white, |counts| counts.add_pair(whites_results.map(opposite)));
        }
    }

    /// Removes a waiting game that forms a pair with this one.
    fn take_partner(&mut self, seating: Seating) -> Option<Half> {
        let swapped = Seating { white: seating.black, black: seating.white, ..seating };
        let waiting = self.unpaired.get_mut(&swapped)?;
        let partner = waiting.pop();
        if waiting.is_empty() {
            self.unpaired.remove(&swapped);
        }
        partner
    }
}

/// The opponent's half points in the same game.
fn opposite(half_points: usize) -> usize {
    WIN - half_points
}
