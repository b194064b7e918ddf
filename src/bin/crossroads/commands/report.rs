//! `crossroads report`: the standings from PGN files.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Error, bail};

use crate::files;
use crate::terminal::complain;
use crossroads::results::{Games, Sprt, Standings, Unusable};

/// Replay the games in PGN files, and print the score, Elo, cross table and endings
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads report *.pgn\n  crossroads report games.pgn -sprt elo0=0 elo1=10")]
pub struct Args {
    /// PGN files, or - for standard input. `-sprt elo0=N elo1=N ...` replaces the test that the games name
    #[arg(required = true, value_name = "FILE", allow_hyphen_values = true)]
    words: Vec<PathBuf>,
}

pub fn run(Args { words }: Args) -> Result<ExitCode, Error> {
    if words.iter().any(|word| matches!(word.to_str(), Some("--help" | "-h")) && !word.exists()) {
        <Args as clap::Args>::augment_args(clap::Command::new("crossroads report")).print_help()?;
        return Ok(ExitCode::SUCCESS);
    }
    let (paths, asked) = split(words)?;
    let mut standings = Standings::default();
    let (mut seen, mut runs, mut tests) = (HashSet::new(), HashSet::new(), Vec::new());
    let (mut bad, mut copies, mut unfinished) = (0u64, 0u64, 0u64);
    for path in &paths {
        for game in files::lines(path).map(Games::new).with_context(|| path.display().to_string())? {
            match game {
                Ok(entry) if entry.result.is_none() => unfinished += 1,
                Ok(entry) if entry.identity.is_some_and(|identity| !seen.insert(identity)) => copies += 1,
                Ok(entry) => {
                    standings.add(&entry);
                    tests.extend(entry.sprt.filter(|test| tests.len() < 2 && !tests.contains(test)));
                    runs.extend(entry.origin.map(|origin| (origin.fingerprint, origin.seed)));
                }
                Err(Unusable::Io(error)) => bail!("{}: {error}", path.display()),
                Err(error) => {
                    bad += 1;
                    complain(format_args!("{}: {error}", path.display()));
                }
            }
        }
    }
    let mut out = io::stdout().lock();
    let named = if let [test] = tests[..] { Some(test) } else { None };
    write!(out, "{}", crate::arena::summary::summary(&standings, asked.or(named)))?;
    if runs.len() > 1 {
        writeln!(out, "Pooled: {} runs, whose engines are told apart by name alone", runs.len())?;
    }
    if asked.is_none() && tests.len() > 1 {
        writeln!(out, "The games name different SPRTs: choose one with -sprt")?;
    }
    if bad + copies + unfinished > 0 {
        writeln!(out, "Left out: {bad} bad, {unfinished} unfinished, {copies} seen twice")?;
    }
    Ok(if bad > 0 || standings.games() == 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Parts the files from `-sprt` and its settings, which are spelled as for `match`.
fn split(words: Vec<PathBuf>) -> Result<(Vec<PathBuf>, Option<Sprt>), Error> {
    let (mut paths, mut settings) = (Vec::new(), None::<Vec<String>>);
    for word in words {
        match (word.to_str().filter(|_| !word.exists()), &mut settings) {
            (Some("-sprt" | "--sprt"), _) => settings = Some(Vec::new()),
            (Some(text), Some(settings)) if text.contains('=') => settings.push(text.into()),
            (Some(text), _) if text.starts_with('-') && text != "-" => bail!("{text} is not a flag of `report`"),
            _ => paths.push(word),
        }
    }
    if paths.is_empty() {
        bail!("no PGN file is named");
    }
    let sprt = settings.map(|words| Sprt::from_words(words.iter().map(String::as_str)));
    Ok((paths, sprt.transpose().context("-sprt")?))
}
