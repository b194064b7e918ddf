//! `-config`: a file with a run's arguments and results, from which it goes on.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crossroads::notation::pgn::Record;
use crossroads::notation::text::decode;
use crossroads::results::{Entry, Termination};
use crossroads::rules::{ByColor, Color, Ending, GameResult};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fastchess_state;
use super::words::{Flag, truth, unsupported};
use crate::arena::tournament::{Progress, Tournament};
use crate::files;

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
    /// `None` in a state that fastchess saved.
    match_id: Option<String>,
    pub seed: u64,
    /// Each game's index, result and termination.
    games: Vec<(u64, usize, usize)>,
    /// In a knockout, White and Red of each. Without them, its games were played one at a time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    players: Vec<[usize; 2]>,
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
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        let text = &decode(&bytes)?;
        if let Some(state) =
            serde_json::from_str(text).ok().filter(|state: &Self| state.format == FORMAT && state.match_id.is_some())
        {
            return Ok(state);
        }
        const REFUSAL: &str = "not a state that `crossroads match` or fastchess saved";
        let json: Value = serde_json::from_str(text).context(REFUSAL)?;
        ensure!(fastchess_state::is_one(&json), REFUSAL);
        let results = (0..).zip(fastchess_state::results(&json)?);
        Ok(Self {
            arguments: fastchess_state::arguments(&json),
            seed: json["seed"].as_u64().unwrap_or_default(),
            games: results.map(|(index, result)| game(index, result, Termination::Unknown)).collect(),
            ..Self::default()
        })
    }

    /// Refuses a name that some other file has. A state of fastchess's, which it would replace too, is kept beside it.
    pub fn make_way(path: &Path) -> Result<()> {
        let refusal = || format!("{} is kept; choose another with -config outname=FILE", path.display());
        if path.exists() && Self::load(path).with_context(refusal)?.match_id.is_none() {
            files::Lock::new(&files::free_name(path, "bak"))?.create(&fs::read(path)?)?;
        }
        Ok(())
    }

    pub fn save(path: &Path, arguments: &[String], tournament: &Tournament, progress: &Progress) -> io::Result<()> {
        let games = progress.played.iter().map(|(&index, played)| game(index, played.result, played.termination));
        let players = progress.played.values().map(|played| played.players.0);
        let state = Self {
            format: FORMAT.into(),
            arguments: arguments.into(),
            match_id: Some(progress.fingerprint.clone()),
            seed: progress.seed,
            games: games.collect(),
            players: players.filter(|_| tournament.schedule.knockout.is_some()).collect(),
        };
        files::Lock::wait(path)?.replace(&serde_json::to_vec(&state)?)
    }

    /// Adds the saved games that `progress` lacks.
    pub fn restore(&self, tournament: &Tournament, progress: &mut Progress) -> Result<()> {
        ensure!(self.match_id.as_ref().is_none_or(|id| *id == progress.fingerprint), OtherSettings);
        let schedule = &tournament.schedule;
        for (place, &(index, result, termination)) in self.games.iter().enumerate() {
            let players = self.players.get(place).copied();
            let is_sound = players.is_none_or(|[white, red]| white != red && white.max(red) < tournament.players.len());
            let ending = RESULTS.get(result).zip(TERMINATIONS.get(termination)).filter(|_| is_sound);
            let (&result, &termination) = ending.with_context(|| format!("game {index} is damaged"))?;
            let fixture = match tournament.bracket(progress, &BTreeMap::new()) {
                Some(bracket) => {
                    players.map(ByColor).or(bracket.next_players()).map(|players| bracket.fixture(index, players))
                }
                None => (index < schedule.game_count()).then(|| schedule.fixture(index)),
            };
            if let Some(fixture) = fixture.filter(|_| !progress.played.contains_key(&index)) {
                let mut record = Record::default();
                tournament.label(&mut record, fixture, termination, progress);
                // The state has no moves, so it cannot tell which of its games are copies.
                progress.add(index, &Entry { identity: None, ..Entry::new(&record, Some(result), termination) });
            }
        }
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("its games were played with other settings: add stats=false")]
pub struct OtherSettings;

fn game(index: u64, result: GameResult, termination: Termination) -> (u64, usize, usize) {
    let result = RESULTS.iter().position(|&known| known == result).unwrap_or_default();
    (index, result, TERMINATIONS.iter().position(|&known| known == termination).unwrap_or_default())
}
