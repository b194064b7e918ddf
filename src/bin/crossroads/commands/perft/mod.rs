//! `crossroads perft`: counts move sequences, and checks suites and other engines.

mod against;
mod args;
pub mod checkpoint;
mod count;
pub mod other_engine;
mod suite;

use std::process::ExitCode;

use anyhow::{Context, Error};
pub use args::{Args, play, read_depth, read_position};

use crossroads::perft::{Counter, PerftCache};

/// The exit status when two counts differ.
const DIFFERENT: u8 = 1;

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let allocate = || {
        PerftCache::new(args.hash, args.seed).with_context(|| format!("cannot allocate {} MiB for --hash", args.hash))
    };
    let table = (args.hash > 0).then(allocate).transpose()?;
    let counter = Counter::new(args.threads.count_or(1), table.as_ref())?;
    let agreed = match (args.depth, &args.against) {
        (None, _) => suite::run(&args, &counter)?,
        (Some(depth), Some(command)) => against::run(&args, &counter, command, depth)?,
        (Some(depth), None) => count::run(&args, &counter, depth).map(|()| true)?,
    };
    Ok(if agreed { ExitCode::SUCCESS } else { ExitCode::from(DIFFERENT) })
}
