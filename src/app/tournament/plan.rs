//! From flags to a tournament.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::engine::player;
use super::words::{Flag, choice, number, unsupported};
use crate::app::arena::adjudication::{Adjudication, Draw, Resign};
use crate::app::arena::clock::TimeControl;
use crate::app::arena::openings::{Openings, Source};
use crate::app::arena::player::Player;
use crate::app::arena::runner::Runner;
use crate::app::arena::schedule::{Rotation, Schedule, gauntlet, round_robin};
use crate::app::arena::tournament::Tournament;
use crate::app::shard::Shard;
use crate::results::Sprt;
use crate::rules::VARIANTS;

/// The match against itself is a few seconds' worth. Equal limits would only play each game twice.
const DEMO_ROUNDS: u32 = 10;
const DEMO_NODES: [u64; 2] = [2000, 1000];

/// What the flags say, apart from the engines.
#[derive(Default)]
pub struct Plan {
    pub pgn: Option<PathBuf>,
    pub resume: bool,
    pub seed: Option<u64>,
    pub rating_interval: u64,
    concurrency: Option<u16>,
    shard: Shard,
    wait_ms: u32,
    timeout_ms: Option<u32>,
    debug: bool,
    event: Option<String>,
    site: Option<String>,
    gauntlet: bool,
    seeds: Option<usize>,
    rounds: Option<u32>,
    games: Option<u32>,
    repeat: Option<u32>,
    policy: Option<Rotation>,
    no_swap: bool,
    reverse: bool,
    book: Option<Source>,
    adjudication: Adjudication,
    sprt: Option<Sprt>,
}

impl Plan {
    pub fn read(flags: &[Flag]) -> Result<Self> {
        let mut plan = Self::default();
        flags.iter().try_for_each(|flag| plan.apply(flag).with_context(|| format!("-{}", flag.name)))?;
        ensure!(plan.pgn.is_some() || !plan.resume, "-resume needs -pgnout FILE, to learn what has been played");
        Ok(plan)
    }

    pub fn runner(&self) -> Runner {
        let wait = Duration::from_millis(self.wait_ms.into());
        Runner { concurrency: self.concurrency.unwrap_or(1).into(), shard: self.shard, wait }
    }

    pub fn tournament(&self, flags: &[Flag]) -> Result<Tournament> {
        let players = self.players(flags)?;
        let (count, seeds) = (players.len(), self.seeds.unwrap_or(1));
        ensure!(count >= 2, "a match needs two engines or more, and only one -engine is given");
        ensure!(count == 2 || self.sprt.is_none(), "-sprt compares two engines, not {count}");
        ensure!(seeds < count || !self.gauntlet, "-seeds {seeds} leaves no opponent among {count} engines");
        let games = self.games.unwrap_or(2);
        let is_demo = flags.iter().all(|flag| flag.name != "engine");
        let schedule = Schedule {
            encounters: if self.gauntlet { gauntlet(count, seeds) } else { round_robin(count) },
            rounds: self.rounds.unwrap_or(if is_demo { DEMO_ROUNDS } else { 1 }),
            games,
            rotation: self.policy.unwrap_or(Rotation::Repeats(self.repeat.unwrap_or(2 - games % 2))),
            swap: !self.no_swap,
            reverse: self.reverse,
        };
        let book = self.book.as_ref().map(|book| Openings::read(book).with_context(|| book.path.display().to_string()));
        Ok(Tournament {
            event: self.event.as_deref().unwrap_or("Crossroads match").into(),
            site: self.site.as_deref().unwrap_or("?").into(),
            players,
            schedule,
            openings: book.transpose()?.unwrap_or_default(),
            adjudication: self.adjudication,
            sprt: self.sprt,
        })
    }

    fn players(&self, flags: &[Flag]) -> Result<Vec<Player>> {
        let named = |name| flags.iter().filter(move |flag| flag.name == name);
        let mut players: Vec<_> =
            named("engine").map(|own| player(named("each").chain([own]))).collect::<Result<_>>()?;
        let is_unlimited = |p: &Player| p.time == TimeControl::Unlimited && p.nodes.is_none() && p.depth.is_none();
        if players.is_empty() {
            let command = format!("cmd={}", std::env::current_exe().context("finding this program")?.display());
            let ourselves = Flag { name: "engine", words: vec![&command] };
            let twin = player([&ourselves].into_iter().chain(named("each")))?;
            let limited = |nodes| Player { name: format!("{nodes} nodes"), nodes: Some(nodes), ..twin.clone() };
            players = if is_unlimited(&twin) { DEMO_NODES.map(limited).into() } else { vec![twin; 2] };
        }
        for player in &mut players {
            ensure!(
                !is_unlimited(player),
                "{} has no limit: give it tc=, st=, nodes= or depth=",
                player.launch.command
            );
            self.timeout_ms.inspect(|&ms| player.launch.timeout = Duration::from_millis(ms.into()));
            player.launch.trace = self.debug.then(|| player.launch.command.clone());
        }
        Ok(players)
    }

    fn apply(&mut self, flag: &Flag) -> Result<()> {
        match flag.name {
            "engine" | "each" => {}
            "recover" | "force-concurrency" => _ = flag.switch()?,
            "variant" => choice(flag.word()?, &VARIANTS.map(|name| (name, ())))?,
            "tournament" => {
                self.gauntlet =
                    choice(flag.word()?, &[("round-robin", false), ("roundrobin", false), ("gauntlet", true)])?;
            }
            "seeds" => self.seeds = Some(number(flag.word()?, 1)?),
            "rounds" => self.rounds = Some(number(flag.word()?, 1)?),
            "games" => self.games = Some(number(flag.word()?, 1)?),
            "repeat" => self.repeat = Some(if flag.words.is_empty() { 2 } else { number(flag.word()?, 1)? }),
            "noswap" => self.no_swap = flag.switch()?,
            "reverse" => self.reverse = flag.switch()?,
            "openings" => self.openings(flag)?,
            "srand" => self.seed = Some(number(flag.word()?, 0)?),
            "concurrency" => self.concurrency = Some(number(flag.word()?, 1)?),
            "resign" => self.adjudication.resign = Some(resign(flag)?),
            "draw" => self.adjudication.draw = Some(draw(flag)?),
            "maxmoves" => self.adjudication.max_moves = number(flag.word()?, 0)?,
            "sprt" => self.sprt = Some(Sprt::from_words(flag.words.iter().copied())?),
            "pgnout" => self.pgn = Some(pgn_path(flag)?),
            "resume" => self.resume = flag.switch()?,
            "shard" => self.shard = flag.word()?.parse()?,
            "event" => self.event = Some(flag.word()?.into()),
            "site" => self.site = Some(flag.word()?.into()),
            "ratinginterval" => self.rating_interval = number(flag.word()?, 0)?,
            "wait" => self.wait_ms = number(flag.word()?, 0)?,
            "ping-ms" => self.timeout_ms = Some(number(flag.word()?, 1)?),
            "debug" => self.debug = flag.words == ["all"] || flag.switch()?,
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

fn resign(flag: &Flag) -> Result<Resign> {
    let (mut moves, mut score, mut two_sided) = (1, None, false);
    flag.settings(|key, value| {
        match key {
            "movecount" => moves = number(value, 1)?,
            "score" => score = Some(number(value, 0)?),
            "twosided" => two_sided = choice(value, &[("true", true), ("false", false)])?,
            _ => return Err(unsupported()),
        }
        Ok(())
    })?;
    Ok(Resign { moves, score: score.context("score=CP is missing")?, two_sided })
}

fn draw(flag: &Flag) -> Result<Draw> {
    let mut draw = Draw { after: 0, moves: 1, score: 0 };
    flag.settings(|key, value| {
        match key {
            "movenumber" => draw.after = number(value, 0)?,
            "movecount" => draw.moves = number(value, 1)?,
            "score" => draw.score = number(value, 0)?,
            _ => return Err(unsupported()),
        }
        Ok(())
    })?;
    Ok(draw)
}

/// Takes cutechess-cli's `FILE` or fastchess's `file=FILE`, and those of their settings that say what we do anyway.
fn pgn_path(flag: &Flag) -> Result<PathBuf> {
    let mut words = flag.words.iter().filter(|word| !matches!(**word, "fi" | "notation=san" | "append=true"));
    let path = words.next().context("the file's name is missing")?;
    match words.next() {
        Some(extra) => Err(unsupported().context(if extra.starts_with("file=") { path } else { extra }.to_string())),
        None => Ok(path.strip_prefix("file=").unwrap_or(path).into()),
    }
}
