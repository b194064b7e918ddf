//! The opening tree: looking its moves up, choosing one to play, and backing scores up from the ends of its lines.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::LazyLock;

use crate::rules::{Game, Move, Position, Score};

/// How far below the best a move may score, in centipawns, and still be played from the tree.
const PLAYABLE_MARGIN: i64 = 20;

/// The best opening lines that deep searches have found. `crossroads openings grow` makes one, which parses from and
/// prints as the text of its file.
///
/// ```
/// use crossroads::{OpeningTree, Position};
///
/// let start = Position::default();
/// let moves = OpeningTree::embedded().moves(&start);
/// assert_eq!(moves.len(), 12);
/// println!("1. {} scores {:?}", start.san(moves[0].mv)?, moves[0].score);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct OpeningTree {
    nodes: Vec<Node>,
    /// The index in `nodes` of each position, by its Zobrist key.
    by_key: HashMap<u64, usize>,
}

/// A move of an [`OpeningTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpeningMove {
    /// The move.
    pub mv: Move,
    /// Its score for the side that plays it: that of the search at the end of its best line.
    pub score: Score,
    /// The length of that line in plies, this move included.
    pub plies: u32,
}

/// What the search of one position has found. A tree is made of these, and its file has a line for each.
#[derive(Clone, Debug)]
pub struct SearchedPosition {
    /// The legal moves that lead from the start to the position.
    pub line: Vec<Move>,
    /// One or more of the position's legal moves, with their scores.
    pub moves: Vec<ScoredMove>,
}

/// A move of a [`SearchedPosition`].
#[derive(Clone, Copy, Debug)]
pub struct ScoredMove {
    /// The move.
    pub mv: Move,
    /// The search's score for the side that plays it.
    pub score: Score,
}

#[derive(Clone, Debug)]
struct Node {
    position: Position,
    searched: SearchedPosition,
    /// The searched moves with the scores from the ends of their best lines, best first.
    backed_up: Vec<OpeningMove>,
}

impl OpeningTree {
    /// The tree that ships with the engine. It is read on the first call.
    pub fn embedded() -> &'static Self {
        static TREE: LazyLock<OpeningTree> =
            LazyLock::new(|| include_str!("tree.txt").parse().expect("a test reads the tree"));
        &TREE
    }

    /// The moves that the tree knows in `position`, however it was reached, best first. Out of the tree there are none.
    pub fn moves(&self, position: &Position) -> &[OpeningMove] {
        self.node(position).map_or(&[], |node| &node.backed_up)
    }

    /// Draws one of the moves that are nearly the best, and the better ones more often. It never repeats a position of
    /// the game, and never ends the game.
    pub(crate) fn choose(&self, game: &Game, rng: &mut fastrand::Rng) -> Option<OpeningMove> {
        let moves = self.moves(game.position());
        let best = score_value(moves.first()?.score);
        let mut lottery = Vec::new();
        for &known in moves {
            let next = game.after(known.mv);
            if next.outcome().is_some() || next.repeatable_keys().contains(&next.position().key()) {
                continue;
            }
            // A move at the margin gets one ticket, and each centipawn above it gives one more.
            let given_away = best - score_value(known.score);
            let tickets = (PLAYABLE_MARGIN + 1 - given_away).max(0) as usize;
            lottery.extend(std::iter::repeat_n(known, tickets));
        }
        rng.choice(lottery)
    }

    /// The best line that starts with `first`, which is one of the tree's [moves](Self::moves) in `position`.
    pub fn line(&self, position: &Position, first: OpeningMove) -> Vec<Move> {
        let mut line = vec![first.mv];
        let mut position = position.after(first.mv);
        while line.len() < first.plies as usize {
            let Some(best) = self.moves(&position).first() else { break };
            line.push(best.mv);
            position.play_unchecked(best.mv);
        }
        line
    }

    /// The searches that the tree is made of, oldest first.
    pub fn searches(&self) -> impl ExactSizeIterator<Item = &SearchedPosition> {
        self.nodes.iter().map(|node| &node.searched)
    }

    /// Adds searches and backs the scores up. The search of a position that the tree already has is ignored.
    ///
    /// # Panics
    ///
    /// This may panic if a search has an illegal move, or no scored move.
    pub fn extend(&mut self, searches: impl IntoIterator<Item = SearchedPosition>) {
        for searched in searches {
            let game = Game::replay(Position::default(), searched.line.iter().copied());
            let position = game.position().clone();
            if let Entry::Vacant(entry) = self.by_key.entry(position.key()) {
                entry.insert(self.nodes.len());
                self.nodes.push(Node { position, searched, backed_up: Vec::new() });
            }
        }
        let mut deepest_first: Vec<_> = (0..self.nodes.len()).collect();
        deepest_first.sort_by_key(|&index| Reverse(self.nodes[index].depth()));
        for index in deepest_first {
            self.nodes[index].backed_up = self.back_up(&self.nodes[index]);
        }
    }

    fn node(&self, position: &Position) -> Option<&Node> {
        let node = &self.nodes[*self.by_key.get(&position.key())?];
        node.position.is_same_position(position).then_some(node)
    }

    /// The node's moves, best first. A move that leads to another node takes its score from that node's best move.
    fn back_up(&self, node: &Node) -> Vec<OpeningMove> {
        let mut moves = Vec::new();
        for &ScoredMove { mv, score } in &node.searched.moves {
            match self.node(&node.position.after(mv)) {
                // Only a deeper node counts, since a move can lead back to an earlier one.
                Some(child) if child.depth() > node.depth() => {
                    let reply = child.backed_up[0];
                    moves.push(OpeningMove { mv, score: for_mover(reply.score), plies: reply.plies + 1 });
                }
                _ => moves.push(OpeningMove { mv, score, plies: 1 }),
            }
        }
        moves.sort_by_key(|known| Reverse(score_value(known.score)));
        moves
    }
}

impl Node {
    /// The length of the line by which the position was first reached.
    fn depth(&self) -> usize {
        self.searched.line.len()
    }
}

/// A score as one number that can be compared and subtracted: centipawns, with proven results beyond them all.
pub(super) fn score_value(score: Score) -> i64 {
    const WIN: i64 = 1 << 40;
    match score {
        Score::Centipawns(centipawns) => centipawns.into(),
        Score::WinIn(plies) => WIN - i64::from(plies),
        Score::LossIn(plies) => i64::from(plies) - WIN,
    }
}

/// The score of a move whose best reply has `score`.
fn for_mover(score: Score) -> Score {
    match score {
        Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_neg()),
        Score::WinIn(plies) => Score::LossIn(plies.saturating_add(1)),
        Score::LossIn(plies) => Score::WinIn(plies.saturating_add(1)),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn play_varies_among_the_good_moves_and_never_repeats() {
        let tree: OpeningTree = "crossroads opening tree 1\n: d1c3 10 e2e3 0 d2d4 -11".parse().unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut played = |game: &Game| -> HashSet<_> {
            (0..100).filter_map(|_| tree.choose(game, &mut rng)).map(|known| known.mv.to_string()).collect()
        };
        let mut game = Game::default();
        assert_eq!(played(&game), ["d1c3".into(), "e2e3".into()].into());
        for san in ["Nc3", "Nd6", "Nd1", "Nc8"] {
            game.play(game.position().parse_san(san).unwrap()).unwrap();
        }
        assert_eq!(played(&game), ["e2e3".into()].into());
    }
}
