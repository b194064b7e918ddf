//! What a run prints: our own report, or the lines that scripts read from Cute Chess or fastchess.

mod cutechess;
mod fastchess;
pub mod ranking;

use std::collections::BTreeMap;
use std::time::Instant;

use crossroads::results::{Estimate, GameEnd, Sample, Standing, Standings};
use crossroads::rules::{Color, GameResult};

use super::settings::Settings;
use crate::arena::like::{Like, usual_reason};
use crate::arena::referee::Finish;
use crate::arena::schedule::Fixture;
use crate::arena::tournament::{Progress, Tournament};
use crate::summary::summary;

/// fastchess reports after this many games or pairs unless told otherwise.
const FASTCHESS_INTERVAL: u64 = 10;

pub struct Printer<'a> {
    settings: &'a Settings,
    tournament: &'a Tournament,
    by_pairs: bool,
    start: Instant,
    /// The games or pairs that there were after the last game, and at the last report.
    counted: u64,
    reported: Option<u64>,
    /// How often each player's games have ended in each way, in Cute Chess's words.
    outcomes: Vec<BTreeMap<String, u64>>,
    /// The standing of a player without a game.
    blank: Standing,
}

impl<'a> Printer<'a> {
    /// `standings` has the games that were played before this run.
    pub fn new(settings: &'a Settings, tournament: &'a Tournament, standings: &Standings) -> Self {
        let by_pairs = settings.style() == Like::Fastchess && settings.counts_pairs(&tournament.schedule);
        let (outcomes, blank) = (vec![BTreeMap::new(); tournament.players.len()], Standing::default());
        let mut printer =
            Self { settings, tournament, by_pairs, start: Instant::now(), counted: 0, reported: None, outcomes, blank };
        printer.counted = printer.count(standings);
        for player in 0..tournament.players.len() {
            for (GameEnd { color, half_points, termination }, games) in
                printer.standing(standings, player).endings.clone()
            {
                let result = [GameResult::Win(!color), GameResult::Draw, GameResult::Win(color)][half_points];
                printer.add_outcome(player, color, result, &usual_reason(result, termination), games);
            }
        }
        printer
    }

    /// What comes before the first game.
    pub fn opening(&self) -> &'static str {
        let shuffles = self.settings.book.as_ref().is_some_and(|book| book.shuffle);
        if shuffles && self.settings.like != Like::Crossroads { "Indexing opening suite...\n" } else { "" }
    }

    pub fn game_line(&self, fixture: Fixture, finish: Option<&Finish>) -> String {
        let [white, black] = fixture.players.0.map(|player| &self.tournament.players[player].name);
        let number = fixture.index + 1;
        let Some(finish) = finish else {
            let total = self.tournament.schedule.game_count().max(number);
            return format!("Started game {number} of {total} ({white} vs {black})\n");
        };
        let reason = finish.reason_like(if self.is_fastchess() { Like::Fastchess } else { self.settings.style() });
        format!("Finished game {number} ({white} vs {black}): {} {{{reason}}}\n", finish.result)
    }

    /// The reports that are due after a game.
    pub fn after_game(&mut self, fixture: Fixture, finish: &Finish, progress: &Progress) -> String {
        let (settings, style, standings) = (self.settings, self.settings.style(), &progress.standings);
        for color in Color::ALL {
            self.add_outcome(fixture.players[color], color, finish.result, &finish.reason_like(Like::Cutechess), 1);
        }
        let is_due = |interval| standings.finished().checked_rem(interval) == Some(0);
        let mut text = String::new();
        let is_last = self.is_fastchess() && standings.finished() == self.tournament.schedule.game_count();
        let scores = is_due(settings.score_interval.unwrap_or((style == Like::Cutechess).into())) || is_last;
        // Among more than two, only fastchess gives the score of those who have just met.
        if scores && style != Like::Fastchess && (self.is_fastchess() || self.tournament.players.len() == 2) {
            text += &cutechess::score(self, standings, fixture);
        }
        let interval = settings.rating_interval.unwrap_or(if self.is_fastchess() { FASTCHESS_INTERVAL } else { 0 });
        let count = self.count(standings);
        if std::mem::replace(&mut self.counted, count) != count && count.checked_rem(interval) == Some(0) {
            text += &self.report(progress);
            text.extend((style == Like::Crossroads).then_some('\n'));
        }
        if is_due(settings.outcome_interval) {
            text += &cutechess::outcomes(self);
        }
        text
    }

    pub fn closing(&mut self, progress: &Progress, is_whole: bool) -> String {
        let (standings, style) = (&progress.standings, self.settings.style());
        let count = self.count(standings);
        let is_stale = self.reported != Some(count) && count > 0;
        let mut text = if is_stale || style == Like::Crossroads { self.report(progress) } else { String::new() };
        let champion = self.tournament.bracket(progress, &BTreeMap::new()).and_then(|bracket| bracket.champion());
        if let Some(champion) = champion.filter(|_| style != Like::Cutechess) {
            text += &format!("The knockout is won by {}\n", self.name(champion));
        }
        match style {
            Like::Crossroads => {}
            _ if self.is_fastchess() => text += &fastchess::closing(self, standings, is_whole),
            _ => {
                if standings.finished().checked_rem(self.settings.outcome_interval) != Some(0) {
                    text += &cutechess::outcomes(self);
                }
                text += "Finished match\n";
            }
        }
        text
    }

    /// Whether the lines are those of fastchess, which has a `format=cutechess` of its own.
    fn is_fastchess(&self) -> bool {
        matches!((self.settings.like, self.settings.style()), (_, Like::Fastchess) | (Like::Fastchess, Like::Cutechess))
    }

    fn name(&self, player: usize) -> &'a str {
        &self.tournament.players[player].name
    }

    fn standing<'b>(&'b self, standings: &'b Standings, player: usize) -> &'b Standing {
        standings.players.iter().find(|standing| standing.name == self.name(player)).unwrap_or(&self.blank)
    }

    fn add_outcome(&mut self, player: usize, color: Color, result: GameResult, reason: &str, games: u64) {
        let prefix = match result {
            GameResult::Win(winner) if winner == color => "Win: ",
            GameResult::Win(_) => "Loss: ",
            GameResult::Draw => "",
        };
        *self.outcomes[player].entry([prefix, reason].concat()).or_default() += games;
    }

    fn count(&self, standings: &Standings) -> u64 {
        let pairs = || standings.players.iter().flat_map(|player| player.total.pairs).sum::<u64>() / 2;
        if self.by_pairs { pairs() } else { standings.finished() }
    }

    fn report(&mut self, progress: &Progress) -> String {
        let standings = &progress.standings;
        self.reported = Some(self.count(standings));
        match self.settings.style() {
            Like::Crossroads => {
                let columns = self.settings.columns.as_ref();
                let table = columns.map(|columns| format!("\n{}", ranking::table(self, standings, columns)));
                format!("\n{}{}", summary(standings, self.tournament.sprt), table.unwrap_or_default())
            }
            Like::Cutechess if self.is_fastchess() => fastchess::report_as_cutechess(self, standings),
            Like::Cutechess => cutechess::report(self, progress),
            Like::Fastchess => fastchess::report(self, standings),
        }
    }
}

/// Elo and its margin. To the others, results that are all the same leave no margin.
fn with_margin(elo: Estimate, sample: Sample) -> [f64; 2] {
    let is_uniform = sample.superiority().is_none();
    [elo.value, elo.margin.unwrap_or(if is_uniform && elo.value.is_finite() { 0.0 } else { f64::NAN })]
}

/// A number as C prints it, which scripts expect of one that is not finite.
fn fixed(number: f64, decimals: usize) -> String {
    format!("{number:.decimals$}").to_lowercase()
}
