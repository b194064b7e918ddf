//! The format of the file that `-config` reads: a run's arguments and results.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use crossroads::notation::pgn::{Reader, Record};
use crossroads::notation::text::decode;
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Color, Ending, Game, GameResult};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fastchess;
use super::history::{History, StoredGame, StoredOpening, damaged};
use crate::arena::openings::Openings;
use crate::arena::progress::Played;
use crate::arena::tournament::Tournament;

const FORMAT: &str = "crossroads match state 2";
/// It lacks the setups, pairs, identities and openings, and has the players only in a knockout.
const FIRST_FORMAT: &str = "crossroads match state 1";
/// Room for millions of games.
const MAX_BYTES: u64 = 512 << 20;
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
    pub match_id: Option<String>,
    pub seed: u64,
    /// One for each engine.
    #[serde(default)]
    setups: Vec<String>,
    /// Each game's index, result and termination. The lists that follow are in the same order.
    games: Vec<(u64, usize, usize)>,
    /// White and Red. A knockout that lacks them was played one game at a time.
    #[serde(default)]
    players: Vec<[usize; 2]>,
    #[serde(default)]
    pairs: Vec<u64>,
    #[serde(default)]
    identities: Vec<Option<u64>>,
    /// The opening of each pair that has only one of its games, in PGN, by the number of the pair.
    #[serde(default)]
    half_pairs: BTreeMap<u64, String>,
}

impl State {
    /// The state of a run that is about to start, and has `restored` these games.
    pub fn new(arguments: &[String], tournament: &Tournament, restored: &[Played], openings: &Openings) -> Self {
        let mut state = Self {
            format: FORMAT.into(),
            arguments: arguments.into(),
            match_id: Some(tournament.id.clone()),
            seed: tournament.seed,
            setups: tournament.players.iter().map(|player| player.setup.clone()).collect(),
            ..Self::default()
        };
        restored.iter().for_each(|&game| state.add(game, openings.pinned(game.fixture.opening)));
        state
    }

    pub fn load(path: &Path) -> Result<Self> {
        const REFUSAL: &str = "not a state that `crossroads match` or fastchess saved";
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        let text = &decode(&bytes)?;
        if let Ok(state) = serde_json::from_str::<Self>(text)
            && matches!(state.format.as_str(), FORMAT | FIRST_FORMAT)
            && state.match_id.is_some()
        {
            return Ok(state);
        }
        let json: Value = serde_json::from_str(text).context(REFUSAL)?;
        ensure!(fastchess::is_state(&json), REFUSAL);
        let seed = json["seed"].as_u64().unwrap_or_default();
        let mut state = Self { arguments: fastchess::arguments(&json), seed, ..Self::default() };
        for (index, result) in (0..).zip(fastchess::results(&json)?) {
            state.add_result(index, result, Termination::Unknown);
        }
        Ok(state)
    }

    /// Adds a game. Its opening, if that is known, is kept until the other game of its pair is added.
    pub fn add(&mut self, Played { fixture, result, termination, identity }: Played, opening: Option<&Game>) {
        self.add_result(fixture.index, result, termination);
        self.players.push(fixture.players.0);
        self.pairs.push(fixture.pair);
        self.identities.push(identity);
        if self.half_pairs.remove(&fixture.pair).is_none()
            && let Some(opening) = opening
        {
            self.half_pairs.insert(fixture.pair, Record::from(opening).to_string());
        }
    }

    fn opening_of(&self, pair: u64) -> Option<StoredOpening> {
        let game = Reader::new(self.half_pairs.get(&pair)?.as_bytes()).next()?.ok()?.replay();
        Some(StoredOpening { plies: Some(game.moves().len()), game })
    }

    fn add_result(&mut self, index: u64, result: GameResult, termination: Termination) {
        let result = RESULTS.iter().position(|&known| known == result).unwrap_or_default();
        let termination = TERMINATIONS.iter().position(|&known| known == termination).unwrap_or_default();
        self.games.push((index, result, termination));
    }

    pub fn history(&self) -> Result<History> {
        let setups = self.setups.iter().cloned().enumerate().collect();
        let mut history = History { seed: Some(self.seed), setups, ..History::default() };
        for (place, &(index, result, termination)) in self.games.iter().enumerate() {
            let game = StoredGame {
                players: self.players.get(place).copied().map(ByColor),
                pair: self.pairs.get(place).copied(),
                result: *RESULTS.get(result).with_context(|| damaged(index))?,
                termination: *TERMINATIONS.get(termination).with_context(|| damaged(index))?,
                identity: self.identities.get(place).copied().flatten(),
            };
            history.add(index, game, || self.opening_of(game.pair?));
        }
        Ok(history)
    }

    /// Whether nothing is lost if this state replaces `old`. Its own games must be in the order of their indices.
    pub fn includes(&self, old: &Self) -> bool {
        let is_same_run = self.match_id == old.match_id && self.seed == old.seed;
        is_same_run && old.games.iter().all(|game| self.games.binary_search(game).is_ok())
    }
}
