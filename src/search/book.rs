//! Playing from the built-in opening tree in place of a search.

use std::time::Duration;

use super::limits::Limits;
use super::report::{Bound, Line, Report};
use crate::openings::OpeningTree;
use crate::rules::Game;

/// A move of the tree with its score and best line, unless the limits ask for something that only a search can give.
pub fn report(game: &Game, limits: &Limits) -> Option<Report> {
    if !limits.root_moves.is_empty() || limits.mate.is_some() {
        return None;
    }
    let tree = OpeningTree::embedded();
    let chosen = tree.choose(game, &mut crate::platform::random_generator())?;
    let pv = tree.line(game.position(), chosen);
    let line = Line { score: chosen.score, bound: Bound::Exact, seldepth: chosen.plies, pv };
    Some(Report {
        depth: chosen.plies,
        nodes: 0,
        elapsed: Duration::ZERO,
        hashfull: 0,
        tbhits: None,
        lines: vec![line],
    })
}
