//! The running totals of a tournament. They keep no games, apart from the results that still wait for their pair.

use std::collections::HashMap;

use super::counts::{DRAW, LOSS, ResultCounts, WIN};
use super::entry::Entry;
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
#[derive(Default)]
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
    fn add(&mut self, opponent: usize, end: GameEnd, partner_half_points: Option<usize>) {
        *self.endings.entry(end).or_default() += 1;
        if end.half_points == LOSS && end.termination.is_forfeit() {
            self.forfeits += 1;
        }
        self.total.add(end.half_points, partner_half_points);
        self.against.entry(opponent).or_default().add(end.half_points, partner_half_points);
    }
}

/// A game's opening and the indices of its players. The other game of its pair has the players swapped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Seating {
    pairing: u64,
    white: usize,
    black: usize,
}

/// The totals of all players.
#[derive(Default)]
pub struct Standings {
    /// The players, in the order in which they first appeared.
    pub players: Vec<Standing>,
    /// White's results, whoever had that colour.
    pub white: ResultCounts,
    /// How many games each cause has ended.
    pub terminations: HashMap<Termination, u64>,
    index_by_name: HashMap<String, usize>,
    /// White's half points in the games that wait for the other game of their pair. No list is empty.
    unpaired: HashMap<Seating, Vec<usize>>,
}

impl Standings {
    /// Counts a game, unless it is unfinished.
    pub fn add(&mut self, entry: &Entry) {
        let half_points = match entry.result {
            None => return,
            Some(GameResult::Win(Color::Black)) => LOSS,
            Some(GameResult::Draw) => DRAW,
            Some(GameResult::Win(Color::White)) => WIN,
        };
        let termination = entry.termination;
        self.white.add(half_points, None);
        *self.terminations.entry(termination).or_default() += 1;

        let white = self.find_or_add_player(entry, Color::White);
        let black = self.find_or_add_player(entry, Color::Black);
        let seating = Seating { pairing: entry.pairing, white, black };
        // Whoever has Black now had White in the other game of the pair.
        let blacks_other_game = self.take_partner(seating);
        let whites_other_game = blacks_other_game.map(opposite);
        if blacks_other_game.is_none() {
            self.unpaired.entry(seating).or_default().push(half_points);
        }

        let whites_end = GameEnd { color: Color::White, half_points, termination };
        let blacks_end = GameEnd { color: Color::Black, half_points: opposite(half_points), termination };
        self.players[white].add(black, whites_end, whites_other_game);
        self.players[black].add(white, blacks_end, blacks_other_game);
    }

    /// The number of finished games.
    pub fn games(&self) -> u64 {
        self.white.played()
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
        let index = self.players.len();
        let place = entry.places[color].unwrap_or(u64::MAX);
        self.players.push(Standing { name: name.clone(), place, ..Standing::default() });
        self.index_by_name.insert(name.clone(), index);
        index
    }

    /// Removes a waiting game that forms a pair with this one, and returns White's half points in it.
    fn take_partner(&mut self, seating: Seating) -> Option<usize> {
        let swapped = Seating { white: seating.black, black: seating.white, ..seating };
        let waiting = self.unpaired.get_mut(&swapped)?;
        let half_points = waiting.pop();
        if waiting.is_empty() {
            self.unpaired.remove(&swapped);
        }
        half_points
    }
}

/// The opponent's half points in the same game.
fn opposite(half_points: usize) -> usize {
    WIN - half_points
}
