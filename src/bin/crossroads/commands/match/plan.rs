//! From settings to a tournament.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossroads::rules::Rules;

use super::engine::player;
use super::settings::{Kind, Settings};
use super::words::Flag;
use crate::arena::checks::Checks;
use crate::arena::clock::TimeControl;
use crate::arena::driver::Launch;
use crate::arena::like::Like;
use crate::arena::openings::Openings;
use crate::arena::player::Player;
use crate::arena::runner::Runner;
use crate::arena::schedule::{Rotation, Schedule, circle, gauntlet, pyramid, round_robin};
use crate::arena::tournament::Tournament;
use crate::shard::Shard;

/// The match against itself is a few seconds' worth. Equal limits would only play each game twice.
const DEMO_ROUNDS: u32 = 10;
const DEMO_NODES: [u64; 2] = [2000, 1000];
const SOLDIER_OPTION: &str = "Soldier Resets Clock";

impl Settings {
    pub fn runner(&self) -> Runner {
        Runner {
            concurrency: self.concurrency.unwrap_or(1),
            shard: self.shard,
            wait: milliseconds(self.wait_ms),
            recovers: self.recover || self.like == Like::Crossroads,
            affinity: self.affinity.clone(),
        }
    }

    pub fn tournament(&self, flags: &[Flag]) -> Result<Tournament> {
        let players = self.players(flags)?;
        let count = players.len();
        ensure!(count >= 2, "a match needs two engines or more, and only one -engine is given");
        ensure!(count == 2 || self.sprt.is_none(), "-sprt compares two engines, not {count}");
        let mut schedule = self.schedule(count)?;
        if self.rounds.is_none() && flags.iter().all(|flag| flag.name != "engine") {
            schedule.rounds = DEMO_ROUNDS;
        }
        let openings = match &self.book {
            Some(book) => Openings::read(book).with_context(|| book.path.display().to_string())?,
            None if self.like == Like::Crossroads => Openings::default(),
            None => Openings::start()?,
        };
        let mut sprt = self.sprt;
        sprt.iter_mut().for_each(|sprt| sprt.by_pairs &= self.counts_pairs(&schedule));
        Ok(Tournament {
            event: self
                .event
                .as_deref()
                .unwrap_or(["Crossroads match", "?", "Fastchess Tournament"][self.like as usize])
                .into(),
            site: self.site.as_deref().unwrap_or("?").into(),
            players,
            schedule,
            openings,
            adjudication: self.adjudication,
            sprt,
            rules: self.rules,
            notes: self.pgn.as_ref().map(|pgn| pgn.notes.clone()).unwrap_or_default(),
            checks: Checks { as_fastchess: [self.style(), self.like].contains(&Like::Fastchess), ..self.checks },
        })
    }

    /// Whether the statistics are to count pairs of games.
    pub fn counts_pairs(&self, schedule: &Schedule) -> bool {
        let has_pairs = match self.style() {
            Like::Crossroads => true,
            Like::Cutechess => false,
            Like::Fastchess => schedule.games == 2 && schedule.swap,
        };
        has_pairs && !self.no_pairs && self.sprt.is_none_or(|sprt| sprt.counts_pairs())
    }

    pub fn schedule(&self, count: usize) -> Result<Schedule> {
        let like = self.like;
        let (mut games, mut rounds) = match like {
            Like::Crossroads => (self.games.unwrap_or(2), self.rounds.unwrap_or(1)),
            Like::Cutechess => (self.games.unwrap_or(1), self.rounds.unwrap_or(1)),
            Like::Fastchess => (self.games.unwrap_or(2), self.rounds.unwrap_or(2)),
        };
        if like == Like::Fastchess && games > 2 {
            (games, rounds) = (rounds, games);
            ensure!(games <= 2, "to fastchess, either -games or -rounds must be 1 or 2");
        }
        let rotation = match like {
            Like::Crossroads => self.policy.unwrap_or(Rotation::Repeats(self.repeat.unwrap_or(2 - games % 2))),
            Like::Cutechess => self.policy.unwrap_or(Rotation::Repeats(self.repeat.unwrap_or(1))),
            Like::Fastchess => Rotation::Encounter,
        };
        let seeds = self.seeds.unwrap_or(1).max(1);
        let (encounters, parts) = match (self.kind, like) {
            (Kind::RoundRobin, Like::Cutechess) => circle(count).into_iter().unzip(),
            (Kind::RoundRobin, _) => (round_robin(count), Vec::new()),
            (Kind::Gauntlet, Like::Crossroads) => {
                ensure!(seeds < count, "-seeds {seeds} leaves no opponent among {count} engines");
                (gauntlet(count, seeds), Vec::new())
            }
            (Kind::Gauntlet, Like::Cutechess) => (gauntlet(count, seeds.min(count - 1)), Vec::new()),
            // There, the seeds also meet each other.
            (Kind::Gauntlet, Like::Fastchess) => {
                (round_robin(count).into_iter().filter(|pair| pair[0] < seeds).collect(), Vec::new())
            }
            (Kind::Pyramid, _) => pyramid(count).into_iter().unzip(),
            (Kind::Knockout, _) => {
                ensure!(
                    self.rounds.is_none() && self.shard == Shard::default(),
                    "a knockout has neither -rounds nor -shard"
                );
                rounds = 1;
                (gauntlet(count, 1), Vec::new())
            }
        };
        let knockout = (self.kind == Kind::Knockout).then_some(self.seeds.unwrap_or(0));
        Ok(Schedule {
            encounters,
            rounds,
            games,
            rotation,
            swap: !self.no_swap,
            reverse: self.reverse,
            like,
            parts,
            knockout,
            field: Vec::new(),
            revision: self.revision,
        })
    }

    pub fn players(&self, flags: &[Flag]) -> Result<Vec<Player>> {
        let named = |name| flags.iter().filter(move |flag| flag.name == name);
        let blank = self.blank_player();
        let configure = |own| match self.like {
            Like::Crossroads => player(blank.clone(), named("each").chain([own])),
            _ => player(blank.clone(), [own].into_iter().chain(named("each"))),
        };
        let mut players: Vec<_> = named("engine").map(configure).collect::<Result<_>>()?;
        let is_unlimited = |p: &Player| p.time == TimeControl::Unlimited && p.nodes.is_none() && p.depth.is_none();
        if players.is_empty() {
            let command = format!("cmd={}", std::env::current_exe().context("finding this program")?.display());
            let ourselves = Flag { name: "engine", words: vec![&command] };
            let twin = player(blank.clone(), [&ourselves].into_iter().chain(named("each")))?;
            let limited = |nodes| Player { name: format!("{nodes} nodes"), nodes: Some(nodes), ..twin.clone() };
            players = if is_unlimited(&twin) { DEMO_NODES.map(limited).into() } else { vec![twin; 2] };
        }
        for player in &mut players {
            ensure!(
                !is_unlimited(player),
                "{} has no limit: give it tc=, st=, nodes= or depth=",
                player.launch.command
            );
            let launch = &mut player.launch;
            launch.label.clone_from(&launch.command);
            if self.like == Like::Fastchess && player.name.is_empty() {
                player.name = Path::new(&launch.command).file_stem().unwrap_or_default().to_string_lossy().into();
            }
            if self.rules.contains(Rules::SOLDIER_RESETS_CLOCK) && launch.option(SOLDIER_OPTION).is_none() {
                launch.options.push((SOLDIER_OPTION.into(), Some("true".into())));
            }
        }
        Ok(players)
    }

    /// A player with what the flags of the whole run say about it.
    fn blank_player(&self) -> Player {
        let mut launch = Launch { trace: self.debug, debug: self.debugs_engines, ..Launch::new("") };
        let [ping, startup, new_game] = match self.like {
            Like::Crossroads => [None; 3],
            Like::Cutechess => [Some(15_000), Some(35_000), None],
            Like::Fastchess => [60_000, 10_000, 60_000].map(Some),
        };
        launch.timeout = self.ping_ms.or(ping).map_or(launch.timeout, milliseconds);
        launch.startup_timeout = self.startup_ms.or(startup).map(milliseconds);
        launch.new_game_timeout = self.new_game_ms.or(new_game).map(milliseconds);
        Player {
            like: self.like,
            margin: (self.like != Like::Crossroads).then_some(Duration::ZERO),
            ..Player::new(launch)
        }
    }
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}
