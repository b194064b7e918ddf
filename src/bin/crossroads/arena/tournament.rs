//! All that decides a tournament's games, and how each game is tied to it in PGN.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::time::SystemTime;

use crossroads::notation::pgn::Record;
use crossroads::notation::text::printable;
use crossroads::results::{Entry, Games, Sprt, Standings, Termination, Torn, Unusable, tag};
use crossroads::rules::{ByColor, Color, GameResult, Rules};

use super::adjudication::Adjudication;
use super::checks::Checks;
use super::driver::{Driver, StartError};
use super::journal::Journal;
use super::knockout::{self, Bracket};
use super::like::Like;
use super::log::{warn, warn_as_fastchess};
use super::openings::Openings;
use super::player::Player;
use super::reply::Notes;
use super::schedule::{Fixture, Schedule};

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

/// All that is kept of a game.
#[derive(Clone, Copy)]
pub struct Played {
    pub players: ByColor<usize>,
    pub result: GameResult,
    pub termination: Termination,
}

impl Played {
    fn new(entry: &Entry) -> Option<Self> {
        let players = ByColor(entry.places.0.map(|place| place.unwrap_or(0).saturating_sub(1) as usize));
        Some(Self { players, result: entry.result?, termination: entry.termination })
    }
}

/// What a run starts from.
#[derive(Default)]
pub struct Progress {
    /// The tournament's [fingerprint](Tournament::fingerprint).
    pub fingerprint: String,
    pub seed: u64,
    /// The games that are already played, by index.
    pub played: BTreeMap<u64, Played>,
    /// This run's games are added to those too. Most runs have no use for them.
    pub keeps_results: bool,
    pub standings: Standings,
}

impl Progress {
    pub fn add(&mut self, index: u64, entry: &Entry) {
        self.standings.add(entry);
        self.played.extend(Played::new(entry).filter(|_| self.keeps_results).map(|game| (index, game)));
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
        let (mut names, like) = (HashSet::new(), self.schedule.closely_like());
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
                name = if like == Like::Fastchess { format!("{wanted}_{copy}") } else { format!("{wanted} ({copy})") };
            }
            player.launch.options.retain(|(option, value)| {
                let value = value.as_deref().unwrap_or_default();
                match (engine.has_option(option), engine.takes_value(option, value), self.checks.as_fastchess) {
                    (true, true, _) => return true,
                    (false, _, true) => warn_as_fastchess(format_args!("{name} doesn't have option {option}")),
                    (false, _, false) => warn(format_args!("{name} does not list the option {option}")),
                    (_, _, true) => warn_as_fastchess(format_args!("Invalid value for option {option}; {value}")),
                    (_, _, false) => warn(format_args!("{name} does not list {value} as a value of {option}")),
                }
                // The others do not send it.
                like == Like::Crossroads
            });
            let value = |option| player.launch.option(option).or(engine.default_value(option)).map(printable);
            player.resources = ["Threads", "Hash"].map(value);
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
            if let Some(game) = Played::new(&entry)
                && !progress.played.contains_key(&origin.number.wrapping_sub(1))
            {
                progress.played.insert(origin.number.wrapping_sub(1), game);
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

    /// Settles all that is left to chance.
    pub fn seed(&mut self, seed: u64) {
        let used = self.openings.seed(seed, &self.schedule);
        if let Some(seeds) = self.schedule.knockout {
            self.schedule.field = knockout::field(self.players.len(), seeds, self.schedule.closely_like(), seed, used);
        }
    }

    /// Where it stands, if it is a knockout. `running` has the players of each game that has yet to end.
    pub fn bracket(&self, progress: &Progress, running: &BTreeMap<u64, ByColor<usize>>) -> Option<Bracket<'_>> {
        self.schedule.knockout?;
        let played = progress.played.iter().map(|(index, game)| (index, (game.players, Some(game.result))));
        let running = running.iter().map(|(index, &players)| (index, (players, None)));
        Some(Bracket::new(&self.schedule, BTreeMap::from_iter(played.chain(running)).into_values()))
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
