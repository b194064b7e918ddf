//! The flag `--threads`, which every command that shares its work among threads flattens into its arguments.

use anyhow::{Error, anyhow};
use clap::builder::RangedU64ValueParser;
use crossroads::platform::rayon_pool;
use rayon::ThreadPool;

/// The number that asks the library's pools for one thread on each core. A user cannot give it.
pub const ONE_FOR_EACH_CORE: usize = 0;

/// The most threads that a command accepts, unless it calls [`without_maximum`].
const MAX_THREADS: u64 = 512;

// A command with another default says so in the help, with `#[command(mut_arg("threads", ...))]`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Threads {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
}

impl Threads {
    /// The number that the user gave, or else the command's `default`.
    pub fn count_or(&self, default: usize) -> usize {
        self.threads.unwrap_or(default)
    }

    /// Starts as many threads as the user asked for, or else one for each core.
    pub fn pool(&self) -> Result<ThreadPool, Error> {
        let count = self.count_or(ONE_FOR_EACH_CORE);
        rayon_pool(count).map_err(|error| anyhow!("so many threads cannot be started: {error}"))
    }
}

/// Lets the flag take any positive number, for the commands that are run on the largest machines.
#[cfg(feature = "train")]
pub fn without_maximum(flag: clap::Arg) -> clap::Arg {
    flag.value_parser(RangedU64ValueParser::<usize>::new().range(1..))
}
