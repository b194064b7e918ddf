//! `crossroads puzzles`: prints the built-in suite, or finds another in games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use crossroads::notation::pgn::{self, Reader};
use crossroads::puzzles::finder::{self, FoundPuzzle};
use crossroads::puzzles::{SUITE, Theme, select};
use crossroads::rules::Game;
use rayon::prelude::*;

use crate::threads::Threads;
use crate::{files, terminal};

/// The number of games that are read at a time, for the threads to share.
const BATCH_GAMES: usize = 64;

/// Print the built-in puzzles as EPD, or find others in games
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads puzzles | grep stalemate | crossroads solve -\n  \
                        crossroads puzzles find games.pgn > suite.epd")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the positions of games, or near them, in which one move is proven to win and every other to lose
    Find(FindArgs),
}

#[derive(clap::Args)]
struct FindArgs {
    /// The games; `-` is standard input
    file: PathBuf,
    /// The most puzzles of each theme
    #[arg(long, value_name = "N", default_value_t = 80, value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    count: usize,
    #[command(flatten)]
    threads: Threads,
}

/// A game, and its number in the file, counted from one.
struct NumberedGame {
    game: Game,
    number: usize,
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Some(Command::Find(args)) => find(&args).with_context(|| args.file.display().to_string()),
        None => {
            io::stdout().write_all(SUITE.as_bytes())?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn find(args: &FindArgs) -> Result<ExitCode> {
    let pool = args.threads.pool()?;
    let mut records = Reader::from_lines(files::lines(&args.file)?).peekable();
    let mut puzzles = Vec::new();
    let mut games_read = 0;
    let mut status = ExitCode::SUCCESS;
    let progress = terminal::progress_count("games");
    while records.peek().is_some() {
        let mut batch = Vec::new();
        for record in records.by_ref().take(BATCH_GAMES) {
            games_read += 1;
            let number = games_read;
            match record {
                Ok(record) => batch.push(NumberedGame { game: record.replay(), number }),
                Err(pgn::Error::Game(bad)) => {
                    progress.suspend(|| terminal::complain(format_args!("error: game {number} is left out: {bad}")));
                    status = ExitCode::FAILURE;
                }
                Err(error) => return Err(error.into()),
            }
        }
        let found = batch.par_iter().flat_map_iter(|NumberedGame { game, number }| finder::find(game, *number));
        pool.install(|| puzzles.par_extend(found));
        progress.set_position(games_read as u64);
    }
    drop(progress);
    ensure!(games_read > 0, "it holds no game");

    print_suite(&select(puzzles, args.count), games_read)?;
    Ok(status)
}

fn print_suite(puzzles: &[FoundPuzzle], games_read: usize) -> io::Result<()> {
    let theme_counts = Theme::ALL.map(|theme| {
        let count = puzzles.iter().filter(|found| found.puzzle.theme == theme).count();
        format!("{count} {theme}")
    });
    let mut out = io::stdout().lock();
    writeln!(out, "# Puzzles from {games_read} games: {}.", theme_counts.join(", "))?;
    writeln!(out, "# In each, bm wins by force and every other move loses by force.")?;
    for found in puzzles {
        writeln!(out, "{found}")?;
    }
    Ok(())
}
