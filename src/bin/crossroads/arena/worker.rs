//! A thread that plays one game after another, and keeps its engines from one to the next.

use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use anyhow::Result;
use crossroads::rules::{ByColor, Color, Game};

use super::engine::Engine;
use super::pairings::Fixture;
use super::referee::{FinishedGame, PlayedMove, Seat};
use super::tournament::Tournament;
use crate::system::bind_thread;

pub struct Job {
    pub fixture: Fixture,
    pub opening: Game,
}

/// What a worker reports.
pub enum Event {
    Move { fixture: Fixture, played: PlayedMove },
    End { worker: usize, fixture: Fixture, outcome: Result<Option<FinishedGame>> },
}

pub struct Worker<'a> {
    pub number: usize,
    pub tournament: &'a Tournament,
    pub events: Sender<Event>,
    pub reports_moves: bool,
    /// A pause between two games.
    pub wait: Duration,
    /// The processors that the workers share out, if they do. An empty list stands for all.
    pub affinity: Option<&'a [usize]>,
}

impl Worker<'_> {
    pub fn work(self, jobs: Receiver<Job>) {
        if let Some(listed) = self.affinity {
            self.bind(listed);
        }
        let mut engines: Vec<Option<Engine>> = self.tournament.players.iter().map(|_| None).collect();
        for (count, Job { fixture, opening }) in jobs.into_iter().enumerate() {
            if count > 0 {
                self.tournament.referee.supervisor.pause(self.wait);
            }
            let mut seats = ByColor::from_fn(|color| {
                let player = fixture.players[color];
                Seat { player: &self.tournament.players[player], engine: engines[player].take() }
            });
            // Engines that sit this game out would only hold memory.
            engines.fill_with(|| None);
            let mut on_move = |played| {
                if self.reports_moves {
                    let _ = self.events.send(Event::Move { fixture, played });
                }
            };
            let outcome = self.tournament.referee.play(&mut seats, &opening, &mut on_move);
            for color in Color::ALL {
                engines[fixture.players[color]] = seats[color].engine.take();
            }
            let _ = self.events.send(Event::End { worker: self.number, fixture, outcome });
        }
    }

    /// Binds this thread, and so the engines that it starts, to processors of its own.
    fn bind(&self, listed: &[usize]) {
        let threads = self.tournament.players.iter().filter_map(|player| player.threads.as_ref()?.parse().ok());
        let share: usize = threads.max().unwrap_or(1).max(1);
        let is_ours = |rank, number| {
            let place = if listed.is_empty() { Some(rank) } else { listed.iter().position(|&cpu| cpu == number) };
            place.is_some_and(|place| place / share == self.number)
        };
        if let Err(error) = bind_thread(is_ours) {
            let game = self.number + 1;
            let message =
                format!("-use-affinity: no processor can be given to game {game} of those at a time: {error}");
            self.tournament.referee.supervisor.warn(message);
        }
    }
}
