//! A knockout. Where it stands follows from the games that have been started, in whatever order they ended.

use std::collections::{HashMap, HashSet};

use crossroads::rules::{ByColor, Color, GameResult};

use super::fixture::{Fixture, Rotation, Series};
use crate::arena::shuffle::{Generator, low_bit_twister};

/// A tie is played off in at most so many games. After them, the player who is first on the command line wins.
pub const TIE_BREAK_GAMES: u32 = 20;

/// How the players are ranked and placed. The seeds keep their ranks, and any byes fall to the best ranks.
#[derive(Clone, Copy, Debug)]
pub enum Seeding {
    /// The others are shuffled, and the best rank meets the worst.
    BestMeetsWorst,
    /// The others are drawn one by one. The best rank meets the best of the lower half.
    HalfMeetsHalf,
}

impl Seeding {
    /// The places of the first round, of which each two meet. An empty place is a bye. `used_numbers` says how many of
    /// the seed's random numbers went into shuffling the book.
    pub fn draw(self, players: usize, seeds: usize, seed: u64, used_numbers: u64) -> Vec<Option<usize>> {
        let seeds = seeds.min(players);
        let mut ranking: Vec<_> = (0..players).collect();
        let ranks = match self {
            Self::BestMeetsWorst => {
                Generator::Wyrand.shuffle(&mut ranking[seeds..], seed);
                place_ranks(players, |rank, half| 2 * half - 1 - rank)
            }
            Self::HalfMeetsHalf => {
                for (rank, number) in (seeds..players).zip(low_bit_twister(seed).skip(used_numbers as usize)) {
                    let drawn = rank + number as usize % (players - rank);
                    ranking[rank..=drawn].rotate_right(1);
                }
                let regular = place_ranks(players, |rank, half| rank + half);
                let place = |wanted| regular.iter().position(|&rank| rank == wanted).unwrap_or_default();
                let mut ranks = regular.clone();
                // Each bye changes places with the opponent of one of the best ranks.
                (players..ranks.len()).for_each(|bye| ranks.swap(place(bye), place(bye - players) + 1));
                ranks
            }
        };
        ranks.iter().map(|&rank| ranking.get(rank).copied()).collect()
    }
}

/// Doubles a bracket until it has room for the players. `opponent` is given a rank and the size before the doubling.
fn place_ranks(players: usize, opponent: fn(usize, usize) -> usize) -> Vec<usize> {
    let mut ranks = vec![0];
    while ranks.len() < players {
        ranks = ranks.iter().flat_map(|&rank| [rank, opponent(rank, ranks.len())]).collect();
    }
    ranks
}

/// How two places of the bracket stand against each other.
pub struct Pairing {
    /// The two players, or `None` for a bye.
    pub players: Option<[usize; 2]>,
    pub half_points: [u32; 2],
    pub winner: Option<usize>,
}

impl Pairing {
    /// The winner, if the points have not decided.
    pub fn winner_of_tie(&self) -> Option<usize> {
        let [first, second] = self.half_points;
        self.winner.filter(|_| self.players.is_some() && first == second)
    }
}

/// A game that has been started.
struct Started {
    fixture: Fixture,
    result: Option<GameResult>,
}

pub struct Knockout {
    /// The places of the first round.
    pub field: Vec<Option<usize>>,
    series: Series,
    /// The games of each two players, who meet in one encounter at most. The key has the lower player first.
    meetings: HashMap<[usize; 2], Vec<Started>>,
    used_indices: HashSet<u64>,
    next_index: u64,
    next_pair: u64,
}

impl Knockout {
    pub fn new(field: Vec<Option<usize>>, series: Series) -> Self {
        Self { field, series, meetings: HashMap::new(), used_indices: HashSet::new(), next_index: 0, next_pair: 0 }
    }

    /// The number of games if every encounter takes its regular length.
    pub fn game_count(&self) -> u64 {
        (self.field.iter().flatten().count() as u64 - 1) * u64::from(self.series.games)
    }

    /// The rounds up to the one that is being played.
    pub fn rounds(&self) -> Vec<Vec<Pairing>> {
        let mut rounds = Vec::new();
        let mut field = self.field.clone();
        while field.len() > 1 {
            let round: Vec<_> = field.as_chunks().0.iter().map(|&places| self.pairing(places)).collect();
            field = round.iter().map(|pairing| pairing.winner).collect();
            rounds.push(round);
            if field.contains(&None) {
                break;
            }
        }
        rounds
    }

    pub fn champion(&self) -> Option<usize> {
        if let [last] = &self.rounds().last()?[..] { last.winner } else { None }
    }

    /// Starts a game that is needed however the running ones end.
    pub fn start_next(&mut self) -> Option<Fixture> {
        while self.used_indices.contains(&self.next_index) {
            self.next_index += 1;
        }
        self.start(self.next_index, None, None)
    }

    /// Starts the game with this index. What is not given about it is chosen as for the next game.
    pub fn start(&mut self, index: u64, players: Option<ByColor<usize>>, pair: Option<u64>) -> Option<Fixture> {
        let rounds = self.rounds();
        let players = players.or_else(|| self.next_players(rounds.last()?))?;
        let pair = pair.or_else(|| self.open_pair(players)).unwrap_or(self.next_pair);
        let round = rounds.len() as u64 - 1;
        // An opening depends on nothing that a pair's games do not share, so a resumed run finds the same one again.
        let opening = match self.series.rotation {
            Rotation::Repeats(times) if times % 2 == 0 => pair / u64::from(times / 2),
            Rotation::Repeats(times) => index / u64::from(times),
            Rotation::Encounter => {
                let encounters = rounds.iter().flatten().filter_map(|pairing| pairing.players);
                encounters.take_while(|&two| key(two) != key(players.0)).count() as u64
            }
            Rotation::Round => round,
        };
        let fixture = Fixture { index, round, pair, opening, players };
        self.meetings.entry(key(players.0)).or_default().push(Started { fixture, result: None });
        self.used_indices.insert(index);
        self.next_pair = self.next_pair.max(pair + 1);
        Some(fixture)
    }

    pub fn finish(&mut self, fixture: Fixture, result: GameResult) {
        let games = self.meetings.entry(key(fixture.players.0)).or_default();
        if let Some(game) = games.iter_mut().rfind(|game| game.fixture == fixture) {
            game.result = Some(result);
        }
    }

    fn games(&self, players: [usize; 2]) -> &[Started] {
        self.meetings.get(&key(players)).map_or(&[], Vec::as_slice)
    }

    fn next_players(&self, round: &[Pairing]) -> Option<ByColor<usize>> {
        let mut players =
            round.iter().filter_map(|pairing| pairing.players).find(|&players| self.needs_game(players))?;
        if self.series.reverse {
            players.reverse();
        }
        let games = self.games(players);
        let [first_whites, second_whites] =
            players.map(|player| games.iter().filter(|game| game.fixture.players[Color::White] == player).count());
        if self.series.swap && first_whites > second_whites {
            players.reverse();
        }
        Some(ByColor(players))
    }

    /// A pair that has only one game, which a game with these colours would complete.
    fn open_pair(&self, players: ByColor<usize>) -> Option<u64> {
        let fixtures = || self.games(players.0).iter().map(|game| game.fixture);
        let is_alone = |game: &Fixture| fixtures().filter(|other| other.pair == game.pair).count() == 1;
        fixtures()
            .rev()
            .filter(|game| game.players != players || !self.series.swap)
            .find(is_alone)
            .map(|game| game.pair)
    }

    fn half_points(&self, players: [usize; 2]) -> [u32; 2] {
        let earned = |player, game: &Started| match game.result {
            Some(GameResult::Win(winner)) if game.fixture.players[winner] == player => 2,
            Some(GameResult::Draw) => 1,
            _ => 0,
        };
        players.map(|player| self.games(players).iter().map(|game| earned(player, game)).sum())
    }

    fn running_games(&self, players: [usize; 2]) -> u32 {
        self.games(players).iter().filter(|game| game.result.is_none()).count() as u32
    }

    fn pairing(&self, places: [Option<usize>; 2]) -> Pairing {
        let [Some(first), Some(second)] = places else {
            return Pairing { players: None, half_points: [0; 2], winner: places.into_iter().flatten().next() };
        };
        let players = [first, second];
        let half_points @ [firsts, seconds] = self.half_points(players);
        let is_over = self.running_games(players) == 0 && !self.needs_game(players);
        let first_wins = firsts > seconds || firsts == seconds && first < second;
        Pairing {
            players: Some(players),
            half_points,
            winner: is_over.then_some(if first_wins { first } else { second }),
        }
    }

    /// Whether another game is needed, even if the leader wins all those in progress. An encounter ends once a player
    /// has over half of its points. A tie is played off, in whole pairs if `-games` is even.
    fn needs_game(&self, players: [usize; 2]) -> bool {
        let games = self.series.games;
        let started = self.games(players).len() as u32;
        let [first, second] = self.half_points(players);
        let leaders_half_points = first.max(second) + 2 * self.running_games(players);
        let has_majority = leaders_half_points > games;
        let lead = leaders_half_points - first.min(second);
        let pair_may_level = lead <= 2 && games.is_multiple_of(2) && started % 2 == 1;
        started < games.saturating_add(TIE_BREAK_GAMES) && (!has_majority || lead == 0 || pair_may_level)
    }
}

fn key([first, second]: [usize; 2]) -> [usize; 2] {
    [first.min(second), first.max(second)]
}
