//! `crossroads tablebase`: making, checking and reading endgame tables.

mod generate;
mod probe;
mod progress;
mod selection;
mod stats;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Error};
use crossroads::platform::Pool;

use crate::threads::Threads;
use selection::Selection;

const EXAMPLES: &str = "\
Examples:
  crossroads tablebase generate tables
  crossroads tablebase generate tables --material KVOvKC
  crossroads tablebase probe tables '5k/6/6/6/6/6/6/5K w'
  crossroads tablebase verify tables";

/// Make, check and read endgame tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |flag| flag.global(true)))]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve endings by backward analysis. A run that was stopped goes on where it was
    Generate(generate::Args),
    /// Print a position's value in plies, and then that of each move
    Probe {
        /// The folder of the tables
        dir: PathBuf,
        /// The position, with or without quotes
        #[arg(required = true)]
        fen: Vec<String>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Check every entry against its successors. The exit status is 1 if a table is wrong
    Verify(Selection),
    /// Print each material's shares of wins and losses, and its longest win
    Stats(stats::Args),
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let pool = || args.threads.pool().map(Pool::from);
    match args.command {
        Command::Generate(args) => generate::run(args, &pool()?),
        Command::Probe { dir, fen, json } => {
            let position = fen.join(" ").parse().context("the FEN")?;
            probe::run(&dir, &position, json)
        }
        Command::Verify(selection) => verify::run(selection, &pool()?),
        Command::Stats(args) => stats::run(args, &pool()?),
    }
}
