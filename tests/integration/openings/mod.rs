//! The opening tree and balanced books. Nothing here depends on what the network thinks of a move.

#[cfg(feature = "cli")]
mod commands;

use crossroads::{OpeningTree, Position, Score};

const SAMPLE: &str = include_str!("../../samples/openings/v1.txt");

/// An `OpeningMove` in a form that a test can write down.
#[derive(Debug, PartialEq)]
struct TreeMove {
    name: String,
    score: Score,
    plies: u32,
}

/// The tree's moves at the end of `line`.
fn moves(tree: &OpeningTree, line: &str) -> Vec<TreeMove> {
    let mut position = Position::default();
    for name in line.split_whitespace() {
        position.play(position.parse_san(name).unwrap()).unwrap();
    }
    let known_moves = tree.moves(&position).iter();
    known_moves.map(|known| TreeMove { name: known.mv.to_string(), score: known.score, plies: known.plies }).collect()
}

#[test]
fn a_tree_of_version_1_backs_its_scores_up_and_survives_a_cycle() {
    let tree: OpeningTree = SAMPLE.parse().unwrap();
    let cp =
        |name: &str, centipawns, plies| TreeMove { name: name.into(), score: Score::Centipawns(centipawns), plies };
    assert_eq!(moves(&tree, ""), [cp("d1c3", 22, 4), cp("e2e3", 10, 2), cp("d2d4", -130, 1)]);
    let blunder = TreeMove { name: "a7a5".into(), score: Score::LossIn(8), plies: 1 };
    assert_eq!(moves(&tree, "Nc3"), [cp("c8d6", -22, 3), blunder]);
    assert_eq!(moves(&tree, "Nc3 Nd6 Nd1 Nc8 e3"), moves(&tree, "e3"));
    assert_eq!(moves(&tree, "d4"), []);
    assert_eq!(tree.to_string(), SAMPLE.replace('\r', ""));
}

#[test]
fn a_bad_tree_is_refused_with_its_line() {
    for (text, cause) in [
        ("", "line 1: an opening tree begins with"),
        ("# mine\ncrossroads opening tree 2", "line 2: the format version is 2"),
        ("crossroads opening tree 1\n\ne2e3 b7b6 5", "line 3: a colon"),
        ("crossroads opening tree 1\ne2e5 : b7b6 5", "line 2: e2e5: illegal"),
        ("crossroads opening tree 1\n: e2e3 0.5", "line 2: e2e3 needs a score"),
        ("crossroads opening tree 1\n: e2e3 5 e2e3 6", "line 2: e2e3 is listed twice"),
        ("crossroads opening tree 1\ne2e3 :", "line 2: no move"),
    ] {
        let error = text.parse::<OpeningTree>().unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn the_built_in_tree_scores_every_first_move_and_every_reply() {
    let tree = OpeningTree::embedded();
    assert_eq!(moves(tree, "").len(), 12);
    for first in moves(tree, "") {
        assert_eq!(moves(tree, &first.name).len(), 12, "{first:?}");
    }
}
