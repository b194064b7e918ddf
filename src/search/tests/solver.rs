//! An unpruned solver: the oracle for short wins. It knows the rules only through [`Game`].

use crate::rules::{Game, Move, Score};

/// The game after one more move.
pub fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}

/// Whether the side to move (or with `mover_wins` false, its opponent) can force a win within `plies`.
pub fn forces(game: &Game, mover_wins: bool, plies: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner.is_some_and(|winner| (winner == game.position().side_to_move()) == mover_wins);
    }
    if plies == 0 {
        return false;
    }
    let mut moves = game.position().legal_moves().into_iter();
    let holds = |mv| forces(&after(game, mv), !mover_wins, plies - 1);
    if mover_wins { moves.any(holds) } else { moves.all(holds) }
}

/// The exact result, if it comes within `plies`.
pub fn solve(game: &Game, plies: u32) -> Option<Score> {
    for plies in 0..=plies {
        if forces(game, true, plies) {
            return Some(Score::WinIn(plies));
        }
        if forces(game, false, plies) {
            return Some(Score::LossIn(plies));
        }
    }
    None
}
