//! All that decides a tournament's games, and how each game is tied to it in PGN.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::time::SystemTime;

use super::adjudication::Adjudication;
use super::driver::{Driver, StartError};
use super::journal::{Journal, Torn};
use super::knockout::Stage;
use super::log::{warn, warn_as_fastchess};
use super::openings::Openings;
use super::player::Player;
use super::referee::Checks;
use super::reply::Notes;
use super::schedule::{Fixture, Schedule};
use crate::notation::pgn::Record;
use crate::notation::text::printable;
use crate::results::{Entry, Games, Sprt, Standings, Termination, Unusable, tag};
use crate::rules::{Color, GameResult, Rules};

pub struct Tournament {
    pub event: String,
    pub site: String,
    pub players: Vec<Player>,
    pub schedule: Schedule,
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    pub rules: Rules,
    pub notes: Notes,
    pub checks: Checks,
}

/// What a run starts from.
#[derive(Default)]
pub struct Progress {
    /// The tournament's [fingerprint](Tournament::fingerprint).
    pub fingerprint: String,
    pub seed: u64,
    /// The games that are already played, by index.
    pub played: BTreeMap<u64, (GameResult, Termination)>,
    /// This run's games are added to those too. Most runs have no use for them.
    pub keeps_results: bool,
    pub standings: Standings,
}

impl Progress {
    pub fn add(&mut self, index: u64, entry: &Entry) {
        self.standings.add(entry);
        if let Some(result) = entry.result.filter(|_| self.keeps_results) {
            self.played.insert(index, (result, entry.termination));
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("its games between these engines were played with other settings: repeat those, or leave out -resume")]
    OtherSettings,
}

impl Tournament {
    /// Starts each engine once, so that one that cannot play is refused before any game, and settles the names.
    pub fn verify_engines(&mut self) -> Result<(), (String, StartError)> {
        let mut names = HashSet::new();
        for player in &mut self.players {
            let command = &player.launch.command;
            let given = Some(player.name.as_str()).filter(|name| !name.is_empty());
            let label = || given.map_or(command.clone(), |name| format!("{name} ({command})"));
            let engine = Driver::start(&player.launch).map_err(|error| (label(), error))?;
            let wanted = printable(given.or(engine.name()).unwrap_or(command));
            let mut name = wanted.clone();
            for copy in 2.. {
                if names.insert(name.clone()) {
                    break;
                }
                name = format!("{wanted} ({copy})");
            }
            for (option, _) in player.launch.options.iter().filter(|(option, _)| !engine.has_option(option)) {
                if self.checks.as_fastchess {
                    warn_as_fastchess(format_args!("{name} doesn't have option {option}"));
                } else {
                    warn(format_args!("{name} does not list the option {option}"));
                }
            }
            player.resources = ["Threads", "Hash"].map(|option| engine.option_value(option).map(printable));
            player.launch.label.clone_from(&name);
            player.name = name;
        }
        Ok(())
    }

    /// Adds the games of the last run in the journal that had these settings, and `seed` if one is given. Only once
    /// the file has passed is a torn game of that run moved out of it.
    pub fn resume(&self, journal: &mut Journal, seed: Option<u64>, progress: &mut Progress) -> Result<(), ResumeError> {
        let path = journal.path().display().to_string();
        let torn = journal.torn()?.filter(|torn| self.wrote(torn, &progress.fingerprint));
        let mut met_otherwise = false;
        for entry in Games::new(journal.lines(torn.as_ref().map_or(u64::MAX, |torn| torn.offset))?) {
            let entry: Entry = match entry {
                Ok(entry) => entry,
                Err(Unusable::Io(error)) => return Err(error.into()),
                Err(error) => {
                    warn(format_args!("{path}: {error}"));
                    continue;
                }
            };
            let Some(origin) = &entry.origin else { continue };
            if origin.fingerprint != progress.fingerprint || seed.is_some_and(|seed| seed != origin.seed) {
                met_otherwise |=
                    entry.names.0.iter().any(|name| self.players.iter().any(|player| player.name == *name));
                continue;
            }
            if origin.seed != progress.seed {
                (progress.seed, progress.played, progress.standings) =
                    (origin.seed, BTreeMap::new(), Standings::default());
            }
            if let Some(result) = entry.result
                && !progress.played.contains_key(&origin.number.wrapping_sub(1))
            {
                progress.played.insert(origin.number.wrapping_sub(1), (result, entry.termination));
                progress.standings.add(&entry);
            }
        }
        if met_otherwise && progress.played.is_empty() {
            return Err(ResumeError::OtherSettings);
        }
        if let Some(torn) = torn {
            let aside = journal.move_aside(&torn)?;
            warn(format_args!(
                "{path}: the last game was torn, and will be played again; its text is in {}",
                aside.display()
            ));
        }
        Ok(())
    }

    /// Whether a torn game is this tournament's: by its `MatchId` or, if it stops before that, by the tags that it has.
    fn wrote(&self, Torn { tags, has_moves, .. }: &Torn, fingerprint: &str) -> bool {
        let is_player = |tag| tags.get(tag).is_none_or(|name| self.players.iter().any(|player| player.name == name));
        let is_event = tags.get("Event").is_none_or(|event| event == printable(&self.event));
        tags.get(tag::MATCH)
            .map_or(!has_moves && is_event && is_player("White") && is_player("Black"), |id| id == fingerprint)
    }

    /// The game at `index`, unless the tournament is over by then.
    pub fn fixture(&self, index: u64, progress: &Progress) -> Option<Fixture> {
        match self.knockout_stage(index, progress) {
            Some(Stage::Next(fixture)) => Some(fixture),
            Some(Stage::Won(_)) => None,
            None => (index < self.schedule.game_count()).then(|| self.schedule.fixture(index)),
        }
    }

    /// The winner of a knockout that is over.
    pub fn champion(&self, progress: &Progress) -> Option<&Player> {
        let Stage::Won(winner) = self.knockout_stage(u64::MAX, progress)? else { return None };
        Some(&self.players[winner])
    }

    fn knockout_stage(&self, games: u64, progress: &Progress) -> Option<Stage> {
        let results = (0..games).map_while(|index| Some(progress.played.get(&index)?.0));
        Some(self.schedule.knockout_stage(self.schedule.knockout?, progress.seed, results))
    }

    /// Fills in the tags of a game that has just ended.
    pub fn label(&self, record: &mut Record, fixture: Fixture, termination: Termination, run: &Progress) {
        let [white, black] = fixture.players.0.map(|player| &self.players[player]);
        let now = humantime::format_rfc3339_millis(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
        let tags = &mut record.tags;
        tags.set("Event", &self.event);
        tags.set("Site", &self.site);
        tags.set("Date", now[..10].replace('-', "."));
        tags.set("Round", (fixture.round + 1).to_string());
        tags.set("White", &white.name);
        tags.set("Black", &black.name);
        let control = |player: &Player| player.time_tag.clone().unwrap_or_else(|| player.time.to_string());
        if control(white) == control(black) {
            tags.set("TimeControl", control(white));
        } else {
            tags.set("TimeControl", "?");
            tags.set("WhiteTimeControl", control(white));
            tags.set("BlackTimeControl", control(black));
        }
        tags.set("Termination", termination.tag());
        tags.set("PlyCount", record.main_line.plies.len().to_string());
        tags.set("GameEndTime", now);
        tags.set(tag::MATCH, &run.fingerprint);
        tags.set(tag::SEED, run.seed.to_string());
        tags.set(tag::GAME, (fixture.index + 1).to_string());
        tags.set(tag::PAIR, (fixture.pair + 1).to_string());
        Color::ALL.into_iter().for_each(|color| tags.set(tag::ENGINE[color], (fixture.players[color] + 1).to_string()));
        if self.rules.contains(Rules::SOLDIER_RESETS_CLOCK) {
            tags.set(tag::SOLDIER_RESETS_CLOCK, "true");
        }
        self.sprt.inspect(|sprt| tags.set(tag::SPRT, sprt.to_string()));
    }
}
