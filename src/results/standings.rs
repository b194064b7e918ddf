//! Running totals, in memory that does not grow with the number of games.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use super::sample::Sample;
use super::{Entry, Sprt, Termination};
use crate::rules::{Color, GameResult};

/// One player's results, each counted at the index of its half points.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResultCounts {
    pub games: [u64; 3],
    pub pairs: [u64; 5],
    /// The games of those pairs.
    pub paired_games: [u64; 3],
}

impl ResultCounts {
    pub fn played(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// Pairs cancel the luck of the opening, so they are used unless most games have no partner.
    pub fn is_paired(&self) -> bool {
        4 * Sample(&self.pairs).size() >= self.played()
    }

    pub fn sample(&self) -> Sample<'_> {
        Sample(if self.is_paired() { &self.pairs } else { &self.games })
    }
}

#[derive(Default)]
pub struct Standing {
    pub name: String,
    place: u64,
    pub total: ResultCounts,
    pub against: HashMap<usize, ResultCounts>,
    pub forfeits: u64,
    /// The games by the player's colour, its half points and how they ended.
    pub endings: HashMap<(Color, usize, Termination), u64>,
}

#[derive(Default)]
pub struct Standings {
    pub players: Vec<Standing>,
    indices: HashMap<String, usize>,
    /// White's results.
    pub white: ResultCounts,
    pub terminations: HashMap<Termination, u64>,
    /// White's half points in the games that await a partner, by pairing, White and Red.
    unpaired: HashMap<(u64, usize, usize), Vec<usize>>,
}

impl Standings {
    /// Counts a game, unless it is unfinished.
    pub fn add(&mut self, entry: &Entry) {
        let points = match entry.result {
            None => return,
            Some(GameResult::Win(Color::Black)) => 0,
            Some(GameResult::Draw) => 1,
            Some(GameResult::Win(Color::White)) => 2,
        };
        let [white, black] = Color::ALL.map(|color| self.index(&entry.names[color], entry.places[color]));
        self.white.games[points] += 1;
        *self.terminations.entry(entry.termination).or_default() += 1;

        let mut pair = None;
        if let Slot::Occupied(mut waiting) = self.unpaired.entry((entry.pairing, black, white)) {
            pair = waiting.get_mut().pop().map(|theirs| points + 2 - theirs);
            if waiting.get().is_empty() {
                waiting.remove();
            }
        } else {
            self.unpaired.entry((entry.pairing, white, black)).or_default().push(points);
        }
        for (color, us, them, points, pair) in
            [(Color::White, white, black, points, pair), (Color::Black, black, white, 2 - points, pair.map(|p| 4 - p))]
        {
            let Standing { total, against, forfeits, endings, .. } = &mut self.players[us];
            *endings.entry((color, points, entry.termination)).or_default() += 1;
            *forfeits += u64::from(points == 0 && entry.termination.is_forfeit());
            for counts in [total, against.entry(them).or_default()] {
                counts.games[points] += 1;
                if let Some(pair) = pair {
                    counts.pairs[pair] += 1;
                    [points, pair - points].iter().for_each(|&points| counts.paired_games[points] += 1);
                }
            }
        }
    }

    pub fn games(&self) -> u64 {
        self.white.played()
    }

    pub fn decides(&self, sprt: Sprt) -> bool {
        self.duel().is_some_and(|[first, _]| sprt.decision(sprt.llr(&first.total)).is_some())
    }

    /// The players if there are just two, in the order of the command line, or else as they first appeared.
    pub fn duel(&self) -> Option<[&Standing; 2]> {
        let [first, second] = &self.players[..] else { return None };
        let only_met_each_other =
            first.against.len() == 1 && second.against.len() == 1 && first.against.contains_key(&1);
        only_met_each_other.then_some(if second.place < first.place { [second, first] } else { [first, second] })
    }

    fn index(&mut self, name: &str, place: Option<u64>) -> usize {
        *self.indices.entry(name.into()).or_insert_with(|| {
            self.players.push(Standing { name: name.into(), place: place.unwrap_or(u64::MAX), ..Standing::default() });
            self.players.len() - 1
        })
    }
}
