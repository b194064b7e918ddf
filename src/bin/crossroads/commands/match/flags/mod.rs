//! Reads the flags.

mod engine;
pub mod engine_list;
mod files;

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossroads::results::Sprt;
use crossroads::rules::{Rules, VARIANTS};

pub use self::engine::read_player;
use self::files::{LogOut, PgnOut, Target};
use super::output::{Format, ranking};
use super::profile::{CUTECHESS, PROFILES, Profile, Repeat};
use super::words::{Flag, choice, meaningless, number, truth, unsupported};
use crate::arena::openings::Source;
use crate::arena::pairings::Rotation;
use crate::arena::referee::Checks;
use crate::arena::referee::adjudication::{Adjudication, Draw, Resign};
use crate::arena::tournament::Options;
use crate::commands::gui::Hosting;
use crate::shard::Shard;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    RoundRobin,
    Gauntlet,
    Knockout,
    Pyramid,
}

/// What the flags say. What they leave to be worked out from the profile is `None`.
#[derive(Default)]
pub struct Flags<'a> {
    pub profile: &'static Profile,
    pub engines: Vec<&'a Flag<'a>>,
    pub each: Vec<&'a Flag<'a>>,

    pub kind: Kind,
    pub seeds: Option<usize>,
    pub rounds: Option<u32>,
    pub games: Option<u32>,
    pub repeat: Option<u32>,
    pub policy: Option<Rotation>,
    pub no_swap: bool,
    pub reverse: bool,
    pub book: Option<Source>,
    pub seed: Option<u64>,
    pub adjudication: Adjudication,
    pub rules: Rules,
    pub sprt: Option<Sprt>,
    pub event: String,
    pub site: String,

    pub options: Options,
    pub shard: Shard,
    pub ping_timeout: Option<Duration>,
    pub startup_timeout: Option<Duration>,
    pub new_game_timeout: Option<Duration>,

    pub pgn: Option<PgnOut>,
    pub epd: Option<Target>,
    pub log: Option<LogOut>,
    pub resume: bool,
    pub crc: bool,
    pub autosave_interval: Option<u64>,

    output: Option<&'static Format>,
    pub rating_interval: Option<u64>,
    pub score_interval: Option<u64>,
    pub outcome_interval: u64,
    pub columns: Option<Vec<&'static str>>,
    pub no_pairs: bool,
    pub checks: Checks,
    pub gui: Option<Hosting>,
    pub strict: bool,
    pub debug: bool,
    pub debugs_engines: bool,
}

/// The profile that the last `-like` names.
pub fn profile(given: &[Flag]) -> Result<&'static Profile> {
    let like = given.iter().rfind(|flag| flag.name == "like");
    like.map_or(Ok(Default::default()), |flag| profile_named(flag.word()?.trim_end_matches("-cli"))).context("-like")
}

fn profile_named(name: &str) -> Result<&'static Profile> {
    choice(name, &PROFILES.map(|profile| (profile.name, profile)))
}

impl<'a> Flags<'a> {
    pub fn read(given: &'a [Flag<'a>]) -> Result<Self> {
        let profile = profile(given)?;
        let options = Options { concurrency: 1, recovers: profile.always_recovers, ..Options::default() };
        let mut flags = Self { profile, event: profile.event.into(), site: "?".into(), options, ..Self::default() };
        for flag in given {
            flags.apply(flag).with_context(|| format!("-{}", flag.name))?;
        }
        ensure!(flags.pgn.is_some() || !flags.resume, "-resume needs -pgnout FILE, to learn what has been played");
        Ok(flags)
    }

    pub fn format(&self) -> &'static Format {
        self.output.unwrap_or(self.profile.format)
    }

    pub fn warns_for_scripts(&self) -> bool {
        self.format().warns_for_scripts || self.profile.warns_on_output
    }

    /// The number of seeds, if it is a knockout.
    pub fn knockout_seeds(&self) -> Option<usize> {
        (self.kind == Kind::Knockout).then_some(self.seeds.unwrap_or(0))
    }

    fn apply(&mut self, flag: &'a Flag<'a>) -> Result<()> {
        let profile = self.profile;
        let count = |least| flag.word().and_then(|word| number::<u32>(word, least));
        let milliseconds = |least| count(least).map(|count| Duration::from_millis(count.into()));
        match flag.name {
            "like" => {}
            "engine" => self.engines.push(flag),
            "each" => self.each.push(flag),
            "force-concurrency" => _ = flag.switch()?,
            "testEnv" => self.checks.on_one_line = flag.switch()?,
            "variant" if profile.takes_standard_variant && flag.words == ["standard"] => {}
            "variant" => choice(flag.word()?, &VARIANTS.map(|name| (name, ())))?,
            "soldier-resets-clock" => self.rules.set(Rules::SOLDIER_RESETS_CLOCK, flag.switch()?),
            "tournament" => {
                let kinds = [
                    ("round-robin", Kind::RoundRobin),
                    ("roundrobin", Kind::RoundRobin),
                    ("gauntlet", Kind::Gauntlet),
                    ("knockout", Kind::Knockout),
                    ("pyramid", Kind::Pyramid),
                ];
                self.kind = choice(flag.word()?, &kinds)?;
            }
            "seeds" => self.seeds = Some(number(flag.word()?, 0)?),
            "rounds" => self.rounds = Some(count(u8::from(!profile.zero_is_unlimited))?),
            "games" => self.games = Some(count(1)?),
            "repeat" => {
                self.repeat = Some(if flag.words.is_empty() { 2 } else { count(1)? });
                if profile.repeat == Repeat::WholeEncounter {
                    self.games = self.repeat;
                }
            }
            "noswap" => self.no_swap = flag.switch()?,
            "reverse" => self.reverse = flag.switch()?,
            "openings" => self.openings(flag)?,
            "srand" => self.seed = Some(number(flag.word()?, 0)?),
            "randomseed" => self.seed = flag.switch().map(|_| None)?,
            "resign" => self.adjudication.resign = Some(resign(flag, profile)?),
            "draw" => self.adjudication.draw = Some(draw(flag, profile)?),
            "maxmoves" => self.adjudication.max_moves = count(0)?,
            "sprt" => {
                let model = format!("model={}", profile.sprt_model);
                self.sprt = Some(Sprt::from_words([model.as_str()].into_iter().chain(flag.words.iter().copied()))?);
            }
            "event" => self.event = text(flag)?,
            "site" => self.site = text(flag)?,

            "concurrency" => self.options.concurrency = concurrency(flag.word()?)?,
            "use-affinity" => self.options.affinity = Some(processors(&flag.words.join(","))?),
            "shard" => self.shard = flag.word()?.parse()?,
            "recover" => self.options.recovers = flag.switch()?,
            "wait" => self.options.wait = milliseconds(0)?,
            "ping-ms" => self.ping_timeout = Some(milliseconds(1)?),
            "startup-ms" => self.startup_timeout = Some(milliseconds(1)?),
            "ucinewgame-ms" => self.new_game_timeout = Some(milliseconds(1)?),

            "pgnout" => self.pgn = Some(files::pgn_out(flag)?),
            "epdout" => self.epd = Some(files::epd_out(flag)?),
            "log" => self.log = Some(files::log_out(flag)?),
            "gui" => self.gui = Some(hosting(flag)?),
            "resume" => self.resume = flag.switch()?,
            "crc32" => self.crc = truth(only(flag, "pgn")?)?,
            "autosaveinterval" => self.autosave_interval = Some(count(0)?.into()),

            "output" => {
                let other = profile_named(only(flag, "format")?)?;
                self.output = Some(if other.name == CUTECHESS.name { profile.cutechess_format } else { other.format });
            }
            "ratinginterval" => self.rating_interval = Some(count(0)?.into()),
            "scoreinterval" => self.score_interval = Some(count(0)?.into()),
            "outcomeinterval" => self.outcome_interval = count(0)?.into(),
            "resultformat" => self.columns = Some(ranking::columns(&flag.words.concat())?),
            "report" => self.no_pairs = !truth(only(flag, "penta")?)?,
            "check-mate-pvs" => self.checks.mate_lines = flag.switch()?,
            "show-latency" => self.checks.latency = flag.switch()?,
            "strict" => self.strict = flag.switch()?,
            "debug" => {
                self.debugs_engines = flag.words == ["all"];
                self.debug = self.debugs_engines || flag.switch()?;
            }

            "tb" | "tbpieces" | "tbignore50" | "tbadjudicate" => return Err(meaningless("Syzygy tables")),
            "bookmode" => return Err(meaningless("Polyglot books")),
            _ => return Err(unsupported()),
        }
        Ok(())
    }

    fn openings(&mut self, flag: &Flag) -> Result<()> {
        let resets_counters = self.profile.resets_fen_counters;
        let mut book = Source { path: PathBuf::new(), is_shuffled: false, plies: usize::MAX, skip: 0, resets_counters };
        let policies = [("default", None), ("encounter", Some(Rotation::Encounter)), ("round", Some(Rotation::Round))];
        flag.settings(|key, value| {
            match key {
                "file" => book.path = value.into(),
                "format" => choice(value, &[("pgn", ()), ("epd", ()), ("fen", ())])?,
                "order" => book.is_shuffled = choice(value, &[("sequential", false), ("random", true)])?,
                "plies" => book.plies = number(value, 0)?,
                "start" => book.skip = number::<u64>(value, 1)? - 1,
                "policy" => self.policy = choice(value, &policies)?,
                _ => return Err(unsupported()),
            }
            Ok(())
        })?;
        ensure!(!book.path.as_os_str().is_empty(), "file=FILE is missing");
        self.book = Some(book);
        Ok(())
    }
}

fn hosting(flag: &Flag) -> Result<Hosting> {
    let mut hosting = Hosting { port: None, opens_browser: true };
    flag.settings(|key, value| {
        match key {
            "port" => hosting.port = Some(number(value, 0)?),
            "open" => hosting.opens_browser = truth(value)?,
            _ => return Err(unsupported()),
        }
        Ok(())
    })?;
    Ok(hosting)
}

fn text(flag: &Flag) -> Result<String> {
    ensure!(!flag.words.is_empty(), "the text is missing");
    Ok(flag.words.join(" "))
}

/// The value of a flag's one setting.
fn only<'a>(flag: &Flag<'a>, key: &str) -> Result<&'a str> {
    flag.word()?
        .strip_prefix(key)
        .and_then(|rest| rest.strip_prefix('='))
        .with_context(|| format!("it takes {key}=VALUE"))
}

/// Zero or less counts down from the number of processors.
fn concurrency(text: &str) -> Result<usize> {
    let Some(spare) = text.strip_prefix('-').or((text == "0").then_some(text)) else {
        return Ok(number::<u16>(text, 1)?.into());
    };
    Ok(thread::available_parallelism().map_or(1, usize::from).saturating_sub(number(spare, 0)?).max(1))
}

/// Reads `3,5,7-11`.
fn processors(list: &str) -> Result<Vec<usize>> {
    let mut numbers = Vec::new();
    for range in list.split(',').filter(|range| !range.is_empty()) {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        numbers.extend((number::<u16>(first, 0)?..=number(last, 0)?).map(usize::from));
    }
    Ok(numbers)
}

fn resign(flag: &Flag, profile: &Profile) -> Result<Resign> {
    let mut moves = 1;
    let mut score = profile.resign_score;
    let mut two_sided = false;
    flag.settings(|key, value| {
        match key {
            "movecount" => moves = number(value, profile.least_move_count)?,
            "score" => score = Some(number(value, 0)?),
            "twosided" => two_sided = truth(value)?,
            _ => return Err(unsupported()),
        }
        Ok(())
    })?;
    Ok(Resign { moves, score: score.context("score=CP is missing")?, two_sided })
}

fn draw(flag: &Flag, profile: &Profile) -> Result<Draw> {
    let mut draw = Draw { after: 0, moves: 1, score: 0 };
    flag.settings(|key, value| {
        match key {
            "movenumber" => draw.after = number(value, 0)?,
            "movecount" => draw.moves = number(value, profile.least_move_count)?,
            "score" => draw.score = number(value, 0)?,
            _ => return Err(unsupported()),
        }
        Ok(())
    })?;
    Ok(draw)
}
