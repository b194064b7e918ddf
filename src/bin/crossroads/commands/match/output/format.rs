//! What each format of output must say, and what it has to go by.

use std::time::Duration;

use crossroads::results::{Estimate, GameEnd, ResultCounts, Sample, Sprt, Standing};

use super::outcomes::Outcomes;
use crate::arena::pairings::Fixture;
use crate::arena::progress::Progress;
use crate::arena::referee::Wording;
use crate::arena::tournament::Tournament;

/// One format of output: its texts, and the defaults that come with it. The console decides when each text is due.
pub struct Format {
    /// The score after a game.
    pub score: fn(&View, Fixture) -> String,
    pub report: fn(&View) -> String,
    /// What follows the last report.
    pub closing: fn(&View, &End) -> String,
    pub wording: Wording,
    /// The default `-scoreinterval`.
    pub score_interval: u64,
    /// The default `-ratinginterval`.
    pub rating_interval: u64,
    pub pairs: PairCounting,
    /// It is for a person, who gets a progress bar and always a last report, but no line as a game starts.
    pub is_for_people: bool,
    /// The last game is followed by the score, whatever the interval.
    pub scores_last_game: bool,
    /// Each move is checked, and warnings are worded as fishtest expects.
    pub warns_for_scripts: bool,
}

/// When the statistics count pairs of games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PairCounting {
    WherePossible,
    Never,
    /// If each encounter is one pair. The reports then come after pairs, too.
    InEncountersOfTwo,
}

/// What the flags say about the reports.
pub struct Choices {
    pub format: &'static Format,
    /// The score is due after every so many games. An interval of zero is never.
    pub score_interval: u64,
    /// The same for the report. It counts pairs, if `by_pairs` is set.
    pub rating_interval: u64,
    pub outcome_interval: u64,
    /// The columns of the ranking.
    pub columns: Option<Vec<&'static str>>,
    /// In a gauntlet, the number of seeds.
    pub gauntlet_seeds: Option<usize>,
    /// The name of the book's file.
    pub book: Option<String>,
    pub by_pairs: bool,
}

/// A tournament as it stands.
pub struct View<'a> {
    pub tournament: &'a Tournament,
    pub progress: &'a Progress,
    pub choices: &'a Choices,
}

/// How a run has ended.
pub struct End<'a> {
    pub is_whole: bool,
    pub elapsed: Duration,
    /// The outcomes, unless they have just been printed.
    pub outcomes: Option<&'a Outcomes>,
}

impl<'a> View<'a> {
    pub fn name(&self, player: usize) -> &'a str {
        &self.tournament.players[player].name
    }

    pub fn is_duel(&self) -> bool {
        self.tournament.players.len() == 2
    }

    /// A player's results in all its games, which is what scripts add up.
    pub fn played(&self, player: usize) -> &'a Standing {
        &self.progress.scores.players[player]
    }

    /// The same without the games that repeat earlier ones. Every estimate comes from these.
    pub fn distinct(&self, player: usize) -> ResultCounts {
        self.progress.standings.player(self.name(player)).map(|standing| standing.total).unwrap_or_default()
    }

    /// `Score of a vs b: 3 - 1 - 0  [0.750] 4`, for the players of a game.
    pub fn score_line(&self, fixture: Fixture, rounding: Rounding) -> String {
        let [white, black] = fixture.players.0;
        let first = self.played(white.min(black));
        let second = white.max(black);
        format!("Score of {} vs {}: {}", first.name, self.name(second), record(&first.against[&second], rounding))
    }

    /// The same as Cute Chess prints it, which is only in a match of two.
    pub fn score_of_duel(&self, fixture: Fixture) -> String {
        if self.is_duel() { self.score_line(fixture, as_in_qt) } else { String::new() }
    }

    /// The match's SPRT, if it has one, with its log-likelihood ratio.
    pub fn test(&self) -> Option<(Sprt, f64)> {
        self.tournament.sprt.map(|sprt| (sprt, sprt.llr(&self.distinct(0))))
    }

    /// `H0 was accepted` or `H1 was accepted`, once the SPRT is decided.
    pub fn verdict(&self) -> Option<String> {
        let (sprt, llr) = self.test()?;
        sprt.decision(llr).map(|hypothesis| format!("{hypothesis} was accepted"))
    }

    pub fn champion_line(&self) -> String {
        let champion = self.progress.pairings.knockout().and_then(|knockout| knockout.champion());
        champion.map(|player| format!("The knockout is won by {}\n", self.name(player))).unwrap_or_default()
    }
}

/// How many of a player's games have ended in a way that passes `test`.
pub fn count_games(player: &Standing, test: impl Fn(GameEnd) -> bool) -> u64 {
    player.endings.iter().filter(|&(&end, _)| test(end)).map(|(_, count)| count).sum()
}

/// Writes a number with so many decimals.
pub type Rounding = fn(f64, usize) -> String;

/// A number as C prints it, which scripts expect of one that is not finite.
pub fn as_in_c(number: f64, decimals: usize) -> String {
    format!("{number:.decimals$}").to_lowercase()
}

/// Qt rounds a tie away from zero.
pub fn as_in_qt(number: f64, decimals: usize) -> String {
    as_in_c(number.abs().next_up().copysign(number), decimals)
}

/// `3 - 1 - 0  [0.750] 4`.
pub fn record(counts: &ResultCounts, rounding: Rounding) -> String {
    let [losses, draws, wins] = counts.games;
    format!("{wins} - {losses} - {draws}  [{}] {}\n", rounding(counts.score(), 3), counts.played())
}

/// The margin of an Elo estimate. To the other runners, results that are all the same leave none.
pub fn margin(elo: &Estimate, sample: Sample) -> f64 {
    let is_uniform = sample.superiority().is_none();
    elo.margin.unwrap_or(if is_uniform && elo.value.is_finite() { 0.0 } else { f64::NAN })
}
