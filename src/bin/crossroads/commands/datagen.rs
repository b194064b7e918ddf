//! `crossroads datagen`: self-play for training.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Error, ensure};
use crossroads::eval::Network;
use crossroads::search::Settings;
use crossroads::training::{DataWriter, SelfPlay};

use crate::files;
use crate::terminal::progress_bar;
use crate::threads::{self, Threads};

/// Play the engine against itself, and append the positions to a data file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroads datagen round1.data --positions 5000000 --nodes 1000")]
#[command(mut_arg("threads", |flag| threads::without_maximum(flag).help("The games to play at once [default: one for each core]")))]
pub struct Args {
    /// The data file. If it exists, it is continued
    file: PathBuf,
    /// Stop when the file holds this many positions
    #[arg(long, default_value_t = 1_000_000)]
    positions: u64,
    /// The nodes after which a search starts no deeper iteration. With 0 it looks one ply ahead, which is much faster
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// Start most games from level endings of earlier ones
    #[arg(long)]
    endings: bool,
    /// Also record some of the positions that the searches evaluate, each scored by a search of half of --nodes
    #[arg(long)]
    leaves: bool,
    #[command(flatten)]
    threads: Threads,
    /// The seed of the openings [default: random, so that shards differ]
    #[arg(long)]
    seed: Option<u64>,
    /// The network to play with [default: the built-in one]
    #[arg(long)]
    network: Option<PathBuf>,
    /// Play with the classical evaluation, to make data for a first network
    #[arg(long, conflicts_with = "network")]
    classical: bool,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    ensure!(args.nodes > 0 || !args.leaves, "--leaves needs a search, so --nodes cannot be 0");
    let name = || args.file.display().to_string();
    let settings = Settings { network: network(&args)?, ..Settings::default() };
    let file = files::open_locked(&args.file).with_context(name)?;
    let writer = DataWriter::new(file).with_context(name)?;
    let seed = seed(&args, writer.samples());
    let progress = progress_bar(args.positions, "positions").with_position(writer.samples());
    progress.reset_eta();

    let writer = Mutex::new(writer);
    let writer = || writer.lock().unwrap_or_else(PoisonError::into_inner);
    let pool = args.threads.pool()?;
    let results = pool.broadcast(|thread| -> Result<(), Error> {
        let mut player = SelfPlay::new(settings.clone(), args.nodes, args.endings, seed ^ thread.index() as u64)?;
        player.set_records_leaves(args.leaves);
        while writer().samples() < args.positions {
            let samples = player.play();
            writer().append(&samples).with_context(name)?;
            progress.inc(samples.len() as u64);
        }
        Ok(())
    });
    progress.finish_and_clear();
    for result in results {
        result?;
    }
    writeln!(io::stdout(), "{} holds {} positions", name(), writer().samples())?;
    Ok(ExitCode::SUCCESS)
}

/// The network to play with, or `None` for the classical evaluation.
fn network(args: &Args) -> Result<Option<Arc<Network>>, Error> {
    if args.classical {
        return Ok(None);
    }
    let Some(path) = &args.network else { return Ok(Some(Network::embedded())) };
    let network = Network::load(path).with_context(|| path.display().to_string())?;
    Ok(Some(Arc::new(network)))
}

/// The seed of this run, into whose low bits each thread mixes its own number.
fn seed(args: &Args, samples_in_file: u64) -> u64 {
    let given = args.seed.unwrap_or_else(|| fastrand::u64(..));
    // Scrambling keeps the threads of runs with neighbouring seeds from getting the same seed.
    let scrambled = fastrand::Rng::with_seed(given).u64(..);
    // A file that is continued with the same seed must not get the same games again.
    scrambled ^ (samples_in_file << 16)
}
