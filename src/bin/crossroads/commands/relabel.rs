//! `crossroads relabel`: scores the positions of data files by the mean of several networks.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, ensure};
use crossroads::Position;
use crossroads::eval::Network;
use crossroads::training::data_file::{count_samples, read_samples};
use crossroads::training::{DataError, DataWriter, Sample};

use crate::files;

/// The number of samples that are read and written at a time.
const CHUNK: u64 = 1 << 14;

/// Copy training data with each score replaced by the mean of several networks, for one network to learn them all
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  crossroads relabel round1.data --network a.nnue --network b.nnue --output mean.data"
)]
pub struct Args {
    /// The data files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A network. One that is named twice counts twice
    #[arg(long = "network", value_name = "NETWORK", required = true)]
    networks: Vec<PathBuf>,
    /// The data file to write, which must not exist
    #[arg(long)]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let name = |path: &Path| path.display().to_string();
    let output = || name(&args.output);
    let lock = files::Lock::new(&args.output).with_context(output)?;
    ensure!(!args.output.exists(), "{} already exists: choose another --output", output());
    let load = |path: &PathBuf| Network::load(path).with_context(|| name(path));
    let networks: Vec<_> = args.networks.iter().map(load).collect::<Result<_, _>>()?;

    let draft = lock.draft().with_context(output)?;
    let mut writer = DataWriter::new(draft.reopen().with_context(output)?).with_context(output)?;
    for path in &args.files {
        let mut file = File::open(path).with_context(|| name(path))?;
        let count = count_samples(&mut file).with_context(|| name(path))?;
        for first in (0..count).step_by(CHUNK as usize) {
            let len = (count - first).min(CHUNK) as usize;
            let samples = relabel_chunk(&mut file, first, len, &networks).with_context(|| name(path))?;
            writer.append(&samples).with_context(output)?;
        }
    }
    let positions = writer.samples();
    drop(writer);
    lock.commit(draft).with_context(output)?;
    writeln!(io::stdout(), "{} holds {positions} positions", output())?;
    Ok(ExitCode::SUCCESS)
}

/// Reads `len` samples from the one with the index `first`, and gives each the mean value of `networks`.
fn relabel_chunk(file: &mut File, first: u64, len: usize, networks: &[Network]) -> Result<Vec<Sample>, DataError> {
    let mut samples = vec![Sample::new(&Position::default(), 0); len];
    read_samples(file, first, &mut samples)?;
    for (number, sample) in (first + 1..).zip(&mut samples) {
        let position = sample.position().ok_or(DataError::Damaged(number))?;
        let total: i64 = networks.iter().map(|network| i64::from(network.value(&position))).sum();
        sample.set_score((total / networks.len() as i64) as i16);
    }
    Ok(samples)
}
