//! The openings of a run that is given no book: a built-in book, whose lines grow longer each time that it runs out.

use std::collections::HashMap;

use crossroads::{Game, Limits, Move, Score, Searcher, Square};

use crate::arena::shuffle::Generator;

/// A book that `crossroads openings` made, as moves. Stored runs depend on it, so it must not change.
pub const BOOK: &str = include_str!("balanced.txt");
/// A move keeps the game level if a search of so many nodes gives neither side more than so many centipawns.
const NODES: u64 = 400;
const MARGIN: u32 = 50;
/// A move is not searched so far if a search of one ply finds it more than this from level.
const GLANCE_MARGIN: u32 = 70;
/// An opening of this length takes its branches even where one of them is not level.
const LONG_OPENING: usize = 40;

/// How many times an opening is lengthened again, while it ends in the position of another.
const MAX_RETRIES: usize = 8;

/// Makes the openings, and remembers their positions so that it gives none twice.
#[derive(Default)]
pub struct Balanced {
    pub seed: u64,
    /// The index of the opening that ends in each position, by the position's key.
    index_by_key: HashMap<u64, u64>,
    /// The opening that was made last, which the second game of its pair will want too.
    last_made: Option<(u64, Game)>,
}

impl Balanced {
    /// The opening with this index. `line` is the book's line for it, which `lap` earlier openings have used.
    pub fn get(&mut self, index: u64, line: Game, lap: u64) -> Game {
        if let Some((last_index, game)) = &self.last_made
            && *last_index == index
        {
            return game.clone();
        }
        let mut game = if lap == 0 { line } else { extend(line, lap, self.seed) };
        // About one opening in a thousand transposes into one that has grown from another line.
        for _ in 0..MAX_RETRIES {
            if *self.index_by_key.entry(game.position().key()).or_insert(index) == index {
                break;
            }
            game = extend(game, 1, self.seed);
        }
        self.last_made = Some((index, game.clone()));
        game
    }
}

/// Lengthens a line of the book, in a way that differs for each `lap` through the book.
///
/// Wherever two pieces have a move that keeps the game level, the next binary digit of `lap + 1` chooses between them.
/// No later move touches the first piece's square, which is thus empty in one branch and taken in the other. So the
/// branches cannot transpose into each other.
fn extend(mut game: Game, lap: u64, seed: u64) -> Game {
    let mut digits = lap.saturating_add(1);
    let mut searcher = Searcher::with_hash(1).expect("the table is small");
    let mut frozen = Vec::new();
    while digits > 1 {
        let mv = match most_level_moves(&game, &frozen, &mut searcher, seed)[..] {
            [] => break,
            [first, second, ..] if second.imbalance <= MARGIN || game.moves().len() >= LONG_OPENING => {
                let chosen = if digits.is_multiple_of(2) { first } else { second };
                digits /= 2;
                frozen.push(first.mv.from());
                chosen.mv
            }
            [only, ..] => only.mv,
        };
        game.play_unchecked(mv);
    }
    game
}

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// How far from zero the score is after the move, in centipawns.
    imbalance: u32,
}

/// Tries moves at random until two pieces have a level one. Returns the most level move of each piece, best first.
fn most_level_moves(game: &Game, frozen: &[Square], searcher: &mut Searcher, seed: u64) -> Vec<Candidate> {
    let mut moves = game.position().legal_moves().to_vec();
    moves.retain(|mv| !frozen.contains(&mv.from()) && !frozen.contains(&mv.to()));
    Generator::Wyrand.shuffle(&mut moves, seed ^ game.position().key());
    let mut candidates: Vec<Candidate> = Vec::new();
    for mv in moves {
        let mut next = game.clone();
        next.play_unchecked(mv);
        let is_new = next.outcome().is_none() && !next.repeatable_keys().contains(&next.position().key());
        if is_new && let Some(imbalance) = imbalance(&next, searcher) {
            candidates.push(Candidate { mv, imbalance });
            candidates.sort_by_key(|candidate| (candidate.mv.from(), candidate.imbalance));
            candidates.dedup_by_key(|candidate| candidate.mv.from());
            candidates.sort_by_key(|candidate| candidate.imbalance);
        }
        if candidates.get(1).is_some_and(|second| second.imbalance <= MARGIN) {
            break;
        }
    }
    candidates
}

/// The better side's advantage in centipawns, unless it has a forced win.
fn imbalance(game: &Game, searcher: &mut Searcher) -> Option<u32> {
    let mut search = |limits| match searcher.search(game, &limits)?.score() {
        Score::Centipawns(score) => Some(score.unsigned_abs()),
        _ => None,
    };
    let glance = search(Limits::depth(1))?;
    if glance > GLANCE_MARGIN { Some(glance) } else { search(Limits::nodes(NODES)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_that_transposes_into_another_is_lengthened() {
        let lines = ["1. d3 c6 2. e3 b6 *", "1. e3 b6 2. d3 c6 *"];
        let [first, second] = lines.map(|pgn| crossroads::pgn::Reader::new(pgn.as_bytes()).next().unwrap().unwrap());
        let mut balanced = Balanced::default();
        let requests = [(0, &first), (1, &second), (0, &first), (1, &second)];
        let keys = requests.map(|(index, line)| balanced.get(index, line.replay(), 0).position().key());
        assert_ne!(keys[0], keys[1]);
        assert_eq!(keys[..2], keys[2..]);
    }
}
