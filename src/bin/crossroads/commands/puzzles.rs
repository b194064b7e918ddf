//! `crossroads puzzles`: prints the built-in suite, or finds another in games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use rayon::prelude::*;

use crate::threads::Threads;
use crate::{files, terminal};
use crossroads::notation::pgn::{self, Reader};
use crossroads::puzzles::{SUITE, Theme, finder};

/// The games that are read before the threads share them.
const BATCH: usize = 64;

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
    Find(Find),
}

#[derive(clap::Args)]
struct Find {
    /// The games; `-` is standard input
    file: PathBuf,
    /// The most puzzles of each theme
    #[arg(long, value_name = "N", default_value_t = 80, value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    count: usize,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Some(Command::Find(args)) => find(&args).with_context(|| args.file.display().to_string()),
        None => Ok(io::stdout().write_all(SUITE.as_bytes()).map(|()| ExitCode::SUCCESS)?),
    }
}

fn find(args: &Find) -> Result<ExitCode> {
    let (pool, mut records) = (args.threads.pool()?, Reader::from_lines(files::lines(&args.file)?).peekable());
    let (mut finds, mut number, mut status) = (Vec::new(), 0, ExitCode::SUCCESS);
    let progress = terminal::progress_count("games");
    while records.peek().is_some() {
        let mut games = Vec::new();
        for record in records.by_ref().take(BATCH) {
            number += 1;
            match record {
                Ok(record) => games.push((record.replay(), number)),
                Err(pgn::Error::Game(bad)) => {
                    progress.suspend(|| terminal::complain(format_args!("error: game {number} is left out: {bad}")));
                    status = ExitCode::FAILURE;
                }
                Err(error) => return Err(error.into()),
            }
        }
        pool.install(|| finds.par_extend(games.par_iter().flat_map_iter(|(game, number)| finder::find(game, *number))));
        progress.set_position(number as u64);
    }
    drop(progress);
    ensure!(number > 0, "it holds no game");

    let (chosen, mut out) = (finder::select(finds, args.count), io::stdout().lock());
    let count = |theme| format!("{} {theme}", chosen.iter().filter(|find| find.puzzle.theme == theme).count());
    writeln!(out, "# Puzzles from {number} games: {}.", Theme::ALL.map(count).join(", "))?;
    writeln!(out, "# In each, bm wins by force and every other move loses by force.")?;
    chosen.iter().try_for_each(|find| writeln!(out, "{find}"))?;
    Ok(status)
}
