//! Chooses where to grow an opening tree, by drop-out expansion.
//!
//! The next position to search is the one whose line is cheapest. Each ply costs a little, and each move also costs
//! what it gives away against the best move. So good lines grow long, and poor ones stay short.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::tree::{OpeningTree, score_value};
use crate::rules::{Game, Score};

/// What a ply costs, in centipawns.
const PLY_COST: i64 = 12;
/// Lines shorter than this have all their moves scored, and are searched however poor they are.
const FULL_WIDTH_PLIES: usize = 2;
/// The number of moves that are scored in any later position.
const WIDTH: usize = 4;

/// A line that waits to be followed. The fields are compared in order, and the least line is taken first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedLine {
    is_past_full_width: bool,
    cost: i64,
    /// The line's place in the list of games.
    index: usize,
}

/// The `count` cheapest lines that lead to positions which the tree lacks, or as many as there are.
///
/// ```
/// use crossroads::OpeningTree;
/// use crossroads::openings::growth::cheapest_leaves;
///
/// // An empty tree lacks the starting position, and knows no way to any other.
/// let leaves = cheapest_leaves(&OpeningTree::default(), 4);
/// assert!(leaves.len() == 1 && leaves[0].moves().is_empty());
/// ```
pub fn cheapest_leaves(tree: &OpeningTree, count: usize) -> Vec<Game> {
    // This is Dijkstra's algorithm, since several lines can transpose into one position.
    let mut games = vec![Game::default()];
    let mut queue = BinaryHeap::from([Reverse(QueuedLine { is_past_full_width: false, cost: 0, index: 0 })]);
    let mut seen = HashSet::new();
    let mut leaves = Vec::new();
    while leaves.len() < count {
        let Some(Reverse(line)) = queue.pop() else { break };
        let game = games[line.index].clone();
        if !seen.insert(game.position().key()) || game.outcome().is_some() {
            continue;
        }
        let moves = tree.moves(game.position());
        let Some(best) = moves.first() else {
            leaves.push(game);
            continue;
        };
        for known in moves {
            // A proven win or loss needs no deeper line.
            if !matches!(known.score, Score::Centipawns(_)) {
                continue;
            }
            let next = game.after(known.mv);
            let given_away = score_value(best.score) - score_value(known.score);
            queue.push(Reverse(QueuedLine {
                is_past_full_width: next.moves().len() >= FULL_WIDTH_PLIES,
                cost: line.cost + PLY_COST + given_away,
                index: games.len(),
            }));
            games.push(next);
        }
    }
    leaves
}

/// The number of best moves that the search of a leaf should score.
pub fn moves_to_score(leaf: &Game) -> usize {
    let legal = leaf.position().legal_moves().len();
    if leaf.moves().len() < FULL_WIDTH_PLIES { legal } else { legal.min(WIDTH) }
}
