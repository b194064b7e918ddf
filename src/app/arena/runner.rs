//! Plays a tournament's games, several at a time, and files each as it ends.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use super::driver::Driver;
use super::journal::Journal;
use super::process;
use super::referee::{self, Abort, Finish, Seat};
use super::schedule::Fixture;
use super::tournament::{Progress, Tournament};
use crate::app::shard::Shard;
use crate::notation::pgn::Record;
use crate::results::{Entry, Standings};
use crate::rules::{ByColor, Color};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} cannot be started: {1}")]
    Spawn(String, io::Error),
    #[error("a game cannot be saved: {0}")]
    Journal(io::Error),
    #[error("a thread cannot be started: {0}")]
    Thread(io::Error),
}

/// Hears of each game once it is saved: a line about it, and the standings with it.
pub type Observer<'a> = dyn FnMut(&str, &Standings) + Send + 'a;

/// How this machine plays its part.
#[derive(Clone, Copy, Debug)]
pub struct Runner {
    pub concurrency: usize,
    pub shard: Shard,
    /// A pause after each game.
    pub wait: Duration,
}

impl Runner {
    /// This shard's games from `index` on. Both games of a pair fall to the same shard.
    fn fixtures(self, tournament: &Tournament, index: u64) -> impl Iterator<Item = Fixture> {
        let schedule = &tournament.schedule;
        (index..schedule.game_count())
            .map(|index| schedule.fixture(index))
            .filter(move |game| self.shard.owns(game.pair))
    }

    /// About how many games fall to this shard.
    pub fn share(self, tournament: &Tournament) -> u64 {
        let games = tournament.schedule.game_count();
        (2 * self.shard.share_of(games / 2)) + u64::from(games % 2 == 1 && self.shard.owns(games / 2))
    }

    /// Plays until the schedule ends, the SPRT decides or the run is interrupted.
    pub fn run(
        self,
        tournament: &Tournament,
        progress: &mut Progress,
        journal: Option<Journal>,
        observer: &mut Observer<'_>,
    ) -> Result<(), Error> {
        let state = RunState { progress, journal, observer, next: 0, running: 0, error: None };
        let workers = Workers { runner: self, tournament, state: Mutex::new(state), game_ended: Condvar::new() };
        thread::scope(|scope| {
            for _ in self.fixtures(tournament, 0).take(self.concurrency) {
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, || workers.work()) {
                    return workers.state().fail(Error::Thread(error));
                }
            }
        });
        let mut state = workers.state();
        let synced = state.journal.as_mut().map_or(Ok(()), Journal::sync).map_err(Error::Journal);
        state.error.take().map_or(synced, Err)
    }
}

struct Workers<'a, 'b> {
    runner: Runner,
    tournament: &'a Tournament,
    state: Mutex<RunState<'a, 'b>>,
    game_ended: Condvar,
}

/// What the workers share.
struct RunState<'a, 'b> {
    progress: &'a mut Progress,
    journal: Option<Journal>,
    observer: &'a mut Observer<'b>,
    next: u64,
    running: usize,
    error: Option<Error>,
}

impl<'a, 'b> Workers<'a, 'b> {
    fn state(&self) -> MutexGuard<'_, RunState<'a, 'b>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let mut idle: Vec<(usize, Driver)> = Vec::new();
        while let Some(fixture) = self.next_fixture() {
            let mut seats = ByColor::from_fn(|color| {
                let index = fixture.players[color];
                let engine = idle.iter().position(|&(player, _)| player == index).map(|at| idle.swap_remove(at).1);
                Seat { player: &self.tournament.players[index], engine }
            });
            idle.clear();
            let game =
                referee::play(&mut seats, self.tournament.openings.get(fixture.opening), self.tournament.adjudication);
            idle.extend(
                fixture.players.0.into_iter().zip(seats.0).filter_map(|(index, seat)| Some((index, seat.engine?))),
            );

            let mut state = self.state();
            match game {
                Ok((record, finish)) => state.save(self.tournament, fixture, record, &finish),
                Err(Abort::Spawn(name, error)) => state.fail(Error::Spawn(name, error)),
                Err(Abort::Interrupted) => {}
            }
            state.running -= 1;
            drop(state);
            self.game_ended.notify_all();
            thread::sleep(self.runner.wait);
        }
    }

    fn next_fixture(&self) -> Option<Fixture> {
        // A shard sees only part of the evidence, so it leaves the decision to the merged report.
        let sprt = self.tournament.sprt.filter(|_| self.runner.shard == Shard::default());
        let mut state = self.state();
        // The games in progress may yet undo a decision, and the one that is reported must hold for the whole file.
        while sprt.is_some_and(|sprt| state.progress.standings.decides(sprt)) {
            if state.running == 0 {
                return None;
            }
            state = self.game_ended.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        let mut due = self.runner.fixtures(self.tournament, state.next);
        let fixture =
            due.find(|game| !state.progress.played.contains(&game.index)).filter(|_| !process::is_interrupted())?;
        state.next = fixture.index + 1;
        state.running += 1;
        Some(fixture)
    }
}

impl RunState<'_, '_> {
    fn save(&mut self, tournament: &Tournament, fixture: Fixture, mut record: Record, finish: &Finish) {
        // Nothing may follow a torn game, or it could not be mended.
        if matches!(self.error, Some(Error::Journal(_))) {
            return;
        }
        tournament.label(&mut record, fixture, finish.termination, (&self.progress.fingerprint, self.progress.seed));
        if let Some(Err(error)) = self.journal.as_mut().map(|journal| journal.append(&record)) {
            return self.fail(Error::Journal(error));
        }
        // The standings come from the record, exactly as they will when the file is read.
        let entry = Entry::new(&record, Some(finish.result), finish.termination);
        self.progress.standings.add(&entry);
        let (white, black) = (&entry.names[Color::White], &entry.names[Color::Black]);
        let Finish { result, reason, .. } = finish;
        let line = format!("Finished game {} ({white} vs {black}): {result} {{{reason}}}", fixture.index + 1);
        (self.observer)(&line, &self.progress.standings);
    }

    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
        process::interrupt_all();
    }
}
