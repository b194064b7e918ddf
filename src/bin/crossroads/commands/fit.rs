//! `crossroads fit`: fits the built-in weights and constants to self-play data.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, ensure};
use crossroads::eval::wdl::Model;
use crossroads::training::policy::{Accuracy, TrainedPolicy};
use crossroads::training::{Dataset, classical, wdl};

use crate::files;
use crate::terminal::progress_bar;

/// The mebibytes of positions to hold at a time.
const MEMORY_MIB: u32 = 512;
/// The classical weights are fitted to the same labels that a network gets by default.
const TD_LAMBDA: f32 = 0.5;

/// Fit the policy, the classical evaluation or the winning chances to the files that `datagen` wrote
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroads fit classical round1.data --output src/eval/classical/weights.rs")]
pub struct Args {
    #[command(subcommand)]
    target: Target,
}

#[derive(clap::Subcommand)]
enum Target {
    /// Train the policy, which tells the search what quiet moves to try first
    Policy {
        /// The data files
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The file of weights to write
        #[arg(long)]
        output: PathBuf,
        /// The passes over the data
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
        epochs: u32,
    },
    /// Fit every weight of the classical evaluation
    Classical {
        /// The data files
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The source file to write
        #[arg(long)]
        output: PathBuf,
        /// The passes over the data
        #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
        epochs: u32,
    },
    /// Fit the chances of a win, a draw and a loss at each value
    Wdl {
        /// The data files
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    match args.target {
        Target::Policy { files, output, epochs } => fit_policy(&files, &output, epochs)?,
        Target::Classical { files, output, epochs } => fit_classical(&files, &output, epochs)?,
        Target::Wdl { files } => fit_wdl(&files)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn fit_policy(data_files: &[PathBuf], output: &Path, epochs: u32) -> Result<(), Error> {
    let name = || output.display().to_string();
    ensure!(output.extension() == Some("policy".as_ref()), "{}: --output must be a .policy file", name());
    let lock = files::Lock::new(output).with_context(name)?;
    let mut data = Dataset::open(data_files, 0.0, MEMORY_MIB)?;
    let positions = data.training.positions();

    let progress = progress_bar(positions * u64::from(epochs), "positions");
    let policy = TrainedPolicy::fit(&mut data.training, epochs, |batch| progress.inc(batch as u64))?;
    progress.finish_and_clear();
    lock.replace(&policy.to_bytes()).with_context(name)?;

    if let Some(Accuracy { loss, first_choice }) = policy.validate(&mut data.validation)? {
        writeln!(io::stdout(), "best move first in {:.1}%, validation loss {loss:.6}", 100.0 * first_choice)?;
    }
    Ok(())
}

fn fit_classical(data_files: &[PathBuf], output: &Path, epochs: u32) -> Result<(), Error> {
    let name = || output.display().to_string();
    ensure!(output.extension() == Some("rs".as_ref()), "{}: --output must be a .rs file", name());
    let lock = files::Lock::new(output).with_context(name)?;
    let mut data = Dataset::open(data_files, TD_LAMBDA, MEMORY_MIB)?;
    let positions = data.training.positions();

    let progress = progress_bar(positions * u64::from(epochs), "positions");
    let weights = classical::Weights::fit(&mut data.training, epochs, |batch| progress.inc(batch as u64))?;
    progress.finish_and_clear();
    lock.replace(weights.to_string().as_bytes()).with_context(name)?;

    let loss = weights.validate(&mut data.validation)?;
    writeln!(io::stdout(), "{positions} positions: validation loss {loss:.6}")?;
    Ok(())
}

fn fit_wdl(data_files: &[PathBuf]) -> Result<(), Error> {
    // The model describes the search's own scores, so they are not blended with later ones.
    let mut data = Dataset::open(data_files, 0.0, MEMORY_MIB)?;
    let mut results = wdl::Results::default();
    for split in [&mut data.training, &mut data.validation] {
        split.shuffled(0, |samples| results.add(samples))?;
    }
    ensure!(results.positions() > 0, "the data files hold only decided positions");
    let Model { even_chance, spread } = results.fit();
    writeln!(io::stdout(), "{} positions: even_chance: {even_chance}, spread: {spread}", results.positions())?;
    Ok(())
}
