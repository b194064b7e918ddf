//! Chooses a varied suite from the puzzles that were found in many games.

use std::collections::HashSet;

use super::finder::FoundPuzzle;
use super::prover::{MOVE_NODES, Prover};
use super::puzzle::Puzzle;
use crate::rules::Game;

/// Chooses up to `count` distinct puzzles of each theme, spread over the distances. They are ordered by theme and then
/// by distance.
pub fn select(mut puzzles: Vec<FoundPuzzle>, count: usize) -> Vec<FoundPuzzle> {
    puzzles.sort_by_key(FoundPuzzle::preference);
    let mut ids = HashSet::new();
    puzzles.retain(|found| ids.insert(found.puzzle.id()));
    // The sort is stable, so the puzzles of one theme and distance stay in their order of preference.
    puzzles.sort_by_key(|found| (found.puzzle.theme, found.puzzle.distance()));

    let mut chosen = Vec::new();
    for of_theme in puzzles.chunk_by(|a, b| a.puzzle.theme == b.puzzle.theme) {
        let playable = interleave_distances(of_theme).into_iter().filter(|found| is_playable(&found.puzzle));
        let mut best: Vec<_> = playable.take(count).cloned().collect();
        best.sort_by_key(|found| found.puzzle.distance());
        chosen.extend(best);
    }
    chosen
}

/// Takes puzzles that are sorted by distance, and lists the first of each distance, then the second of each, and so on.
fn interleave_distances(puzzles: &[FoundPuzzle]) -> Vec<&FoundPuzzle> {
    let mut with_places = Vec::new();
    for of_distance in puzzles.chunk_by(|a, b| a.puzzle.distance() == b.puzzle.distance()) {
        with_places.extend(of_distance.iter().enumerate());
    }
    with_places.sort_by_key(|&(place, _)| place);
    with_places.into_iter().map(|(_, found)| found).collect()
}

/// Whether the prover can tell a player the result of any first move.
fn is_playable(puzzle: &Puzzle) -> bool {
    let game = Game::new(puzzle.position.clone());
    game.position().legal_moves().into_iter().all(|mv| Prover::new(MOVE_NODES).prove_move(&game, mv).is_some())
}
