//! Who plays whom. Each game follows from its index alone, so a run can be split or resumed anywhere.

use crate::rules::ByColor;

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

impl Schedule {
    pub fn game_count(&self) -> u64 {
        (u64::from(self.rounds) * u64::from(self.games)).saturating_mul(self.encounters.len() as u64)
    }

    pub fn fixture(&self, index: u64) -> Fixture {
        let (games, per_round) = (u64::from(self.games), self.encounters.len() as u64);
        let (round, encounter) = (index / games / per_round, index / games % per_round);
        let earlier_meetings = round * games + index % games;
        let mut players = self.encounters[encounter as usize];
        if self.reverse != (self.swap && earlier_meetings % 2 == 1) {
            players.reverse();
        }
        let group_of = |size: u32| earlier_meetings / u64::from(size) * per_round + encounter;
        let opening = match self.rotation {
            Rotation::Repeats(times) => group_of(times),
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
            let schedule = Schedule { encounters, rounds: 4, games, rotation, swap: true, reverse: false };
            let mut fixtures: Vec<_> = (0..schedule.game_count()).map(|index| schedule.fixture(index)).collect();
            fixtures.sort_by_key(|fixture| fixture.pair);
            for (pair, games) in (0..).zip(fixtures.chunks(2)) {
                let [first, second] = schedule.encounters[pair as usize % schedule.encounters.len()];
                let seen: Vec<_> = games.iter().map(|game| (game.pair, game.opening, game.players.0)).collect();
                assert_eq!(seen, [(pair, pair, [first, second]), (pair, pair, [second, first])]);
            }
        }
        assert_eq!(gauntlet(4, 2), [[0, 2], [0, 3], [1, 2], [1, 3]]);
    }
}
