//! `crossroads match`: a tournament between engines.

mod engine;
mod plan;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Error, anyhow};
use indicatif::{ProgressBar, ProgressStyle};

use self::plan::Plan;
use crate::app::arena::journal::Journal;
use crate::app::arena::process;
use crate::app::arena::tournament::{Progress, Tournament};
use crate::app::shard::Shard;
use crate::app::terminal::warn;
use crate::platform::on_interrupt;
use crate::results::Standings;

const HELP: &str = include_str!("help.txt");
/// The shell's status for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Play and referee a match or tournament between engines
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// See below
    #[arg(allow_hyphen_values = true)]
    flags: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let flags = words::group(&args.flags)?;
    if flags.iter().any(|flag| matches!(flag.name, "help" | "h")) {
        write!(io::stdout(), "{HELP}")?;
        return Ok(ExitCode::SUCCESS);
    }
    let plan = Plan::read(&flags)?;
    let mut tournament = plan.tournament(&flags)?;
    tournament.verify_engines().map_err(|(name, error)| anyhow!("{name} {error}"))?;
    let journal = plan.pgn.as_ref().map(|path| Journal::open(path).with_context(|| path.display().to_string()));
    let mut journal = journal.transpose()?;
    let mut progress = progress(&plan, &tournament, journal.as_mut())?;
    tournament.openings.seed(progress.seed);
    on_interrupt(process::interrupt_all)?;

    let runner = plan.runner();
    let bar = progress_bar(runner.share(&tournament), progress.standings.games())?;
    let mut observer = |line: &str, standings: &Standings| {
        bar.inc(1);
        let mut text = String::new();
        if bar.is_hidden() {
            text = format!("{line}\n");
        } else {
            bar.set_message(standings.headline().unwrap_or_default());
        }
        if standings.games().checked_rem(plan.rating_interval) == Some(0) {
            text += &format!("\n{}\n", standings.summary(tournament.sprt));
        }
        if !text.is_empty() && bar.suspend(|| io::stdout().write_all(text.as_bytes())).is_err() {
            process::interrupt_all();
        }
    };
    let result = runner.run(&tournament, &mut progress, journal, &mut observer);
    bar.finish_and_clear();

    let printed = write!(io::stdout(), "\n{}", progress.standings.summary(tournament.sprt));
    let stopped = process::is_interrupted();
    if let (true, Some(path)) = (stopped, &plan.pgn) {
        warn(format!("stopped early; the same command with -resume plays what {} lacks", path.display()));
    }
    result?;
    printed?;
    Ok(if stopped { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

fn progress(plan: &Plan, tournament: &Tournament, journal: Option<&mut Journal>) -> Result<Progress, Error> {
    // Shards must agree on the openings without talking to each other.
    let seed = plan.seed.or((plan.runner().shard != Shard::default()).then_some(0));
    let mut progress = Progress {
        fingerprint: tournament.fingerprint(),
        seed: seed.unwrap_or_else(|| fastrand::u32(..).into()),
        ..Progress::default()
    };
    if let Some(journal) = journal.filter(|_| plan.resume) {
        tournament.resume(journal, seed, &mut progress).with_context(|| journal.path().display().to_string())?;
    }
    Ok(progress)
}

/// Shown only at a terminal.
fn progress_bar(total: u64, done: u64) -> Result<ProgressBar, Error> {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    bar.tick();
    Ok(bar)
}
