//! The suite's puzzles, and proofs of the moves that a player tries in them.

use serde::Serialize;

use super::position::{Snapshot, Step, legal_move};
use super::{Refusal, refuse};
use crate::puzzles::{MOVE_NODES, Prover, Puzzle, suite};
use crate::rules::Game;

#[derive(Serialize)]
pub struct PuzzleView {
    id: String,
    theme: &'static str,
    start: Snapshot,
    steps: Vec<Step>,
}

pub fn list() -> Vec<PuzzleView> {
    let view = |puzzle: Puzzle| {
        let (id, game) = (puzzle.id(), Game::new(puzzle.position));
        PuzzleView {
            id,
            theme: puzzle.theme.name(),
            start: Snapshot::of(&game),
            steps: Step::line(&game, &puzzle.solution),
        }
    };
    suite().map(view).collect()
}

#[derive(Serialize)]
pub struct Proof {
    /// Otherwise the move loses.
    wins: bool,
    /// The move, and the best play after it to the end of the game.
    steps: Vec<Step>,
}

/// Nothing, if the move is proven neither to win nor to lose.
pub fn prove(game: &Game, tried: &str) -> Result<Option<Proof>, Refusal> {
    if game.outcome().is_some() {
        return refuse("the game is over");
    }
    let (mover, mv) = (game.position().side_to_move(), legal_move(game.position(), tried)?);
    let proof = Prover::new(MOVE_NODES).prove_move(game, mv);
    Ok(proof.map(|(winner, line)| Proof { wins: winner == mover, steps: Step::line(game, &line) }))
}
