//! What the flags say, apart from the engines.

use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, ensure};
use crossroads::results::Sprt;
use crossroads::rules::{Rules, VARIANTS};

use super::files::{self, LogOut, PgnOut, Target};
use super::output::ranking;
use super::words::{Flag, choice, meaningless, number, truth, unsupported};
use crate::arena::adjudication::{Adjudication, Draw, Resign};
use crate::arena::checks::Checks;
use crate::arena::like::Like;
use crate::arena::openings::Source;
use crate::arena::schedule::{REVISION, Rotation};
use crate::shard::Shard;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    RoundRobin,
    Gauntlet,
    Knockout,
    Pyramid,
}

/// What was not given is `None`, since its default depends on [`Settings::like`].
#[derive(Clone, Default)]
pub struct Settings {
    pub like: Like,
    pub revision: u32,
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
    pub event: Option<String>,
    pub site: Option<String>,

    pub concurrency: Option<usize>,
    pub affinity: Option<Vec<usize>>,
    pub shard: Shard,
    pub recover: bool,
    pub wait_ms: u32,
    pub ping_ms: Option<u32>,
    pub startup_ms: Option<u32>,
    pub new_game_ms: Option<u32>,

    pub pgn: Option<PgnOut>,
    pub epd: Option<Target>,
    pub log: Option<LogOut>,
    pub resume: bool,
    pub crc: bool,
    pub autosave_interval: Option<u64>,

    pub output: Option<Like>,
    pub rating_interval: Option<u64>,
    pub score_interval: Option<u64>,
    pub outcome_interval: u64,
    pub columns: Option<Vec<&'static str>>,
    pub no_pairs: bool,
    pub checks: Checks,
    pub strict: bool,
    pub debug: bool,
    pub debugs_engines: bool,
}

impl Settings {
    /// `like` is whose meanings apply unless `-like` says otherwise.
    pub fn read(flags: &[Flag], like: Like) -> Result<Self> {
        let mut settings = Self { like, revision: REVISION, ..Self::default() };
        // The meaning of the others depends on this one.
        let (first, rest): (Vec<_>, Vec<_>) = flags.iter().partition(|flag| flag.name == "like");
        for flag in first.into_iter().chain(rest) {
            settings.apply(flag).with_context(|| format!("-{}", flag.name))?;
        }
        ensure!(
            settings.pgn.is_some() || !settings.resume,
            "-resume needs -pgnout FILE, to learn what has been played"
        );
        Ok(settings)
    }

    /// Whose output is printed.
    pub fn style(&self) -> Like {
        self.output.unwrap_or(self.like)
    }

    fn apply(&mut self, flag: &Flag) -> Result<()> {
        let runners = Like::ALL.map(|like| (like.name(), like));
        let count = |least| flag.word().and_then(|word| number::<u32>(word, least));
        match flag.name {
            "engine" | "each" => {}
            "force-concurrency" => _ = flag.switch()?,
            "testEnv" => self.checks.on_one_line = flag.switch()?,
            "like" => self.like = choice(flag.word()?.trim_end_matches("-cli"), &runners)?,
            // A script for fastchess has no other word for the game that its engines play.
            "variant" if self.like == Like::Fastchess && flag.words == ["standard"] => {}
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
            "rounds" => self.rounds = Some(count(1)?),
            "games" => self.games = Some(count(1)?),
            "repeat" => {
                self.repeat = Some(if flag.words.is_empty() { 2 } else { count(1)? });
                self.games = self.repeat.filter(|_| self.like == Like::Fastchess).or(self.games);
            }
            "noswap" => self.no_swap = flag.switch()?,
            "reverse" => self.reverse = flag.switch()?,
            "openings" => self.openings(flag)?,
            "srand" => self.seed = Some(number(flag.word()?, 0)?),
            "randomseed" => self.seed = flag.switch().map(|_| None)?,
            "resign" => self.adjudication.resign = Some(resign(flag, self.like)?),
            "draw" => self.adjudication.draw = Some(draw(flag, self.like)?),
            "maxmoves" => self.adjudication.max_moves = count(0)?,
            "sprt" => {
                let model = ["model=logistic", "model=cutechess", "model=normalized"][self.like as usize];
                self.sprt = Some(Sprt::from_words([model].into_iter().chain(flag.words.iter().copied()))?);
            }
            "event" => self.event = Some(text(flag)?),
            "site" => self.site = Some(text(flag)?),

            "concurrency" => self.concurrency = Some(concurrency(flag.word()?)?),
            "use-affinity" => self.affinity = Some(processors(&flag.words.join(","))?),
            "shard" => self.shard = flag.word()?.parse()?,
            "recover" => self.recover = flag.switch()?,
            "wait" => self.wait_ms = count(0)?,
            "ping-ms" => self.ping_ms = Some(count(1)?),
            "startup-ms" => self.startup_ms = Some(count(1)?),
            "ucinewgame-ms" => self.new_game_ms = Some(count(1)?),

            "pgnout" => self.pgn = Some(files::pgn_out(flag)?),
            "epdout" => self.epd = Some(files::epd_out(flag)?),
            "log" => self.log = Some(files::log_out(flag)?),
            "resume" => self.resume = flag.switch()?,
            "crc32" => self.crc = truth(only(flag, "pgn")?)?,
            "autosaveinterval" => self.autosave_interval = Some(count(0)?.into()),

            "output" => self.output = Some(choice(only(flag, "format")?, &runners)?),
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
        let mut book = Source { path: PathBuf::new(), shuffle: false, plies: usize::MAX, skip: 0 };
        let policies = [("default", None), ("encounter", Some(Rotation::Encounter)), ("round", Some(Rotation::Round))];
        flag.settings(|key, value| {
            match key {
                "file" => book.path = value.into(),
                "format" => choice(value, &[("pgn", ()), ("epd", ()), ("fen", ())])?,
                "order" => book.shuffle = choice(value, &[("sequential", false), ("random", true)])?,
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

/// Only the others give a meaning to none.
fn move_count(text: &str, like: Like) -> Result<u32> {
    number(text, (like == Like::Crossroads).into())
}

fn resign(flag: &Flag, like: Like) -> Result<Resign> {
    let (mut moves, mut score, mut two_sided) = (1, (like == Like::Fastchess).then_some(0), false);
    flag.settings(|key, value| {
        match key {
            "movecount" => moves = move_count(value, like)?,
            "score" => score = Some(number(value, 0)?),
            "twosided" => two_sided = truth(value)?,
            _ => return Err(unsupported()),
        }
        Ok(())
    })?;
    Ok(Resign { moves, score: score.context("score=CP is missing")?, two_sided })
}

fn draw(flag: &Flag, like: Like) -> Result<Draw> {
    let mut draw = Draw { after: 0, moves: 1, score: 0 };
    flag.settings(|key, value| {
        match key {
            "movenumber" => draw.after = number(value, 0)?,
            "movecount" => draw.moves = move_count(value, like)?,
            "score" => draw.score = number(value, 0)?,
            _ => return Err(unsupported()),
        }
        Ok(())
    })?;
    Ok(draw)
}
