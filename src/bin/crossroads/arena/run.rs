//! Plays a tournament's games, several at a time. Workers play them, and the calling thread does all the bookkeeping.

use std::thread;

use anyhow::{Context, Result, bail};
use crossroads::results::Entry;

use super::observer::Observer;
use super::pairings::Fixture;
use super::progress::{Played, Progress};
use super::referee::{Finish, FinishedGame};
use super::sinks::Sinks;
use super::tournament::Tournament;
use super::worker::{Crew, Event};
use crate::system::raise_file_limit;
use crate::terminal::warn;

/// How many games can be played at a time, up to `wanted`, within the system's limit on open files.
pub fn possible_concurrency(wanted: usize) -> usize {
    // Each of two engines has four pipes, and those of an engine that has ended may close a moment late.
    const FILES_PER_GAME: usize = 12;
    const OTHER_FILES: usize = 32;
    let limit = raise_file_limit(wanted * FILES_PER_GAME + OTHER_FILES);
    let possible = (limit.saturating_sub(OTHER_FILES) / FILES_PER_GAME).clamp(1, wanted);
    if possible < wanted {
        warn(format_args!("{limit} open files (`ulimit -n`) allow only {possible} games at a time, not {wanted}"));
    }
    possible
}

/// Plays until no game is left, the options end the run early, or it is cancelled.
pub fn run(
    tournament: &Tournament,
    progress: &mut Progress,
    sinks: Sinks,
    observers: &mut [&mut dyn Observer],
) -> Result<()> {
    let mut run = Run { tournament, progress, sinks, observers, can_save: true };
    let played = thread::scope(|scope| run.play(Crew::new(scope, tournament)));
    played.and(run.sinks.sync().context("a game cannot be saved"))
}

struct Run<'a, 'b> {
    tournament: &'a Tournament,
    progress: &'a mut Progress,
    sinks: Sinks,
    observers: &'a mut [&'b mut dyn Observer],
    /// False once a write has failed. Nothing may follow a torn game, or it could not be mended.
    can_save: bool,
}

impl Run<'_, '_> {
    /// After an error, it cancels the games in progress and waits for them. It returns the first error.
    fn play(&mut self, mut crew: Crew) -> Result<()> {
        let concurrency = possible_concurrency(self.tournament.options.concurrency);
        let mut outcome = Ok(());
        loop {
            let step = if crew.busy() < concurrency
                && let Some(fixture) = self.next_fixture()
            {
                self.start(fixture, &mut crew)
            } else if crew.busy() > 0 {
                // The games in progress may yet call for more: in a knockout, or by undoing a test's decision.
                self.handle(crew.next_event())
            } else {
                return outcome;
            };
            if step.is_err() {
                self.tournament.referee.supervisor.cancel();
            }
            outcome = outcome.and(step);
        }
    }

    fn next_fixture(&mut self) -> Option<Fixture> {
        let Tournament { options, sprt, referee, .. } = self.tournament;
        let is_decided = options.ends_when_decided && sprt.is_some_and(|test| self.progress.standings.decides(test));
        let only_repeats = options.ends_when_repeating && self.progress.only_repeats();
        if is_decided || only_repeats || referee.supervisor.is_cancelled() {
            return None;
        }
        self.progress.pairings.start_next()
    }

    fn start(&mut self, fixture: Fixture, crew: &mut Crew) -> Result<()> {
        let opening = self.progress.openings.get(fixture.opening);
        for observer in self.observers.iter_mut() {
            observer.game_started(fixture, &opening, self.progress)?;
        }
        crew.start(fixture, opening)
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Move { fixture, played } => {
                self.observers.iter_mut().for_each(|observer| observer.move_played(fixture, &played));
                Ok(())
            }
            Event::End { fixture, outcome, .. } => match outcome? {
                Some(game) if self.can_save => self.finish(fixture, game),
                _ => Ok(()),
            },
        }
    }

    /// Saves a game, counts it, and tells the observers.
    fn finish(&mut self, fixture: Fixture, mut game: FinishedGame) -> Result<()> {
        let Finish { result, termination, .. } = game.finish;
        self.tournament.label(&mut game.record, fixture, termination);
        self.sinks.write(&game).inspect_err(|_| self.can_save = false).context("a game cannot be saved")?;

        let identity = Entry::new(&game.record, Some(result), termination).identity;
        let played = Played { fixture, result, termination, identity };
        self.progress.add(played);
        for observer in self.observers.iter_mut() {
            observer.game_finished(played, &game, self.progress)?;
        }
        if game.finish.is_breakdown() && !self.tournament.options.recovers {
            let reason = game.finish.reason(self.tournament.referee.wording);
            bail!("{reason}, which ends the run unless -recover is given");
        }
        Ok(())
    }
}
