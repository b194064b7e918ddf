//! `crossroads report`: the standings from PGN files.

mod json;

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, bail, ensure};
use crossroads::results::{Added, Entry, Games, Sprt, Standings, Unusable};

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

    let mut report = Report { chosen_test, ..Report::default() };
    for path in paths {
        report.add_file(path)?;
    }
    if args.json {
        crate::json::print(json::object(&report))?;
    } else {
        report.print()?;
    }
    Ok(if report.bad > 0 || report.standings.games() == 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// What the files that have been read add up to.
#[derive(Default)]
struct Report {
    standings: Standings,
    runs: HashSet<Run>,
    /// The SPRT of the command line.
    chosen_test: Option<Sprt>,
    /// The first SPRT that a game names.
    named_test: Option<Sprt>,
    named_tests_differ: bool,
    bad: u64,
    unfinished: u64,
}

/// One run of `crossroads match`.
#[derive(PartialEq, Eq, Hash)]
struct Run {
    fingerprint: String,
    seed: u64,
}

impl Report {
    fn add_file(&mut self, path: &Path) -> Result<(), Error> {
        let lines = files::lines(path).with_context(|| path.display().to_string())?;
        for game in Games::new(lines) {
            match game {
                Ok(entry) => self.add_game(entry),
                Err(Unusable::Io(error)) => bail!("{}: {error}", path.display()),
                Err(error) => {
                    self.bad += 1;
                    complain(format_args!("{}: {error}", path.display()));
                }
            }
        }
        Ok(())
    }

    fn add_game(&mut self, entry: Entry) {
        match self.standings.add(&entry) {
            Added::New => {}
            Added::Copy => return,
            Added::Unfinished => {
                self.unfinished += 1;
                return;
            }
        }
        if let Some(test) = entry.sprt {
            let first_test = *self.named_test.get_or_insert(test);
            self.named_tests_differ |= test != first_test;
        }
        if let Some(origin) = entry.origin {
            self.runs.insert(Run { fingerprint: origin.fingerprint, seed: origin.seed });
        }
    }

    /// The test of the command line, or else the one that the games agree on.
    fn test(&self) -> Option<Sprt> {
        let agreed_test = if self.named_tests_differ { None } else { self.named_test };
        self.chosen_test.or(agreed_test)
    }

    fn print(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        write!(out, "{}", summary(&self.standings, self.test()))?;
        if self.runs.len() > 1 {
            writeln!(out, "Pooled: {} runs, whose engines are told apart by name alone", self.runs.len())?;
        }
        if self.chosen_test.is_none() && self.named_tests_differ {
            writeln!(out, "The games name different SPRTs: choose one with -sprt")?;
        }
        let Self { bad, unfinished, .. } = self;
        if bad + unfinished > 0 {
            writeln!(out, "Left out: {bad} bad, {unfinished} unfinished")?;
        }
        Ok(())
    }
}
