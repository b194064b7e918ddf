//! Plays a tournament's games, several at a time, and files each as it ends.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use crossroads::notation::pgn::Record;
use crossroads::results::{Entry, Termination};
use crossroads::rules::ByColor;

use super::driver::Driver;
use super::log;
use super::process;
use super::referee::{self, Abort, Finish, Seat};
use super::schedule::Fixture;
use super::sinks::Sinks;
use super::tournament::{Progress, Tournament};
use crate::shard::Shard;
use crate::system::bind_thread;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} cannot be started: {1}")]
    Spawn(String, io::Error),
    #[error("a game cannot be saved: {0}")]
    Journal(io::Error),
    #[error("{0}, which ends the run unless -recover is given")]
    Crash(String),
    #[error("a thread cannot be started: {0}")]
    Thread(io::Error),
}

/// Hears of each game as it starts, and again with its finish once it is saved and counted.
pub type Observer<'a> = dyn FnMut(Fixture, Option<&Finish>, &Progress) + Send + 'a;

/// How this machine plays its part.
#[derive(Clone, Debug)]
pub struct Runner {
    pub concurrency: usize,
    pub shard: Shard,
    /// A pause after each game.
    pub wait: Duration,
    /// The run goes on after an engine has crashed or stalled.
    pub recovers: bool,
    /// The processors to share out among the games at a time. An empty list stands for all.
    pub affinity: Option<Vec<usize>>,
}

impl Runner {
    /// This shard's games from `index` on. Both games of a pair fall to the same shard.
    fn fixtures(&self, tournament: &Tournament, index: u64) -> impl Iterator<Item = Fixture> {
        let schedule = &tournament.schedule;
        (index..schedule.game_count())
            .map(|index| schedule.fixture(index))
            .filter(move |game| self.shard.owns(game.pair))
    }

    /// About how many games fall to this shard.
    pub fn share(&self, tournament: &Tournament) -> u64 {
        let games = tournament.schedule.game_count();
        (2 * self.shard.share_of(games / 2)) + u64::from(games % 2 == 1 && self.shard.owns(games / 2))
    }

    /// Plays until the schedule ends, the SPRT decides or the run is interrupted.
    pub fn run(
        &self,
        tournament: &Tournament,
        progress: &mut Progress,
        sinks: Sinks,
        observer: &mut Observer<'_>,
    ) -> Result<(), Error> {
        let state = RunState { progress, sinks, observer, next: 0, running: BTreeMap::new(), error: None };
        let workers = Workers { runner: self, tournament, state: Mutex::new(state), game_ended: Condvar::new() };
        thread::scope(|scope| {
            let workers = &workers;
            for (worker, _) in self.fixtures(tournament, 0).take(self.concurrency).enumerate() {
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, move || workers.work(worker)) {
                    return workers.state().fail(Error::Thread(error));
                }
            }
        });
        let mut state = workers.state();
        let synced = state.sinks.sync().map_err(Error::Journal);
        state.error.take().map_or(synced, Err)
    }
}

struct Workers<'a, 'b> {
    runner: &'a Runner,
    tournament: &'a Tournament,
    state: Mutex<RunState<'a, 'b>>,
    game_ended: Condvar,
}

/// What the workers share.
struct RunState<'a, 'b> {
    progress: &'a mut Progress,
    sinks: Sinks,
    observer: &'a mut Observer<'b>,
    next: u64,
    /// The players of each game in progress.
    running: BTreeMap<u64, ByColor<usize>>,
    error: Option<Error>,
}

impl<'a, 'b> Workers<'a, 'b> {
    fn state(&self) -> MutexGuard<'_, RunState<'a, 'b>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Binds a worker, and so the engines that it starts, to processors of its own.
    fn bind(&self, worker: usize, listed: &[usize]) {
        let threads = self.tournament.players.iter().filter_map(|player| player.resources[0].as_ref()?.parse().ok());
        let threads: usize = threads.max().unwrap_or(1).max(1);
        let place =
            |rank, number| if listed.is_empty() { Some(rank) } else { listed.iter().position(|&cpu| cpu == number) };
        if let Err(error) =
            bind_thread(|rank, number| place(rank, number).is_some_and(|place| place / threads == worker))
        {
            log::warn(format_args!(
                "-use-affinity: no processor can be given to game {} of those at a time: {error}",
                worker + 1
            ));
        }
    }

    fn work(&self, worker: usize) {
        self.runner.affinity.iter().for_each(|listed| self.bind(worker, listed));
        let mut idle: Vec<(usize, Driver)> = Vec::new();
        while let Some(fixture) = self.next_fixture() {
            let mut seats = ByColor::from_fn(|color| {
                let index = fixture.players[color];
                let engine = idle.iter().position(|&(player, _)| player == index).map(|at| idle.swap_remove(at).1);
                Seat { player: &self.tournament.players[index], engine }
            });
            idle.clear();
            let game = referee::play(&mut seats, &self.tournament.openings.get(fixture.opening), self.tournament);
            idle.extend(
                fixture.players.0.into_iter().zip(seats.0).filter_map(|(index, seat)| Some((index, seat.engine?))),
            );

            let mut state = self.state();
            match game {
                Ok((record, finish)) => {
                    state.save(self.tournament, fixture, record, &finish);
                    if !self.runner.recovers && matches!(finish.termination, Termination::Crash | Termination::Stall) {
                        state.fail(Error::Crash(finish.reason));
                    }
                }
                Err(Abort::Spawn(name, error)) => state.fail(Error::Spawn(name, error)),
                Err(Abort::Interrupted) => {}
            }
            state.running.remove(&fixture.index);
            drop(state);
            self.game_ended.notify_all();
            thread::sleep(self.runner.wait);
        }
    }

    fn next_fixture(&self) -> Option<Fixture> {
        // A shard sees only part of the evidence, so it leaves the decision to the merged report.
        let sprt = self.tournament.sprt.filter(|_| self.runner.shard == Shard::default());
        let mut state = self.state();
        let fixture = loop {
            let RunState { progress, running, next, .. } = &*state;
            let is_new = |index: &u64| !progress.played.contains_key(index) && !running.contains_key(index);
            if process::is_interrupted() {
                return None;
            } else if !sprt.is_some_and(|sprt| progress.standings.decides(sprt)) {
                let Some(bracket) = self.tournament.bracket(progress, running) else {
                    break self.runner.fixtures(self.tournament, *next).find(|game| is_new(&game.index))?;
                };
                if let Some(players) = bracket.next_players() {
                    break bracket.fixture((*next..).find(is_new)?, players);
                }
            }
            // The games in progress may yet call for more. An SPRT's decision must also hold for the whole file.
            if running.is_empty() {
                return None;
            }
            state = self.game_ended.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        let RunState { observer, progress, .. } = &mut *state;
        observer(fixture, None, progress);
        state.next = fixture.index + 1;
        state.running.insert(fixture.index, fixture.players);
        Some(fixture)
    }
}

impl RunState<'_, '_> {
    fn save(&mut self, tournament: &Tournament, fixture: Fixture, mut record: Record, finish: &Finish) {
        // Nothing may follow a torn game, or it could not be mended.
        if matches!(self.error, Some(Error::Journal(_))) {
            return;
        }
        tournament.label(&mut record, fixture, finish.termination, self.progress);
        // The standings come from the record, exactly as they will when the file is read.
        let entry = Entry::new(&record, Some(finish.result), finish.termination);
        if let Err(error) = self.sinks.write(record) {
            return self.fail(Error::Journal(error));
        }
        self.progress.add(fixture.index, &entry);
        (self.observer)(fixture, Some(finish), self.progress);
    }

    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
        process::interrupt_all();
    }
}
