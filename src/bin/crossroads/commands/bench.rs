//! `crossroads bench`: the search's signature and speed.

use std::io;
use std::process::ExitCode;

use anyhow::Error;
use crossroads::search::{BENCH_DEPTH, Signals, bench};

/// Search a fixed set of positions, and print the node count and the speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroads bench")]
pub struct Args {
    /// The depth of each search, in plies
    #[arg(default_value_t = BENCH_DEPTH)]
    depth: u32,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    bench(args.depth, &Signals::new(), &mut io::stdout().lock())?;
    Ok(ExitCode::SUCCESS)
}
