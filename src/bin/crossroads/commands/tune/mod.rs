//! `crossroads tune`: sets the search's constants by games of the engine against itself.

mod games;
mod screening;
mod spsa;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use crossroads::search::{Tunable, tunables};

use self::games::PairRunner;
use self::screening::Screening;
use self::spsa::{Levels, Run};
use super::r#match::{INTERRUPTED, self_match};
use crate::arena::player::Player;
use crate::arena::run::possible_concurrency;
use crate::arena::shuffle::Generator;
use crate::arena::supervisor::Supervisor;
use crate::files;
use crate::terminal::{progress_bar, table, warn};

/// The run is saved after every so many pairs.
const SAVE_INTERVAL: u64 = 25;
/// A run's file may be no larger than this.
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
    let file = files::Lock::new(&args.file).with_context(name)?;
    let stored = if args.resume { Some(load(&args.file).with_context(name)?) } else { None };
    ensure!(args.resume || !args.file.exists(), "{} already exists: add --resume to go on from it", name());
    let mut plan = self_match(stored.as_ref().map_or(&args.flags, |run| &run.flags))?;
    let run = match stored {
        Some(run) => run,
        None => begin(&args, &plan.tournament.players[0])?,
    };
    run.check()?;
    plan.openings.shuffle(Generator::Wyrand, run.seed);
    let save = |run: &Run| file.replace(run.to_json().as_bytes()).with_context(name);
    save(&run)?;
    plan.tournament.referee.supervisor.cancel_on_interrupt()?;

    let progress = progress_bar(run.pairs, "pairs").with_position(run.played);
    progress.reset_eta();
    let unplayed = Mutex::new(run.played..run.pairs);
    let next_pair = || lock(&unplayed).next();
    let run = Mutex::new(run);
    let openings = Mutex::new(plan.openings);
    let work = || -> Result<()> {
        let mut runner = PairRunner::new(&plan.tournament.referee, &plan.tournament.players);
        while let Some(pair) = next_pair() {
            let trial = lock(&run).trial(pair);
            let opening = lock(&openings).get(pair);
            let Some(lead) = runner.play(&opening, &trial.options)? else { break };
            let mut run = lock(&run);
            run.learn(&trial, lead);
            progress.inc(1);
            if run.played % SAVE_INTERVAL == 0 {
                save(&run)?;
            }
        }
        Ok(())
    };
    let result = on_threads(possible_concurrency(args.concurrency.into()), &plan.tournament.referee.supervisor, work);
    progress.finish_and_clear();

    // What was learned is saved even if a thread failed.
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

/// Runs `work` on `count` threads at once. A failure on one interrupts the games on all the others.
fn on_threads(count: usize, supervisor: &Supervisor, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    let work_or_interrupt = || work().inspect_err(|_| supervisor.cancel());
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for _ in 0..count {
            let worker = thread::Builder::new().spawn_scoped(scope, work_or_interrupt);
            workers.push(worker.inspect_err(|_| supervisor.cancel()).context("a thread cannot be started")?);
        }
        for worker in workers {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(())
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn load(path: &Path) -> Result<Run> {
    let lines = files::lines(path)?.at_most(MAX_BYTES).map(|line| Ok(line?.text + "\n"));
    Run::from_json(&lines.collect::<io::Result<String>>()?)
}

/// Starts a new run. Each constant begins at the value that `player` has as an option, or else at its default.
fn begin(args: &Args, player: &Player) -> Result<Run> {
    let mut values = BTreeMap::new();
    for tunable in chosen_constants(&args.groups)? {
        let value: i32 = match player.launch.option(tunable.name) {
            Some(text) => text.parse().context(tunable.name)?,
            None => tunable.default,
        };
        values.insert(tunable.name.into(), value.into());
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let mut run = Run::new(args.flags.clone(), seed, args.pairs.get(), values);
    run.screening = args.screen.then(Screening::default);
    Ok(run)
}

/// The constants that `names` select, each by its own name or by that of its group.
fn chosen_constants(names: &[String]) -> Result<Vec<&'static Tunable>> {
    let selects = |name: &str, tunable: &Tunable| name == tunable.group || name == tunable.name;
    for name in names {
        if !tunables().iter().any(|tunable| selects(name, tunable)) {
            let mut groups: Vec<_> = tunables().iter().map(|tunable| tunable.group).collect();
            groups.dedup();
            bail!("{name} is no constant, and none of the groups: {}", groups.join(", "));
        }
    }
    Ok(tunables().iter().filter(|tunable| names.iter().any(|name| selects(name, tunable))).collect())
}

fn print(run: &Run) -> io::Result<()> {
    let rows = match &run.screening {
        Some(screening) => screening_rows(run, screening),
        None => tuning_rows(run),
    };
    writeln!(io::stdout(), "{}\n{} of {} pairs played", table(rows, &[0]), run.played, run.pairs)
}

fn tuning_rows(run: &Run) -> Vec<Vec<String>> {
    let mut rows = vec![vec!["Constant".into(), "Built in".into(), "Tuned".into()]];
    for (tunable, value) in run.values() {
        rows.push(vec![tunable.name.into(), tunable.default.to_string(), rounded(value)]);
    }
    rows
}

fn screening_rows(run: &Run, screening: &Screening) -> Vec<Vec<String>> {
    let mut rows = vec![vec!["Constant".into(), "Low".into(), "High".into(), "Elo".into()]];
    for (tunable, value) in run.values() {
        let Levels { low, high } = run.levels(tunable, value);
        let elo = if let Some(elo) = screening.elo(tunable.name)
            && let Some(margin) = elo.margin
        {
            format!("{:+.0} +/- {margin:.0}", elo.value)
        } else {
            "-".into()
        };
        rows.push(vec![tunable.name.into(), rounded(low), rounded(high), elo]);
    }
    rows
}

fn rounded(value: f64) -> String {
    (value.round() as i32).to_string()
}
