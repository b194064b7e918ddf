//! What a run prints: our own report, or the lines that scripts read from Cute Chess or fastchess.

pub mod crossroads;
pub mod cutechess;
pub mod fastchess;
pub mod fastchess_as_cutechess;
mod format;
mod outcomes;
pub mod ranking;

use std::io::{self, Write};
use std::time::Instant;

use ::crossroads::rules::Game;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

pub use self::format::{Choices, Format, PairCounting};
use self::format::{End, View};
use self::outcomes::Outcomes;
use crate::arena::log::Level;
use crate::arena::observer::Observer;
use crate::arena::pairings::Fixture;
use crate::arena::progress::{Played, Progress};
use crate::arena::referee::{Finish, FinishedGame};
use crate::arena::tournament::Tournament;
use crate::summary::headline;

/// Prints a run to standard output.
pub struct Console<'a> {
    tournament: &'a Tournament,
    choices: Choices,
    outcomes: Outcomes,
    bar: ProgressBar,
    start: Instant,
    /// The [count](Self::count) after the last game.
    counted: u64,
    /// The count at the last report.
    reported: u64,
}

impl<'a> Console<'a> {
    pub fn new(tournament: &'a Tournament, choices: Choices) -> Self {
        Self {
            tournament,
            choices,
            outcomes: Outcomes::new(&tournament.players),
            bar: ProgressBar::hidden(),
            start: Instant::now(),
            counted: 0,
            reported: 0,
        }
    }

    /// Takes in the games of earlier runs, and shows the progress bar if this is a terminal.
    pub fn begin(&mut self, restored: &[Played], progress: &Progress) {
        for game in restored {
            self.outcomes.add(game.fixture, &Finish::new(game.result, game.termination));
        }
        self.counted = self.count(progress);
        if self.choices.format.is_for_people {
            let style = ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {wide_msg}");
            self.bar.set_style(style.expect("the template is valid"));
            self.bar.set_length(progress.pairings.own_game_count());
            self.bar.set_position(restored.len() as u64);
            self.bar.reset_eta();
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.tick();
        }
    }

    /// Takes the progress bar away, and returns the last report and what follows it.
    pub fn end(&self, progress: &Progress, is_whole: bool) -> String {
        self.bar.finish_and_clear();
        let format = self.choices.format;
        let view = self.view(progress);
        let needs_report = self.reported != self.count(progress) || format.is_for_people;
        let report = if needs_report { (format.report)(&view) } else { String::new() };
        let outcomes =
            Some(&self.outcomes).filter(|_| !is_due(progress.standings.finished(), self.choices.outcome_interval));
        report + &(format.closing)(&view, &End { is_whole, elapsed: self.start.elapsed(), outcomes })
    }

    fn view<'b>(&'b self, progress: &'b Progress) -> View<'b> {
        View { tournament: self.tournament, progress, choices: &self.choices }
    }

    /// The games or the pairs so far, whichever the interval between reports is measured in.
    fn count(&self, progress: &Progress) -> u64 {
        let pairs = || progress.scores.players.iter().flat_map(|player| player.total.pairs).sum::<u64>() / 2;
        if self.choices.by_pairs { pairs() } else { progress.standings.finished() }
    }

    /// `(a vs b)`.
    fn players(&self, fixture: Fixture) -> String {
        let [white, black] = fixture.players.0.map(|player| &self.tournament.players[player].name);
        format!("({white} vs {black})")
    }

    fn print(&self, text: &str) -> io::Result<()> {
        if text.is_empty() { Ok(()) } else { self.bar.suspend(|| io::stdout().write_all(text.as_bytes())) }
    }
}

fn is_due(count: u64, interval: u64) -> bool {
    interval > 0 && count.is_multiple_of(interval)
}

impl Observer for Console<'_> {
    fn game_started(&mut self, fixture: Fixture, _: &Game, progress: &Progress) -> io::Result<()> {
        let number = fixture.index + 1;
        let total = progress.pairings.game_count().max(number);
        let line = format!("Started game {number} of {total} {}\n", self.players(fixture));
        self.tournament.referee.supervisor.log(Level::Info, &line);
        if self.choices.format.is_for_people { Ok(()) } else { self.print(&line) }
    }

    fn game_finished(&mut self, played: Played, game: &FinishedGame, progress: &Progress) -> io::Result<()> {
        let format = self.choices.format;
        let Played { fixture, result, .. } = played;
        let reason = game.finish.reason(format.wording);
        let mut text =
            format!("Finished game {} {}: {result} {{{reason}}}\n", fixture.index + 1, self.players(fixture));
        self.tournament.referee.supervisor.log(Level::Info, &text);
        self.outcomes.add(fixture, &game.finish);
        if !self.bar.is_hidden() {
            text.clear();
            self.bar.inc(1);
            self.bar.set_message(headline(&progress.standings).unwrap_or_default());
        }

        let games = progress.standings.finished();
        let is_last = games == progress.pairings.game_count();
        if is_due(games, self.choices.score_interval) || is_last && format.scores_last_game {
            text += &(format.score)(&self.view(progress), fixture);
        }
        let count = self.count(progress);
        if count != self.counted && is_due(count, self.choices.rating_interval) {
            text += &(format.report)(&self.view(progress));
            text.extend(format.is_for_people.then_some('\n'));
            self.reported = count;
        }
        self.counted = count;
        if is_due(games, self.choices.outcome_interval) {
            text += &self.outcomes.to_string();
        }
        self.print(&text)
    }
}
