use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use crate::rules::{Game, Move, Position, Score};

/// How far below the best a move may score, in centipawns, and still be played from the tree.
const PLAYABLE: i64 = 20;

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

/// What one search has found.
#[derive(Clone, Debug)]
pub struct Searched {
    /// Legal moves from the start to the position.
    pub line: Vec<Move>,
    /// Some legal moves, at least one, with their scores.
    pub moves: Vec<(Move, Score)>,
}

#[derive(Clone, Debug)]
struct Node {
    position: Position,
    searched: Searched,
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

    /// One of the moves that are nearly the best, the better the likelier. None of them repeats a position of the game
    /// or ends it.
    pub(crate) fn choose(&self, game: &Game, rng: &mut fastrand::Rng) -> Option<OpeningMove> {
        let moves = self.moves(game.position());
        let best = merit(moves.first()?.score);
        let is_fresh = |mv| {
            let mut game = game.clone();
            game.play_unchecked(mv);
            game.outcome().is_none() && !game.repeatable_keys().contains(&game.position().key())
        };
        let tickets = |known: &OpeningMove| (PLAYABLE + 1 - (best - merit(known.score))).max(0) as usize;
        let fresh = moves.iter().filter(|known| is_fresh(known.mv));
        rng.choice(fresh.flat_map(|known| std::iter::repeat_n(*known, tickets(known))).collect::<Vec<_>>())
    }

    /// One of the position's moves, and the best play after it.
    pub fn line(&self, position: &Position, first: OpeningMove) -> Vec<Move> {
        let next = |(position, mv): &(Position, Move)| {
            let position = position.after(*mv);
            self.moves(&position).first().map(|best| (position, best.mv))
        };
        let line = std::iter::successors(Some((position.clone(), first.mv)), next);
        line.take(first.plies as usize).map(|(_, mv)| mv).collect()
    }

    /// The searches that the tree is made of, oldest first.
    pub fn searches(&self) -> impl ExactSizeIterator<Item = &Searched> {
        self.nodes.iter().map(|node| &node.searched)
    }

    /// Adds searches, but for those of positions that the tree has, and backs the scores up.
    pub fn extend(&mut self, searches: impl IntoIterator<Item = Searched>) {
        for searched in searches {
            let position = Game::replay(Position::default(), searched.line.iter().copied()).position().clone();
            self.by_key.entry(position.key()).or_insert_with(|| {
                self.nodes.push(Node { position, searched, backed_up: Vec::new() });
                self.nodes.len() - 1
            });
        }
        let mut deepest_first: Vec<_> = (0..self.nodes.len()).collect();
        deepest_first.sort_by_key(|&index| Reverse(self.nodes[index].searched.line.len()));
        for index in deepest_first {
            self.nodes[index].backed_up = self.back_up(&self.nodes[index]);
        }
    }

    fn node(&self, position: &Position) -> Option<&Node> {
        let node = &self.nodes[*self.by_key.get(&position.key())?];
        node.position.is_same_position(position).then_some(node)
    }

    /// Only deeper positions count, since moves can lead back to earlier ones.
    fn back_up(&self, node: &Node) -> Vec<OpeningMove> {
        let back_up = |&(mv, score): &(Move, Score)| {
            let child = self.node(&node.position.after(mv));
            match child.filter(|child| child.searched.line.len() > node.searched.line.len()) {
                Some(Node { backed_up, .. }) => {
                    OpeningMove { mv, score: for_mover(backed_up[0].score), plies: backed_up[0].plies + 1 }
                }
                None => OpeningMove { mv, score, plies: 1 },
            }
        };
        let mut moves: Vec<_> = node.searched.moves.iter().map(back_up).collect();
        moves.sort_by_key(|known| Reverse(merit(known.score)));
        moves
    }
}

/// Centipawns, with proven results beyond them all.
pub fn merit(score: Score) -> i64 {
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
