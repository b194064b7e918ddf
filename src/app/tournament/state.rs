//! `-config`: a file with a run's arguments and results, from which it goes on.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::words::{Flag, truth, unsupported};
use crate::app::arena::tournament::{Progress, Tournament};
use crate::app::files;
use crate::notation::pgn::Record;
use crate::results::{Entry, Termination};
use crate::rules::{Color, Ending, GameResult};

const FORMAT: &str = "crossroads match state 1";
pub const DEFAULT_NAME: &str = "config.json";
/// Room for millions of games.
const MAX_BYTES: u64 = 128 << 20;
/// The file holds places in these two lists, so they may only grow.
const RESULTS: [GameResult; 3] = [GameResult::Win(Color::Black), GameResult::Draw, GameResult::Win(Color::White)];
const TERMINATIONS: [Termination; 12] = [
    Termination::Unknown,
    Termination::Rule(Ending::Race),
    Termination::Rule(Ending::Checkmate),
    Termination::Rule(Ending::Stalemate),
    Termination::Rule(Ending::Repetition),
    Termination::Rule(Ending::FiftyMoves),
    Termination::Adjudication,
    Termination::Resignation,
    Termination::Time,
    Termination::IllegalMove,
    Termination::Crash,
    Termination::Stall,
];

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    format: String,
    pub arguments: Vec<String>,
    match_id: String,
    pub seed: u64,
    /// Each game's index, result and termination.
    games: Vec<(u64, usize, usize)>,
}

/// What `-config` asks for.
#[derive(Default)]
pub struct Config {
    /// The arguments that were read. They come before those of the command line.
    pub arguments: Vec<String>,
    /// The run to go on with.
    pub state: Option<State>,
    pub path: Option<PathBuf>,
}

impl Config {
    pub fn read(flag: &Flag) -> Result<Self> {
        let (mut file, mut out_name, mut discards, mut has_stats) = (None, None, false, true);
        flag.settings(|key, value| {
            match key {
                "file" => file = Some(PathBuf::from(value)),
                "outname" => out_name = Some(PathBuf::from(value)),
                "discard" => discards = truth(value)?,
                "stats" => has_stats = truth(value)?,
                _ => return Err(unsupported()),
            }
            Ok(())
        })?;
        let load = |path: &PathBuf| State::load(path).with_context(|| path.display().to_string());
        let state = file.as_ref().filter(|_| !discards).map(load).transpose()?;
        let arguments = state.as_ref().map(|state| state.arguments.clone()).unwrap_or_default();
        let path = out_name.or(file).unwrap_or(DEFAULT_NAME.into());
        Ok(Self { arguments, state: state.filter(|_| has_stats), path: Some(path) })
    }
}

impl State {
    fn load(path: &Path) -> Result<Self> {
        let mut text = String::new();
        File::open(path)?.take(MAX_BYTES).read_to_string(&mut text)?;
        let state = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok();
        state.filter(|state: &Self| state.format == FORMAT).context("not a state that `crossroads match` saved")
    }

    /// Refuses a name that some other file has.
    pub fn check_place(path: &Path) -> Result<()> {
        if path.exists() {
            Self::load(path)
                .with_context(|| format!("{} is kept; choose another with -config outname=FILE", path.display()))?;
        }
        Ok(())
    }

    pub fn save(path: &Path, arguments: &[String], progress: &Progress) -> io::Result<()> {
        let games = progress.played.iter().map(|(&index, (result, termination))| {
            let result = RESULTS.iter().position(|known| known == result).unwrap_or_default();
            (index, result, TERMINATIONS.iter().position(|known| known == termination).unwrap_or_default())
        });
        let (match_id, seed) = (progress.fingerprint.clone(), progress.seed);
        let state = Self { format: FORMAT.into(), arguments: arguments.into(), match_id, seed, games: games.collect() };
        files::replace(path, &serde_json::to_vec(&state)?)
    }

    /// Adds the saved games that `progress` lacks.
    pub fn restore(&self, tournament: &Tournament, progress: &mut Progress) -> Result<()> {
        ensure!(self.match_id == progress.fingerprint, "its games were played with other settings: add stats=false");
        for &(index, result, termination) in &self.games {
            let ending = RESULTS.get(result).zip(TERMINATIONS.get(termination));
            let (&result, &termination) = ending.with_context(|| format!("game {index} is damaged"))?;
            if let Some(fixture) = tournament.fixture(index, progress).filter(|_| !progress.played.contains_key(&index))
            {
                let mut record = Record::default();
                tournament.label(&mut record, fixture, termination, progress);
                progress.add(index, &Entry::new(&record, Some(result), termination));
            }
        }
        Ok(())
    }
}
