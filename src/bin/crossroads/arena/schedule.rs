//! Who plays whom. Each game follows from its index alone, so a run can be split or resumed anywhere.

use crossroads::rules::ByColor;

use super::like::Like;

/// Revision 1 of `-like` has our own way with books, draws, names and options. A run that it began goes on by it.
pub const REVISION: u32 = 2;

/// When the next opening is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// After two players have had it this many times.
    Repeats(u32),
    Encounter,
    Round,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    /// The encounters of one round, as indices of players.
    pub encounters: Vec<[usize; 2]>,
    pub rounds: u32,
    /// The games of one encounter.
    pub games: u32,
    pub rotation: Rotation,
    /// Two players change colours after each game.
    pub swap: bool,
    /// The second player has White first.
    pub reverse: bool,
    /// Whose way it is to change colours and openings.
    pub like: Like,
    /// For each encounter, the part of the round in which it falls, where each part has a number of its own.
    pub parts: Vec<u32>,
    /// In a knockout, the number of seeds. Its games follow from the results, and the encounters only count them.
    pub knockout: Option<usize>,
    /// The places of its first round, once they are drawn.
    pub field: Vec<Option<usize>>,
    pub revision: u32,
}

/// One game of the schedule. All numbers count from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub index: u64,
    pub round: u64,
    /// Shared by two consecutive games between the same players.
    pub pair: u64,
    pub opening: u64,
    pub players: ByColor<usize>,
}

pub fn round_robin(players: usize) -> Vec<[usize; 2]> {
    (0..players).flat_map(|first| (first + 1..players).map(move |second| [first, second])).collect()
}

/// Each of the first `seeds` players against each of the rest.
pub fn gauntlet(players: usize, seeds: usize) -> Vec<[usize; 2]> {
    round_robin(players).into_iter().filter(|&[first, second]| first < seeds && second >= seeds).collect()
}

/// A round robin by the circle method, with the part of each encounter: in one part, no player has two.
pub fn circle(players: usize) -> Vec<([usize; 2], u32)> {
    let seats = players + players % 2;
    let mut ring: Vec<_> = (0..seats).collect();
    let mut encounters = Vec::new();
    for part in 0..seats as u32 - 1 {
        let pairs = (0..seats / 2).map(|seat| [ring[seat], ring[seats - 1 - seat]]);
        encounters.extend(pairs.filter(|pair| !pair.contains(&players)).map(|pair| (pair, part)));
        ring[1..].rotate_right(1);
    }
    encounters
}

/// Each player in turn against all before it.
pub fn pyramid(players: usize) -> Vec<([usize; 2], u32)> {
    (1..players).flat_map(|late| (0..late).map(move |early| ([late, early], late as u32 - 1))).collect()
}

impl Schedule {
    /// Whose way it is with books, draws, names and options.
    pub fn closely_like(&self) -> Like {
        if self.revision < REVISION { Like::Crossroads } else { self.like }
    }

    pub fn game_count(&self) -> u64 {
        (u64::from(self.rounds) * u64::from(self.games)).saturating_mul(self.encounters.len() as u64)
    }

    pub fn fixture(&self, index: u64) -> Fixture {
        let (games, per_round) = (u64::from(self.games), self.encounters.len() as u64);
        let (round, encounter) = (index / games / per_round, index / games % per_round);
        let earlier_meetings = round * games + index % games;
        let mut players = self.encounters[encounter as usize];
        let is_cutechess = self.like == Like::Cutechess && per_round > 1;
        // Cute Chess reverses a pair each time that it comes to it, and fastchess swaps by the game's number.
        let is_reversed = self.reverse && !(is_cutechess && round % 2 == 1);
        let turn = if self.like == Like::Fastchess { index } else { earlier_meetings };
        if is_reversed != (self.swap && turn % 2 == 1) {
            players.reverse();
        }
        let numbered = |last: &u32| round * u64::from(last + 1) + u64::from(self.parts[encounter as usize]);
        let round = self.parts.last().map_or(round, numbered);
        // To fastchess, each encounter is a round.
        let round = if self.like == Like::Fastchess { index / games } else { round };
        let group_of = |size: u32| earlier_meetings / u64::from(size) * per_round + encounter;
        let opening = match self.rotation {
            Rotation::Repeats(times) if is_cutechess => {
                index / games * games.div_ceil(times.into()) + index % games / u64::from(times)
            }
            Rotation::Repeats(times) => group_of(times),
            // With two players, Cute Chess never comes to another encounter.
            Rotation::Encounter if self.like == Like::Cutechess && per_round == 1 => 0,
            Rotation::Encounter => group_of(self.games),
            Rotation::Round => round,
        };
        Fixture { index, round, pair: group_of(2), opening, players: ByColor(players) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_is_one_opening_with_the_colours_swapped() {
        for (encounters, games) in [(round_robin(2), 1), (round_robin(4), 2), (gauntlet(5, 2), 3)] {
            let rotation = Rotation::Repeats(2);
            let schedule = Schedule {
                encounters,
                rounds: 4,
                games,
                rotation,
                swap: true,
                reverse: false,
                like: Like::Crossroads,
                parts: Vec::new(),
                knockout: None,
                field: Vec::new(),
                revision: REVISION,
            };
            let mut fixtures: Vec<_> = (0..schedule.game_count()).map(|index| schedule.fixture(index)).collect();
            fixtures.sort_by_key(|fixture| fixture.pair);
            for (pair, games) in (0..).zip(fixtures.chunks(2)) {
                let [first, second] = schedule.encounters[pair as usize % schedule.encounters.len()];
                let seen: Vec<_> = games.iter().map(|game| (game.pair, game.opening, game.players.0)).collect();
                assert_eq!(seen, [(pair, pair, [first, second]), (pair, pair, [second, first])]);
            }
        }
        assert_eq!(circle(3), [([1, 2], 0), ([0, 2], 1), ([0, 1], 2)]);
        assert_eq!(
            circle(4).iter().map(|game| game.0).collect::<Vec<_>>(),
            [[0, 3], [1, 2], [0, 2], [3, 1], [0, 1], [2, 3]]
        );
        assert_eq!(gauntlet(4, 2), [[0, 2], [0, 3], [1, 2], [1, 3]]);
    }
}
