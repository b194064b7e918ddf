//! `crossroads report`: the standings from PGN files.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::Error;
use crate::arena::results::{Games, Sprt, Standings, Unusable};

/// Replay the games in PGN files, and print the score, Elo, cross table and endings
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads report *.pgn\n  crossroads report games.pgn -sprt elo0=0 elo1=10")]
pub struct Args {
    /// PGN files, or - for standard input. `-sprt elo0=N elo1=N ...` replaces the test that the games name
    #[arg(required = true, value_name = "FILE", allow_hyphen_values = true)]
    words: Vec<PathBuf>,
}

pub fn run(Args { words }: Args) -> Result<ExitCode, Error> {
    let (paths, asked) = split(words)?;
    let mut standings = Standings::default();
    let mut seen = HashSet::new();
    let (mut sprt, mut bad, mut copies, mut unfinished) = (asked, 0u64, 0u64, 0u64);
    for path in &paths {
        for game in Games::open(path).with_context(|| path.display().to_string())? {
            match game {
                Ok(entry) if entry.verdict.is_none() => unfinished += 1,
                Ok(entry) if entry.identity.is_some_and(|identity| !seen.insert(identity)) => copies += 1,
                Ok(entry) => {
                    sprt = asked.or(entry.sprt).or(sprt);
                    standings.add(&entry);
                }
                Err(Unusable::Io(error)) => bail!("{}: {error}", path.display()),
                Err(error) => {
                    bad += 1;
                    let _ = writeln!(io::stderr(), "{}: {error}", path.display());
                }
            }
        }
    }
    let mut out = io::stdout().lock();
    write!(out, "{}", standings.summary(sprt))?;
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
