//! The built-in puzzles, and proofs of the moves that a player tries in them.

use serde::Serialize;

use super::position::{Snapshot, Step, legal_move};
use super::reply::{Refusal, refuse};
use crate::puzzles::{MOVE_NODES, Prover, Puzzle, suite};
use crate::rules::Game;

#[derive(Serialize)]
pub(super) struct PuzzleView {
    id: String,
    theme: &'static str,
    start: Snapshot,
    /// The solution.
    steps: Vec<Step>,
}

impl From<Puzzle> for PuzzleView {
    fn from(puzzle: Puzzle) -> Self {
        let id = puzzle.id();
        let game = Game::new(puzzle.position);
        Self { id, theme: puzzle.theme.name(), start: Snapshot::new(&game), steps: Step::line(&game, &puzzle.solution) }
    }
}

pub(super) fn list() -> Vec<PuzzleView> {
    suite().map(PuzzleView::from).collect()
}

#[derive(Serialize)]
pub(super) struct Proof {
    /// Whether the move wins. If not, it loses.
    wins: bool,
    /// The move, and the best play after it to the end of the game.
    steps: Vec<Step>,
}

/// Proves that a move wins or that it loses, or returns `None` if neither can be proven.
pub(super) fn prove(game: &Game, tried: &str) -> Result<Option<Proof>, Refusal> {
    if game.outcome().is_some() {
        return refuse("the game is over");
    }
    let mover = game.position().side_to_move();
    let mv = legal_move(game.position(), tried)?;
    let proof = Prover::new(MOVE_NODES).prove_move(game, mv);
    Ok(proof.map(|(winner, line)| Proof { wins: winner == mover, steps: Step::line(game, &line) }))
}
