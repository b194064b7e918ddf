//! `crossroads perft`: counts move sequences, and checks suites and other engines.

mod against;
mod args;
mod count;
mod entries;
mod examinee;
mod mistakes;
pub mod other_engine;
mod schedule;
mod suite;
mod survey;

use std::process::ExitCode;

use anyhow::{Context, Error};
use crossroads::perft::{Counter, PerftCache};

pub use self::args::{Args, play, read_depth, read_position};

/// The exit status when two counts differ.
const DIFFERENT: u8 = 1;

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let cache = allocate_cache(&args)?;
    let counter = Counter::new(args.threads.count_or(1), cache.as_ref())?;
    let agreed = match (args.depth, &args.against) {
        (None, None) => suite::run(&args, &counter)?,
        (None, Some(command)) => survey::run(&args, &counter, command)?,
        (Some(depth), Some(command)) => against::run(&args, &counter, command, depth)?,
        (Some(depth), None) => {
            count::run(&args, &counter, depth)?;
            true
        }
    };
    Ok(if agreed { ExitCode::SUCCESS } else { ExitCode::from(DIFFERENT) })
}

/// The cache that `--hash` asks for, if any.
fn allocate_cache(args: &Args) -> Result<Option<PerftCache>, Error> {
    if args.hash == 0 {
        return Ok(None);
    }
    let cache = PerftCache::new(args.hash, args.seed)
        .with_context(|| format!("cannot allocate {} MiB for --hash", args.hash))?;
    Ok(Some(cache))
}
