//! The threads that play a run's games. Each plays one after another, and keeps its engines from one to the next.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};

use anyhow::{Context, Result};
use crossroads::rules::{ByColor, Color, Game};

use super::engine::Engine;
use super::pairings::Fixture;
use super::referee::{FinishedGame, PlayedMove, Seat};
use super::tournament::Tournament;
use crate::system::bind_thread;

struct Job {
    fixture: Fixture,
    opening: Game,
}

/// What a worker reports.
pub enum Event {
    Move { fixture: Fixture, played: PlayedMove },
    End { worker: usize, fixture: Fixture, outcome: Result<Option<FinishedGame>> },
}

/// The workers that have been started. They end when it is dropped.
pub struct Crew<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    tournament: &'env Tournament,
    /// Each worker's queue, by its number.
    jobs: Vec<Sender<Job>>,
    idle: Vec<usize>,
    sender: Sender<Event>,
    events: Receiver<Event>,
}

impl<'scope, 'env> Crew<'scope, 'env> {
    pub fn new(scope: &'scope Scope<'scope, 'env>, tournament: &'env Tournament) -> Self {
        let (sender, events) = mpsc::channel();
        Self { scope, tournament, jobs: Vec::new(), idle: Vec::new(), sender, events }
    }

    /// The number of games in progress.
    pub fn busy(&self) -> usize {
        self.jobs.len() - self.idle.len()
    }

    /// Gives a game to an idle worker, or else to a new one.
    pub fn start(&mut self, fixture: Fixture, opening: Game) -> Result<()> {
        let number = self.idle.pop().unwrap_or(self.jobs.len());
        if number == self.jobs.len() {
            let (sender, jobs) = mpsc::channel();
            let tournament = self.tournament;
            let events = self.sender.clone();
            let worker = move || work(tournament, number, jobs, &events);
            thread::Builder::new().spawn_scoped(self.scope, worker).context("a thread cannot be started")?;
            self.jobs.push(sender);
        }
        Ok(self.jobs[number].send(Job { fixture, opening })?)
    }

    pub fn next_event(&mut self) -> Event {
        let event = self.events.recv().expect("the crew keeps a sender");
        if let Event::End { worker, .. } = event {
            self.idle.push(worker);
        }
        event
    }
}

/// Plays the games that are given to the worker with this number.
fn work(tournament: &Tournament, number: usize, jobs: Receiver<Job>, events: &Sender<Event>) {
    let Tournament { players, referee, options, .. } = tournament;
    if let Some(listed) = &options.affinity {
        bind(tournament, number, listed);
    }
    let mut engines: Vec<Option<Engine>> = players.iter().map(|_| None).collect();
    for (count, Job { fixture, opening }) in jobs.into_iter().enumerate() {
        if count > 0 {
            referee.supervisor.pause(options.wait);
        }
        let mut seats = ByColor::from_fn(|color| {
            let player = fixture.players[color];
            Seat { player: &players[player], engine: engines[player].take() }
        });
        // Engines that sit this game out would only hold memory.
        engines.fill_with(|| None);
        let mut on_move = |played| {
            if options.reports_moves {
                let _ = events.send(Event::Move { fixture, played });
            }
        };
        let outcome = referee.play(&mut seats, &opening, &mut on_move);
        for color in Color::ALL {
            engines[fixture.players[color]] = seats[color].engine.take();
        }
        let _ = events.send(Event::End { worker: number, fixture, outcome });
    }
}

/// Binds this thread, and so the engines that it starts, to processors of its own.
fn bind(tournament: &Tournament, number: usize, listed: &[usize]) {
    let threads = tournament.players.iter().filter_map(|player| player.threads.as_ref()?.parse().ok());
    let share: usize = threads.max().unwrap_or(1).max(1);
    // `rank` is the processor's place among those that the system lets us use.
    let is_ours = |rank, processor| {
        let place = if listed.is_empty() { Some(rank) } else { listed.iter().position(|&cpu| cpu == processor) };
        place.is_some_and(|place| place / share == number)
    };
    if let Err(error) = bind_thread(is_ours) {
        let game = number + 1;
        let message = format!("-use-affinity: no processor can be given to game {game} of those at a time: {error}");
        tournament.referee.supervisor.warn(message);
    }
}
