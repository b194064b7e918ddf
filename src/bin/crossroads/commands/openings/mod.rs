//! `crossroads openings`: balanced openings for matches, and the tree of the best lines.

mod book;
mod grow;
mod show;
mod tree_file;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Error;
use crossroads::openings::OpeningTree;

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
        None => book::run(args.book)?,
        Some(Command::Show { moves, tree: None }) => show::run(OpeningTree::embedded(), &moves)?,
        Some(Command::Show { moves, tree: Some(path) }) => show::run(&tree_file::read(&path)?, &moves)?,
        Some(Command::Grow(args)) => grow::run(args)?,
    }
    Ok(ExitCode::SUCCESS)
}
