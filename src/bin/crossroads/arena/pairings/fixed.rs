//! Round robins, gauntlets and pyramids. Each game follows from its index, so a run can be split or resumed anywhere.

use std::collections::HashSet;

use crossroads::rules::ByColor;

use super::fixture::{Fixture, Rotation, Series};
use crate::shard::Shard;

/// Two players who meet in each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    pub players: [usize; 2],
    /// A round may have several parts, each of which gets a round number of its own.
    pub part: u64,
}

/// Each player against each later one, wherever `meets` allows it.
pub fn round_robin(players: usize, meets: impl Fn(usize, usize) -> bool) -> Vec<Encounter> {
    let all = (0..players).flat_map(|first| (first + 1..players).map(move |second| [first, second]));
    all.filter(|&[first, second]| meets(first, second)).map(|players| Encounter { players, part: 0 }).collect()
}

/// A round robin by the circle method, in which no player has two encounters in one part.
pub fn circle(players: usize) -> Vec<Encounter> {
    // With an odd number of players, the last seat is a bye.
    let seats = players.next_multiple_of(2);
    let mut ring: Vec<_> = (0..seats).collect();
    let mut encounters = Vec::new();
    for part in 0..seats as u64 - 1 {
        let facing = (0..seats / 2).map(|seat| [ring[seat], ring[seats - 1 - seat]]);
        encounters.extend(facing.filter(|pair| !pair.contains(&players)).map(|players| Encounter { players, part }));
        ring[1..].rotate_right(1);
    }
    encounters
}

/// Each player in turn against all before it.
pub fn pyramid(players: usize) -> Vec<Encounter> {
    let debut = |late| (0..late).map(move |early| Encounter { players: [late, early], part: late as u64 - 1 });
    (1..players).flat_map(debut).collect()
}

/// The fine points on which match runners differ.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    /// Colours change with the game's number in the run, not with its number between the two players.
    pub swaps_by_game_number: bool,
    /// Each encounter has a round number of its own.
    pub round_per_encounter: bool,
    /// An encounter ends only when other players meet, so a match of two is one long encounter. Each new encounter takes
    /// a new opening, and `reverse` holds only in every second round.
    pub follows_change_of_players: bool,
}

impl Conventions {
    pub const OURS: Self =
        Self { swaps_by_game_number: false, round_per_encounter: false, follows_change_of_players: false };
}

#[derive(Clone, Debug)]
pub struct Schedule {
    /// The encounters of one round.
    pub encounters: Vec<Encounter>,
    pub rounds: u32,
    pub series: Series,
    pub conventions: Conventions,
    /// The part of the games that this run plays. Both games of a pair fall to the same shard.
    pub shard: Shard,
}

impl Schedule {
    pub fn game_count(&self) -> u64 {
        (u64::from(self.rounds) * u64::from(self.series.games)).saturating_mul(self.encounters.len() as u64)
    }

    pub fn fixture(&self, index: u64) -> Fixture {
        let Self { series, conventions, .. } = *self;
        let games = u64::from(series.games);
        let per_round = self.encounters.len() as u64;
        let encounter_number = index / games;
        // The number of whole rounds before this game, however its `Round` tag is counted.
        let cycle = encounter_number / per_round;
        let place = encounter_number % per_round;
        // The games that these two players have had before.
        let earlier_meetings = cycle * games + index % games;
        let ends_each_round = conventions.follows_change_of_players && per_round > 1;

        let Encounter { mut players, part } = self.encounters[place as usize];
        let is_reversed = series.reverse && !(ends_each_round && cycle % 2 == 1);
        let turn = if conventions.swaps_by_game_number { index } else { earlier_meetings };
        let is_swapped = series.swap && turn % 2 == 1;
        if is_reversed != is_swapped {
            players.reverse();
        }

        let parts = self.encounters.last().map_or(1, |last| last.part + 1);
        let round = if conventions.round_per_encounter { encounter_number } else { cycle * parts + part };
        // Numbers the groups of so many games between two players, so that no two encounters share a number.
        let group_of = |size: u64| earlier_meetings / size * per_round + place;
        let opening = match series.rotation {
            Rotation::Repeats(times) if ends_each_round => {
                encounter_number * games.div_ceil(times.into()) + index % games / u64::from(times)
            }
            Rotation::Repeats(times) => group_of(times.into()),
            Rotation::Encounter if conventions.follows_change_of_players && per_round == 1 => 0,
            Rotation::Encounter => group_of(games),
            Rotation::Round => round,
        };
        Fixture { index, round, pair: group_of(2), opening, players: ByColor(players) }
    }
}

/// A schedule, and how far it has been played.
pub struct Fixed {
    pub schedule: Schedule,
    /// The games of earlier runs, by index.
    restored: HashSet<u64>,
    next_index: u64,
}

impl Fixed {
    pub fn new(schedule: Schedule) -> Self {
        Self { schedule, restored: HashSet::new(), next_index: 0 }
    }

    pub fn restore(&mut self, index: u64) -> Fixture {
        self.restored.insert(index);
        self.schedule.fixture(index)
    }

    pub fn start_next(&mut self) -> Option<Fixture> {
        while self.next_index < self.schedule.game_count() {
            let fixture = self.schedule.fixture(self.next_index);
            self.next_index += 1;
            if self.schedule.shard.owns(fixture.pair) && !self.restored.contains(&fixture.index) {
                return Some(fixture);
            }
        }
        None
    }

    /// How many games it takes to give every two players each of so many openings, with both colours.
    pub fn games_to_exhaust(&self, openings: u64) -> u64 {
        let Series { games, rotation, .. } = self.schedule.series;
        let per_opening = if let Rotation::Repeats(times) = rotation { times } else { games };
        (self.schedule.encounters.len() as u64 * u64::from(per_opening.max(2))).saturating_mul(openings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_is_one_opening_with_the_colours_swapped() {
        for (players, games) in [(2, 1), (4, 2), (5, 3)] {
            let schedule = Schedule {
                encounters: round_robin(players, |_, _| true),
                rounds: 4,
                series: Series { games, rotation: Rotation::Repeats(2), swap: true, reverse: false },
                conventions: Conventions::default(),
                shard: Shard::default(),
            };
            let mut fixtures: Vec<_> = (0..schedule.game_count()).map(|index| schedule.fixture(index)).collect();
            fixtures.sort_by_key(|fixture| fixture.pair);
            for (pair, games) in (0..).zip(fixtures.chunks(2)) {
                let [first, second] = schedule.encounters[pair as usize % schedule.encounters.len()].players;
                let seen: Vec<_> = games.iter().map(|game| (game.pair, game.opening, game.players.0)).collect();
                assert_eq!(seen, [(pair, pair, [first, second]), (pair, pair, [second, first])]);
            }
        }
        let order: Vec<_> = circle(4).iter().map(|encounter| encounter.players).collect();
        assert_eq!(order, [[0, 3], [1, 2], [0, 2], [3, 1], [0, 1], [2, 3]]);
    }
}
