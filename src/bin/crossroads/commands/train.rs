//! `crossroads train`: fits a network to self-play data.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, anyhow, bail, ensure};
use crossroads::eval::nnue::{MAX_HIDDEN, Network, Shape, is_valid_width};
use crossroads::training::{Dataset, DatasetError, Recipe, Trainer, TrainingError};

use crate::files;
use crate::terminal::progress_bar;
use crate::threads::{self, Threads};

/// The number of hidden units, and of tactical ones, unless a flag or the network of `--from` has another.
const DEFAULT_UNITS: usize = 128;

/// Train a network on the files that `datagen` wrote
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroads train round1.data round2.data --output new.nnue")]
#[command(group = clap::ArgGroup::new("recipe").multiple(true))]
#[command(mut_arg("threads", threads::without_maximum))]
pub struct Args {
    /// The data files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The network to write. Each epoch also saves a checkpoint, under this name with `.checkpoint` added
    #[arg(long)]
    output: PathBuf,
    /// Go on from the checkpoint, with the settings stored in it
    #[arg(long, conflicts_with = "recipe")]
    resume: bool,
    /// Start from this network's weights, not from random ones. `--hidden` may add units to it
    #[arg(long, value_name = "NETWORK", group = "recipe")]
    from: Option<PathBuf>,
    /// The units in the hidden layer, a multiple of 32 [default: 128, or enough for `--from`]
    #[arg(long, value_name = "UNITS", group = "recipe")]
    hidden: Option<usize>,
    /// How many of them see the tactical features: all, or a multiple of 128 [default: 128, or enough for `--from`]
    #[arg(long, value_name = "UNITS", group = "recipe")]
    tactical: Option<usize>,
    /// The passes over the data
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..), group = "recipe")]
    epochs: u32,
    /// The size of the first step, from which it falls to zero
    #[arg(long, default_value_t = 0.004, value_parser = fraction, group = "recipe")]
    learning_rate: f32,
    /// How hard the weights are pulled towards zero
    #[arg(long, default_value_t = 0.2, value_parser = fraction, group = "recipe")]
    weight_decay: f32,
    /// The share of the target that is the game's result rather than the search's score
    #[arg(long, default_value_t = 0.0, value_parser = fraction, group = "recipe")]
    result_weight: f32,
    /// The share of each score that is replaced by that of the game's next position
    #[arg(long, default_value_t = 0.5, value_parser = fraction, group = "recipe")]
    td_lambda: f32,
    /// The seed of the first weights and of the shuffling
    #[arg(long, default_value_t = 1, group = "recipe")]
    seed: u32,
    #[command(flatten)]
    threads: Threads,
    /// The mebibytes of positions to hold at a time. More data than that is read again in each epoch
    #[arg(long, default_value_t = 512, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    match text.parse() {
        Ok(number) if (0.0..=1.0).contains(&number) => Ok(number),
        _ => Err("not a number from 0 to 1"),
    }
}

fn name(path: &Path) -> String {
    path.display().to_string()
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let checkpoint = files::with_suffix(&args.output, ".checkpoint");
    let network_lock = files::Lock::new(&args.output).with_context(|| name(&args.output))?;
    let checkpoint_lock = files::Lock::new(&checkpoint).with_context(|| name(&args.output))?;
    let mut trainer = begin(&args, &checkpoint)?;

    let mut data = open_data(&args, &mut trainer, &checkpoint)?;
    writeln!(io::stdout(), "{} positions, and {} held out", data.training.positions(), data.validation.positions())?;

    // Saving at once shows a full disk before any work is done.
    let save = |trainer: &Trainer| checkpoint_lock.replace(&trainer.to_checkpoint()).with_context(|| name(&checkpoint));
    save(&trainer)?;

    let epochs = trainer.recipe.epochs;
    let epochs_left = epochs.saturating_sub(trainer.epochs_done);
    let progress = progress_bar(data.training.positions() * u64::from(epochs_left), "positions");
    let pool = args.threads.pool()?;
    while trainer.epochs_done < epochs {
        let on_batch = |positions: usize| progress.inc(positions as u64);
        let training = pool.install(|| trainer.epoch(&mut data.training, on_batch)).map_err(with_advice)?;
        let validation = pool.install(|| trainer.validate(&mut data.validation))?;
        save(&trainer)?;
        let epoch = trainer.epochs_done;
        progress.suspend(|| {
            writeln!(
                io::stdout(),
                "epoch {epoch}/{epochs}: training loss {training:.6}, validation loss {validation:.6}"
            )
        })?;
    }
    progress.finish_and_clear();
    network_lock.create(trainer.network().as_bytes()).with_context(|| name(&args.output))?;
    Ok(ExitCode::SUCCESS)
}

/// Opens the data files, and refuses them if the run began with other ones.
fn open_data(args: &Args, trainer: &mut Trainer, checkpoint: &Path) -> Result<Dataset, Error> {
    let data = match Dataset::open(&args.files, trainer.recipe.td_lambda, args.memory) {
        Err(DatasetError::OutOfMemory { mebibytes }) => {
            bail!("--memory {mebibytes} does not fit: with less, the data is read in parts")
        }
        result => result?,
    };
    let original = *trainer.data.get_or_insert(data.id);
    ensure!(
        original == data.id,
        "{}: the run began with other data ({} positions, and these files hold {}): name its own files, unchanged",
        name(checkpoint),
        original.samples,
        data.id.samples
    );
    Ok(data)
}

/// Names the flag that can cure an error, if there is one.
fn with_advice(error: TrainingError) -> Error {
    match error {
        TrainingError::Diverged { .. } => anyhow!("{error}: begin one with a lower --learning-rate"),
        _ => error.into(),
    }
}

/// Starts a new run, or loads the one to resume. No earlier network or run is overwritten.
fn begin(args: &Args, checkpoint: &Path) -> Result<Trainer, Error> {
    if args.output.exists() {
        bail!("{} already exists: choose another --output", name(&args.output));
    }
    if args.resume {
        return Trainer::load(checkpoint).with_context(|| name(checkpoint));
    }
    ensure!(!checkpoint.exists(), "{} already exists: add --resume to go on from it", name(checkpoint));

    let load = |path: &PathBuf| Network::load(path).with_context(|| name(path));
    let parent = args.from.as_ref().map(load).transpose()?;
    let shape = shape(args, parent.as_ref())?;
    let &Args { epochs, learning_rate, weight_decay, result_weight, td_lambda, seed, .. } = args;
    let mut trainer =
        Trainer::new(Recipe { shape, epochs, learning_rate, weight_decay, result_weight, td_lambda, seed });
    if let Some(parent) = &parent {
        trainer.inherit(parent);
    }
    Ok(trainer)
}

/// The shape that the flags ask for. It must have room for all of `parent`, the network to start from.
fn shape(args: &Args, parent: Option<&Network>) -> Result<Shape, Error> {
    let minimum = parent.map_or(Shape { hidden: 0, tactical: 0 }, Network::shape);

    let hidden = args.hidden.unwrap_or(minimum.hidden.max(DEFAULT_UNITS));
    ensure!(is_valid_width(hidden), "--hidden {hidden} is not a multiple of 32 from 32 to {MAX_HIDDEN}");
    ensure!(hidden >= minimum.hidden, "--hidden must be at least the {} hidden units of --from", minimum.hidden);

    let default_tactical = minimum.tactical.max(1).next_multiple_of(DEFAULT_UNITS).min(hidden);
    let tactical = args.tactical.unwrap_or(default_tactical);
    let shape = Shape { hidden, tactical };
    ensure!(shape.is_valid(), "--tactical {tactical} is neither the same as --hidden nor a smaller multiple of 128");
    ensure!(
        tactical >= minimum.tactical,
        "--tactical must be at least the {} tactical units of --from",
        minimum.tactical
    );
    Ok(shape)
}
