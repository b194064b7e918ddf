//! `crossroads openings show`: prints a tree's moves in one position, with their scores and best lines.

use std::io::{self, Write};

use anyhow::{Context, Error, ensure};
use crossroads::openings::{OpeningMove, OpeningTree};
use crossroads::rules::{Position, Score};

use crate::terminal;

const HEADER: [&str; 3] = ["Move", "Score", "Best line"];
/// The columns that hold text and not numbers: the move and its line.
const TEXT_COLUMNS: [usize; 2] = [0, 2];

pub fn run(tree: &OpeningTree, moves: &[String]) -> Result<(), Error> {
    let position = position_after(moves)?;
    let known_moves = tree.moves(&position);
    ensure!(!known_moves.is_empty(), "the tree does not have {position}");
    let mut rows = vec![HEADER.map(String::from).to_vec()];
    for &known in known_moves {
        rows.push(row(tree, &position, known)?);
    }
    writeln!(io::stdout(), "{}", terminal::table(rows, &TEXT_COLUMNS))?;
    Ok(())
}

/// Plays the moves that the user typed. An argument may hold several.
fn position_after(arguments: &[String]) -> Result<Position, Error> {
    let words = arguments.iter().flat_map(|argument| argument.split_whitespace());
    let names = words.map(without_move_number).filter(|name| !name.is_empty());
    let mut position = Position::default();
    for (number, name) in (1..).zip(names) {
        let mv = position.parse_san(name).with_context(|| format!("move {number}, {name:.24?}"))?;
        position.play_unchecked(mv);
    }
    Ok(position)
}

/// Turns `1.e3` into `e3`, and a lone `1.` into nothing.
fn without_move_number(word: &str) -> &str {
    word.rsplit_once('.').map_or(word, |(_, name)| name)
}

fn row(tree: &OpeningTree, position: &Position, known: OpeningMove) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    let mut next = position.clone();
    for mv in tree.line(position, known) {
        names.push(next.san(mv)?);
        next.play_unchecked(mv);
    }
    let score = match known.score {
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::WinIn(plies) => format!("win {plies}"),
        Score::LossIn(plies) => format!("loss {plies}"),
    };
    let first = names.remove(0);
    Ok(vec![first, score, names.join(" ")])
}
