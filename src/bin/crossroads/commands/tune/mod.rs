//! `crossroads tune`: sets the search's constants by games of the engine against itself.

mod games;
mod screening;
mod spsa;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Error, Result, bail, ensure};

use self::games::Pairs;
use self::screening::Screening;
use self::spsa::Run;
use super::r#match::{INTERRUPTED, self_match};
use crate::arena::player::Player;
use crate::arena::process;
use crate::files;
use crate::system::on_interrupt;
use crate::terminal::{progress_bar, table, warn};
use crossroads::search::{Tunable, tunables};

/// The pairs between two checkpoints.
const SAVE_INTERVAL: u64 = 25;
const MAX_BYTES: u64 = 1 << 20;

/// Tune the search's constants by SPSA
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroads tune run.json --groups pruning,depth --pairs 5000 -- -each nodes=5000")]
#[command(group = clap::ArgGroup::new("plan").multiple(true))]
pub struct Args {
    /// The file in which the run is kept
    file: PathBuf,
    /// Go on with the run in the file
    #[arg(long, conflicts_with = "plan")]
    resume: bool,
    /// The groups or the single constants to tune, with commas between
    #[arg(long, value_delimiter = ',', required_unless_present = "resume", group = "plan")]
    groups: Vec<String>,
    /// Keep the values, and measure each constant's high value against its low one
    #[arg(long, group = "plan")]
    screen: bool,
    /// The pairs of games to play
    #[arg(long, default_value = "5000", group = "plan")]
    pairs: NonZeroU64,
    /// The seed of the nudges and the openings [default: random]
    #[arg(long, group = "plan")]
    seed: Option<u64>,
    /// The pairs to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// How to play, as for `match`: -each, -openings, -resign, -draw and -maxmoves. An option is a constant's first value
    #[arg(last = true, value_name = "FLAGS", group = "plan")]
    flags: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let name = || args.file.display().to_string();
    let _lock = files::Lock::new(&args.file).with_context(name)?;
    let stored = args.resume.then(|| load(&args.file)).transpose().with_context(name)?;
    ensure!(args.resume || !args.file.exists(), "{} already exists: add --resume to go on from it", name());
    let mut tournament = self_match(stored.as_ref().map_or(&args.flags, |run| &run.flags))?;
    let run = stored.map_or_else(|| begin(&args, &tournament.players[0]), Ok)?;
    run.check()?;
    tournament.seed(run.seed);
    let save = |run: &Run| files::replace(&args.file, run.to_json().as_bytes()).with_context(name);
    save(&run)?;
    on_interrupt(process::interrupt_all)?;

    let progress = progress_bar(run.pairs, "pairs").with_position(run.played);
    progress.reset_eta();
    let numbers = Mutex::new(run.played..run.pairs);
    let run = Mutex::new(run);
    let work = || -> Result<()> {
        let mut pairs = Pairs::new(&tournament);
        while let Some(pair) = { lock(&numbers).next() } {
            let trial = lock(&run).trial(pair);
            let Some(lead) = pairs.play(pair, &trial.options)? else { break };
            let mut run = lock(&run);
            run.learn(&trial, lead);
            progress.inc(1);
            if run.played % SAVE_INTERVAL == 0 {
                save(&run)?;
            }
        }
        Ok(())
    };
    let result = thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work().inspect_err(|_| process::interrupt_all()));
        let workers: io::Result<Vec<_>> = (0..args.concurrency).map(start).collect();
        let workers = workers.inspect_err(|_| process::interrupt_all()).context("a thread cannot be started")?;
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    progress.finish_and_clear();
    let run = lock(&run);
    save(&run)?;
    result?;
    print(&run)?;
    if run.played < run.pairs {
        warn("stopped early; --resume goes on");
        return Ok(INTERRUPTED.into());
    }
    Ok(ExitCode::SUCCESS)
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn load(path: &Path) -> Result<Run> {
    let lines = files::lines(path)?.at_most(MAX_BYTES).map(|line| Ok(line?.text + "\n"));
    Run::from_json(&lines.collect::<io::Result<String>>()?)
}

fn begin(args: &Args, player: &Player) -> Result<Run> {
    let is_meant = |tunable: &Tunable, name: &String| [tunable.group, tunable.name].contains(&name.as_str());
    if let Some(name) = args.groups.iter().find(|name| !tunables().iter().any(|tunable| is_meant(tunable, name))) {
        let mut groups: Vec<_> = tunables().iter().map(|tunable| tunable.group).collect();
        groups.dedup();
        bail!("{name} is no constant, and none of the groups: {}", groups.join(", "));
    }
    let chosen = tunables().iter().filter(|tunable| args.groups.iter().any(|name| is_meant(tunable, name)));
    let first_value = |&Tunable { name, default, .. }| {
        let given = player.launch.option(name).map(str::parse::<i32>).transpose().context(name)?;
        Ok::<_, Error>((name.into(), given.unwrap_or(default).into()))
    };
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let mut run = Run::new(args.flags.clone(), seed, args.pairs.get(), chosen.map(first_value).collect::<Result<_>>()?);
    run.screening = args.screen.then(Screening::default);
    Ok(run)
}

fn print(run: &Run) -> io::Result<()> {
    let whole = |value: f64| (value.round() as i32).to_string();
    let row = |(tunable, value): (&Tunable, f64)| match &run.screening {
        None => vec![tunable.name.into(), tunable.default.to_string(), whole(value)],
        Some(screening) => {
            let [low, high] = run.levels(tunable, value).map(whole);
            let elo =
                screening.elo(tunable.name).and_then(|elo| Some(format!("{:+.0} +/- {:.0}", elo.value, elo.margin?)));
            vec![tunable.name.into(), low, high, elo.unwrap_or_else(|| "-".into())]
        }
    };
    let heading: &[&str] =
        if run.screening.is_some() { &["Constant", "Low", "High", "Elo"] } else { &["Constant", "Built in", "Tuned"] };
    let rows = std::iter::once(heading.iter().map(|&name| name.into()).collect()).chain(run.values().map(row));
    writeln!(io::stdout(), "{}\n{} of {} pairs played", table(rows, &[0]), run.played, run.pairs)
}
