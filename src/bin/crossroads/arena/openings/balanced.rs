//! The openings of a run that is given no book: a built-in book, whose lines grow longer each time that it runs out.

use crossroads::{Game, Move, Score, Searcher, Square};

use crate::arena::shuffle::Generator;

/// The moves that lead to the positions of `books/openings.epd`. Stored runs depend on them, so they must not change.
pub const BOOK: &str = include_str!("balanced.txt");
/// A move keeps the game level if a search of so many nodes gives neither side more than so many centipawns.
const NODES: u64 = 600;
const MARGIN: u32 = 40;
/// An opening of this length takes its branches even where one of them is not level.
const LONG_OPENING: usize = 40;

/// Lengthens an opening for its use number `lap`, counted from zero, in a way that differs for each lap.
///
/// Wherever two pieces have a move that keeps the game level, the next binary digit of `lap + 1` chooses between them.
/// No later move touches the first piece's square, which is thus empty in one branch and taken in the other. So the
/// branches cannot transpose into each other.
pub fn extend(mut game: Game, lap: u64, seed: u64) -> Game {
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
    /// The better side's advantage after the move, in centipawns.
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
        if is_new
            && let Some(report) = searcher.search(&next, &crossroads::Limits::nodes(NODES))
            && let Score::Centipawns(score) = report.score()
        {
            candidates.push(Candidate { mv, imbalance: score.unsigned_abs() });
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
