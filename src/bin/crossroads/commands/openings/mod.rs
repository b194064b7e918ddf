//! `crossroads openings`: balanced openings for matches, and the tree of the best lines.

mod book;
mod grow;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, ensure};

use crate::{files, terminal};
use crossroads::openings::OpeningTree;
use crossroads::rules::{Position, Score};

const EXAMPLES: &str = "\
Examples:
  crossroads openings --count 1000 --seed 7 > book.epd
  crossroads openings --count 50 --plies 12 --format pgn > book.pgn
  crossroads openings show e3
  crossroads openings grow tree.txt --positions 500";

/// Write distinct, balanced openings, or show or grow the tree of the best lines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    book: book::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the tree's moves in a position, with their scores for the side to move and their best lines
    Show {
        /// The moves from the start, such as e3 or e2e3
        moves: Vec<String>,
        /// The tree's file [default: the built-in tree]
        #[arg(long, value_name = "FILE")]
        tree: Option<PathBuf>,
    },
    /// Grow a tree by deep searches of the ends of its best lines
    Grow(grow::Args),
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    match args.command {
        None => book::run(args.book),
        Some(Command::Show { moves, tree: None }) => show(OpeningTree::embedded(), &moves),
        Some(Command::Show { moves, tree: Some(path) }) => show(&read_tree(&path)?, &moves),
        Some(Command::Grow(args)) => grow::run(args),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn read_tree(path: &Path) -> Result<OpeningTree, Error> {
    let read = || -> Result<_, Error> {
        Ok(files::lines(path)?.map(|line| Ok(line?.text + "\n")).collect::<io::Result<String>>()?.parse()?)
    };
    read().with_context(|| path.display().to_string())
}

fn show(tree: &OpeningTree, moves: &[String]) -> Result<(), Error> {
    let mut position = Position::default();
    // A move's number may stand before it, with or without a space.
    let words = moves.iter().flat_map(|list| list.split_whitespace()).filter_map(|word| word.rsplit('.').next());
    for (number, word) in (1..).zip(words.filter(|word| !word.is_empty())) {
        position.play_unchecked(position.parse_san(word).with_context(|| format!("move {number}, {word:.24?}"))?);
    }
    ensure!(!tree.moves(&position).is_empty(), "the tree does not have {position}");
    let mut rows = vec![["Move", "Score", "Best line"].map(String::from).to_vec()];
    for known in tree.moves(&position) {
        let (mut next, mut line) = (position.clone(), Vec::new());
        for mv in tree.line(&position, *known) {
            line.push(next.san(mv)?);
            next.play_unchecked(mv);
        }
        let score = match known.score {
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::WinIn(plies) => format!("win {plies}"),
            Score::LossIn(plies) => format!("loss {plies}"),
        };
        rows.push(vec![line.remove(0), score, line.join(" ")]);
    }
    Ok(writeln!(io::stdout(), "{}", terminal::table(rows, &[0, 2]))?)
}
