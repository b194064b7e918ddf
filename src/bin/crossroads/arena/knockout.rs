//! A knockout. Where it stands follows from the games that have been started, in whatever order they ended.

use std::collections::HashMap;

use crossroads::rules::{ByColor, Color, GameResult};

use super::like::Like;
use super::schedule::{Fixture, Rotation, Schedule};
use super::shuffle::{cutechess_numbers, shuffle};

/// The places of the first round, of which each two meet. An empty one is a bye, and those fall to the best ranks.
///
/// The first `seeds` players keep their ranks, and the others are drawn. Cute Chess draws them after its book, which
/// takes the first `used` numbers of the seed.
pub fn field(players: usize, seeds: usize, like: Like, seed: u64, used: usize) -> Vec<Option<usize>> {
    let mut ranking: Vec<_> = (0..players).collect();
    let seeds = seeds.min(players);
    if like == Like::Cutechess {
        for (rank, number) in (seeds..players).zip(cutechess_numbers(seed).skip(used)) {
            ranking[rank..=rank + number as usize % (players - rank)].rotate_right(1);
        }
    } else {
        shuffle(&mut ranking[seeds..], Like::Crossroads, seed);
    }
    let mut ranks = vec![0];
    while ranks.len() < players {
        // Our best meets the worst. In Cute Chess it meets the best of the lower half.
        let half = ranks.len();
        let opponent = |rank| if like == Like::Cutechess { rank + half } else { 2 * half - 1 - rank };
        ranks = ranks.iter().flat_map(|&rank| [rank, opponent(rank)]).collect();
    }
    let mut field: Vec<_> = ranks.iter().map(|&rank| ranking.get(rank).copied()).collect();
    if like == Like::Cutechess {
        let place = |wanted| ranks.iter().position(|&rank| rank == wanted).unwrap_or_default();
        (players..ranks.len()).for_each(|bye| field.swap(place(bye), place(bye - players) + 1));
    }
    field
}

pub struct Encounter {
    pub players: [Option<usize>; 2],
    pub half_points: [u32; 2],
    pub winner: Option<usize>,
}

/// What one player has had against another.
#[derive(Clone, Copy, Default)]
struct Tally {
    whites: u32,
    half_points: u32,
    /// Those of their last game.
    pair: u64,
    opening: u64,
}

pub struct Bracket<'a> {
    schedule: &'a Schedule,
    /// Two players meet in one encounter at most.
    tallies: HashMap<[usize; 2], Tally>,
    pairs: u64,
    openings: u64,
    /// Up to the round that is being played.
    pub rounds: Vec<Vec<Encounter>>,
}

impl<'a> Bracket<'a> {
    /// `games` come in the order in which they were started. One without a result is still running.
    pub fn new(schedule: &'a Schedule, games: impl IntoIterator<Item = (ByColor<usize>, Option<GameResult>)>) -> Self {
        let mut bracket = Self { schedule, tallies: HashMap::new(), pairs: 0, openings: 0, rounds: Vec::new() };
        for (players, result) in games {
            bracket.add(players, result);
        }
        let mut field = schedule.field.clone();
        while field.len() > 1 {
            let round: Vec<_> = field.chunks(2).map(|places| bracket.encounter([places[0], places[1]])).collect();
            field = round.iter().map(|encounter| encounter.winner).collect();
            bracket.rounds.push(round);
            if field.contains(&None) {
                break;
            }
        }
        bracket
    }

    pub fn champion(&self) -> Option<usize> {
        if let [last] = &self.rounds.last()?[..] { last.winner } else { None }
    }

    /// The players of a game that is needed however the running ones end.
    pub fn next_players(&self) -> Option<ByColor<usize>> {
        let encounters =
            self.rounds.last()?.iter().filter_map(|encounter| encounter.players[0].zip(encounter.players[1]));
        let mut players = encounters.map(<[usize; 2]>::from).find(|&players| self.needs_game(players))?;
        if self.schedule.reverse {
            players.reverse();
        }
        let [first, second] = self.sides(players);
        if self.schedule.swap && first.whites > second.whites {
            players.reverse();
        }
        Some(ByColor(players))
    }

    /// The next game between `players`.
    pub fn fixture(mut self, index: u64, players: ByColor<usize>) -> Fixture {
        self.add(players, None);
        let ([Tally { pair, opening, .. }, _], round) = (self.sides(players.0), self.rounds.len() as u64 - 1);
        let opening = if self.schedule.rotation == Rotation::Round { round } else { opening };
        Fixture { index, round, pair, opening, players }
    }

    fn add(&mut self, ByColor(players): ByColor<usize>, result: Option<GameResult>) {
        let sides = self.sides(players);
        let (earlier, Tally { mut pair, mut opening, .. }) = (sides[0].whites + sides[1].whites, sides[0]);
        let repeats = if let Rotation::Repeats(times) = self.schedule.rotation { times } else { u32::MAX };
        for (number, count, games) in [(&mut pair, &mut self.pairs, 2), (&mut opening, &mut self.openings, repeats)] {
            if earlier % games == 0 {
                (*number, *count) = (*count, *count + 1);
            }
        }
        for (color, key) in Color::ALL.into_iter().zip([players, [players[1], players[0]]]) {
            let tally = self.tallies.entry(key).or_default();
            (tally.pair, tally.opening) = (pair, opening);
            tally.whites += u32::from(color == Color::White);
            tally.half_points += match result {
                Some(GameResult::Win(winner)) if winner == color => 2,
                Some(GameResult::Draw) => 1,
                _ => 0,
            };
        }
    }

    fn sides(&self, [first, second]: [usize; 2]) -> [Tally; 2] {
        [[first, second], [second, first]].map(|key| self.tallies.get(&key).copied().unwrap_or_default())
    }

    fn encounter(&self, players: [Option<usize>; 2]) -> Encounter {
        let [Some(first), Some(second)] = players else {
            return Encounter { players, half_points: [0; 2], winner: players[0].or(players[1]) };
        };
        let sides = self.sides([first, second]);
        let is_over = at_stake(sides) == 0 && !self.needs_game([first, second]);
        let leader = if sides[0].half_points > sides[1].half_points { first } else { second };
        Encounter { players, half_points: sides.map(|side| side.half_points), winner: is_over.then_some(leader) }
    }

    /// An encounter ends once a player has over half of its games' points. A tie is played on, in pairs if they are
    /// even. The leader is taken to win the running games.
    fn needs_game(&self, players: [usize; 2]) -> bool {
        let (sides @ [first, second], games) = (self.sides(players), self.schedule.games);
        let most = first.half_points.max(second.half_points) + at_stake(sides);
        let lead = most - first.half_points.min(second.half_points);
        most <= games || lead == 0 || lead <= 2 && games % 2 == 0 && (first.whites + second.whites) % 2 == 1
    }
}

/// The half points of two players' running games.
fn at_stake([first, second]: [Tally; 2]) -> u32 {
    2 * (first.whites + second.whites) - first.half_points - second.half_points
}
