//! What a run prints: our own report, or the lines that scripts read from Cute Chess or fastchess.

mod cutechess;
mod fastchess;
pub mod ranking;

use std::time::Instant;

use super::settings::Settings;
use crate::app::arena::like::{Like, usual_reason};
use crate::app::arena::referee::Finish;
use crate::app::arena::schedule::Fixture;
use crate::app::arena::tournament::{Progress, Tournament};
use crate::results::Standings;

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
}

impl<'a> Printer<'a> {
    pub fn new(settings: &'a Settings, tournament: &'a Tournament) -> Self {
        let by_pairs = settings.style() == Like::Fastchess && settings.counts_pairs(&tournament.schedule);
        Self { settings, tournament, by_pairs, start: Instant::now(), counted: 0, reported: None }
    }

    pub fn game_line(&self, fixture: Fixture, finish: Option<&Finish>) -> String {
        let [white, black] = fixture.players.0.map(|player| &self.tournament.players[player].name);
        let number = fixture.index + 1;
        let Some(Finish { result, termination, reason }) = finish else {
            let total = self.tournament.schedule.game_count().max(number);
            return format!("Started game {number} of {total} ({white} vs {black})\n");
        };
        let is_ours = self.settings.style() == Like::Crossroads;
        let reason = if is_ours { reason } else { &usual_reason(*result, *termination) };
        format!("Finished game {number} ({white} vs {black}): {result} {{{reason}}}\n")
    }

    /// The reports that are due after a game.
    pub fn after_game(&mut self, standings: &Standings) -> String {
        let (settings, style) = (self.settings, self.settings.style());
        let is_due = |interval| standings.games().checked_rem(interval) == Some(0);
        let mut text = String::new();
        if is_due(settings.score_interval.unwrap_or((style == Like::Cutechess).into())) && style != Like::Fastchess {
            text += &cutechess::score(standings);
        }
        let is_fastchess = style == Like::Fastchess || settings.like == Like::Fastchess;
        let interval = settings.rating_interval.unwrap_or(if is_fastchess { FASTCHESS_INTERVAL } else { 0 });
        let count = self.count(standings);
        if std::mem::replace(&mut self.counted, count) != count && count.checked_rem(interval) == Some(0) {
            text += &self.report(standings);
            text.extend((style == Like::Crossroads).then_some('\n'));
        }
        if is_due(settings.outcome_interval) {
            text += &cutechess::outcomes(standings);
        }
        text
    }

    pub fn closing(&mut self, progress: &Progress, is_whole: bool) -> String {
        let (standings, style) = (&progress.standings, self.settings.style());
        let is_stale = self.reported != Some(self.count(standings)) && standings.games() > 0;
        let mut text = if is_stale || style == Like::Crossroads { self.report(standings) } else { String::new() };
        if let Some(champion) = self.tournament.champion(progress) {
            text += &format!("The knockout is won by {}\n", champion.name);
        }
        match style {
            Like::Crossroads => {}
            Like::Cutechess => {
                if standings.games().checked_rem(self.settings.outcome_interval) != Some(0) {
                    text += &cutechess::outcomes(standings);
                }
                text += "Finished match\n";
            }
            Like::Fastchess => text += &fastchess::closing(self, standings, is_whole),
        }
        text
    }

    fn count(&self, standings: &Standings) -> u64 {
        let pairs = || standings.players.iter().flat_map(|player| player.total.pairs).sum::<u64>() / 2;
        if self.by_pairs { pairs() } else { standings.games() }
    }

    fn report(&mut self, standings: &Standings) -> String {
        self.reported = Some(self.count(standings));
        match self.settings.style() {
            Like::Crossroads => {
                let columns = self.settings.columns.as_ref();
                let table = columns.map(|columns| format!("\n{}", ranking::table(self, standings, columns)));
                format!("\n{}{}", standings.summary(self.tournament.sprt), table.unwrap_or_default())
            }
            Like::Cutechess => cutechess::report(self, standings),
            Like::Fastchess => fastchess::report(self, standings),
        }
    }
}

/// A number as C prints it, which scripts expect of one that is not finite.
fn fixed(number: impl Into<Option<f64>>, decimals: usize) -> String {
    format!("{:.decimals$}", number.into().unwrap_or(f64::NAN)).to_lowercase()
}
