//! From the flags and their profile to the plain settings that the arena goes by.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crossroads::notation::text::printable;

use super::entrants;
use super::fingerprint::fingerprint;
use super::flags::{Flags, Kind};
use super::output::{Choices, PairCounting};
use super::profile::{GauntletSeeds, Repeat};
use crate::arena::clock::TimeControl;
use crate::arena::openings::Openings;
use crate::arena::pairings::fixed::{Encounter, Fixed, Schedule, circle, pyramid, round_robin};
use crate::arena::pairings::knockout::Knockout;
use crate::arena::pairings::{Pairings, Rotation, Series};
use crate::arena::player::Player;
use crate::arena::progress::Progress;
use crate::arena::referee::adjudication::Adjudication;
use crate::arena::referee::{Checks, Referee};
use crate::arena::supervisor::Supervisor;
use crate::arena::tournament::{Options, Tournament};
use crate::shard::Shard;

/// The rounds of a match without `-engine`, which take a few seconds.
const DEMO_ROUNDS: u32 = 10;
/// What `-rounds 0` stands for.
const UNLIMITED_ROUNDS: u32 = 500_000;

/// A tournament whose engines have been checked. Its seed is settled only when it [begins](Self::begin).
pub struct Plan {
    pub tournament: Tournament,
    pub choices: Choices,
    pub openings: Openings,
    /// In a knockout, only its series applies.
    schedule: Schedule,
}

impl Plan {
    pub fn new(flags: &Flags, supervisor: &Arc<Supervisor>) -> Result<Self> {
        let profile = flags.profile;
        let mut players = entrants::read(flags)?;
        let count = players.len();
        ensure!(count == 2 || flags.sprt.is_none(), "-sprt compares two engines, not {count}");
        let schedule = schedule(flags, count)?;
        let mut openings = match &flags.book {
            Some(book) => Openings::read(book).with_context(|| book.path.display().to_string())?,
            None if profile.has_default_openings => Openings::balanced(),
            None => Openings::start_position(),
        };
        openings.limit = profile.limits_book_to_rounds.then_some(schedule.rounds.into());
        entrants::verify(&mut players, flags, supervisor)?;
        let referee = Referee {
            rules: flags.rules,
            clock_rules: profile.clock_rules,
            adjudication: Adjudication { counting: profile.counting, ..flags.adjudication },
            checks: Checks { for_scripts: flags.warns_for_scripts(), ..flags.checks },
            notes: flags.pgn.as_ref().map(|pgn| pgn.notes.clone()).unwrap_or_default(),
            wording: profile.pgn_wording,
            supervisor: Arc::clone(supervisor),
        };
        let counts_pairs = counts_pairs(flags, schedule.series);
        let mut sprt = flags.sprt;
        if let Some(sprt) = &mut sprt {
            sprt.by_pairs &= counts_pairs;
        }
        let tournament = Tournament {
            event: flags.event.clone(),
            site: flags.site.clone(),
            id: fingerprint(flags, &players, &schedule, &openings),
            seed: 0,
            options: options(flags, &players),
            players,
            referee,
            sprt,
        };
        Ok(Self { tournament, choices: choices(flags, counts_pairs), openings, schedule })
    }

    /// Shuffles the openings, draws a knockout's players, and returns the tournament before its first game.
    pub fn begin(self, flags: &Flags, seed: u64) -> (Tournament, Choices, Progress) {
        let Self { tournament, choices, mut openings, schedule } = self;
        let used_numbers = openings.shuffle(flags.profile.generator, seed);
        let pairings = match flags.knockout_seeds() {
            Some(seeds) => {
                let field = flags.profile.seeding.draw(tournament.players.len(), seeds, seed, used_numbers);
                Pairings::Knockout(Knockout::new(field, schedule.series))
            }
            None => Pairings::Fixed(Fixed::new(schedule)),
        };
        let progress = Progress::new(&tournament.players, pairings, openings);
        (Tournament { seed, ..tournament }, choices, progress)
    }
}

/// Whether the statistics are to count pairs of games.
fn counts_pairs(flags: &Flags, series: Series) -> bool {
    let has_pairs = match flags.format().pairs {
        PairCounting::WherePossible => true,
        PairCounting::Never => false,
        PairCounting::InEncountersOfTwo => series.games == 2 && series.swap,
    };
    has_pairs && !flags.no_pairs && flags.sprt.is_none_or(|sprt| sprt.counts_pairs())
}

fn choices(flags: &Flags, counts_pairs: bool) -> Choices {
    let format = flags.format();
    Choices {
        format,
        score_interval: flags.score_interval.unwrap_or(format.score_interval),
        rating_interval: flags.rating_interval.unwrap_or(format.rating_interval),
        outcome_interval: flags.outcome_interval,
        columns: flags.columns.clone(),
        gauntlet_seeds: (flags.kind == Kind::Gauntlet).then_some(flags.seeds.unwrap_or(1)),
        book: flags.book.as_ref().and_then(|book| Some(printable(&book.path.file_name()?.to_string_lossy()))),
        by_pairs: counts_pairs && format.pairs == PairCounting::InEncountersOfTwo,
    }
}

fn options(flags: &Flags, players: &[Player]) -> Options {
    // On a clock, the next game may differ however many were the same.
    let has_fixed_limits = players.iter().all(|Player { limits, .. }| {
        limits.time == TimeControl::Unlimited || limits.nodes.is_some() || limits.depth.is_some()
    });
    Options {
        reports_moves: flags.gui.is_some(),
        // A shard sees only part of the evidence, so it leaves the decision to the merged report.
        ends_when_decided: flags.shard == Shard::default(),
        ends_when_repeating: has_fixed_limits && (flags.sprt.is_some() || !flags.profile.plays_all_games),
        ..flags.options.clone()
    }
}

fn schedule(flags: &Flags, players: usize) -> Result<Schedule> {
    let profile = flags.profile;
    let mut games = flags.games.unwrap_or(profile.games);
    let mut rounds = flags.rounds.unwrap_or(if flags.engines.is_empty() { DEMO_ROUNDS } else { profile.rounds });
    if rounds == 0 {
        ensure!(flags.sprt.is_some(), "-rounds 0 needs -sprt, to end the match");
        rounds = UNLIMITED_ROUNDS;
    }
    if profile.repeat == Repeat::WholeEncounter && games > 2 {
        // The two flags change places.
        rounds = games;
        games = flags.rounds.unwrap_or(profile.rounds);
        ensure!(matches!(games, 1 | 2), "to {}, either -games or -rounds must be 1 or 2", profile.name);
    }
    if flags.kind == Kind::Knockout {
        ensure!(flags.rounds.is_none() && flags.shard == Shard::default(), "a knockout has neither -rounds nor -shard");
        rounds = 1;
    }
    let repeats = |usual| flags.policy.unwrap_or(Rotation::Repeats(flags.repeat.unwrap_or(usual)));
    let rotation = match profile.repeat {
        Repeat::InPairs if games.is_multiple_of(2) => repeats(2),
        Repeat::InPairs | Repeat::Once => repeats(1),
        Repeat::WholeEncounter => Rotation::Encounter,
    };
    Ok(Schedule {
        encounters: encounters(flags, players)?,
        rounds,
        series: Series { games, rotation, swap: !flags.no_swap, reverse: flags.reverse },
        conventions: profile.conventions,
        shard: flags.shard,
    })
}

/// The encounters of a round, as far as they are known beforehand.
fn encounters(flags: &Flags, players: usize) -> Result<Vec<Encounter>> {
    Ok(match flags.kind {
        Kind::RoundRobin if flags.profile.uses_circle_method => circle(players),
        Kind::RoundRobin => round_robin(players, |_, _| true),
        Kind::Pyramid => pyramid(players),
        Kind::Knockout => Vec::new(),
        Kind::Gauntlet => {
            let rule = flags.profile.gauntlet_seeds;
            let seeds = flags.seeds.unwrap_or(1).max(1);
            let is_refused = seeds >= players && rule == GauntletSeeds::MeetTheRest;
            ensure!(!is_refused, "-seeds {seeds} leaves no opponent among {players} engines");
            let seeds = seeds.min(players - 1);
            round_robin(players, |first, second| {
                first < seeds && (second >= seeds || rule == GauntletSeeds::MeetEveryone)
            })
        }
    })
}
