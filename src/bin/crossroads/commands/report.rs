//! `crossroads report`: the standings from PGN files.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, bail, ensure};
use crossroads::results::{Games, Report, Sprt, Unusable};

use crate::files;
use crate::summary::summary;
use crate::terminal::complain;

const EXAMPLES: &str = "\
Examples:
  crossroads report *.pgn --json
  crossroads report games.pgn -sprt elo0=0 elo1=10";

/// Replay the games in PGN files, and print the score, Elo, cross table and endings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "sprt")]
    files: Vec<PathBuf>,
    /// Replace the test that the games name, as in `elo0=0 elo1=10`. It may be spelled -sprt, as for `match`
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Vec<PathBuf>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

/// Turns `-sprt`, which is how `match` spells the flag, into `--sprt`. Clap has no long flags with a single dash.
pub fn respell_sprt_flag(arguments: &mut [OsString]) {
    for argument in arguments {
        if argument == "-sprt" {
            *argument = "--sprt".into();
        }
    }
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    // Clap gives `--sprt` every word up to the next flag, so files that follow the settings arrive among them.
    let mut paths: Vec<&Path> = args.files.iter().map(PathBuf::as_path).collect();
    let mut settings = Vec::new();
    for word in &args.sprt {
        match word.to_str() {
            Some(setting) if setting.contains('=') && !word.exists() => settings.push(setting),
            _ => paths.push(word),
        }
    }
    ensure!(!paths.is_empty(), "no PGN file is named");
    let chosen_test = if args.sprt.is_empty() { None } else { Some(Sprt::from_words(settings).context("-sprt")?) };

    let mut report = Report::default();
    report.chosen_test = chosen_test;
    for path in paths {
        add_file(&mut report, path)?;
    }
    if args.json {
        crate::json::print(&report)?;
    } else {
        print(&report)?;
    }
    Ok(if report.bad > 0 || report.standings.games() == 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn add_file(report: &mut Report, path: &Path) -> Result<(), Error> {
    let lines = files::lines(path).with_context(|| path.display().to_string())?;
    for game in Games::new(lines) {
        match game {
            Ok(entry) => {
                report.add(&entry);
            }
            Err(Unusable::Io(error)) => bail!("{}: {error}", path.display()),
            Err(error) => {
                report.bad += 1;
                complain(format_args!("{}: {error}", path.display()));
            }
        }
    }
    Ok(())
}

fn print(report: &Report) -> io::Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "{}", summary(&report.standings, report.test()))?;
    if report.runs() > 1 {
        writeln!(out, "Pooled: {} runs, whose engines are told apart by name alone", report.runs())?;
    }
    if report.chosen_test.is_none() && report.named_tests_differ() {
        writeln!(out, "The games name different SPRTs: choose one with -sprt")?;
    }
    let Report { bad, unfinished, .. } = report;
    if bad + unfinished > 0 {
        writeln!(out, "Left out: {bad} bad, {unfinished} unfinished")?;
    }
    Ok(())
}
