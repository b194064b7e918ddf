//! Pairs of games between two settings of the engine.

use anyhow::{Result, bail, ensure};

use crate::arena::driver::Driver;
use crate::arena::player::Player;
use crate::arena::referee::{self, Abort, Seat};
use crate::arena::tournament::Tournament;
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Color, GameResult};

/// Keeps its two engines running from one pair to the next.
pub struct Pairs<'a> {
    tournament: &'a Tournament,
    engines: [Option<Driver>; 2],
}

impl<'a> Pairs<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        Self { tournament, engines: [None, None] }
    }

    /// Plays an opening with both colours, and returns the first player's wins less its losses, unless interrupted.
    pub fn play(&mut self, opening: u64, options: &[Vec<(String, i32)>; 2]) -> Result<Option<i32>> {
        let players = [0, 1].map(|index| self.prepare(index, &options[index]));
        let (opening, mut lead) = (self.tournament.openings.get(opening), 0);
        for first in Color::ALL {
            let index = |color| usize::from(color != first);
            let mut seats = ByColor::from_fn(|color| Seat {
                player: &players[index(color)],
                engine: self.engines[index(color)].take(),
            });
            let finish = match referee::play(&mut seats, &opening, self.tournament) {
                Ok((_, finish)) => finish,
                Err(Abort::Interrupted) => return Ok(None),
                Err(Abort::Spawn(_, error)) => bail!("the engine cannot be started: {error}"),
            };
            // A loss on time is a fair verdict on the constants. Any other forfeit is a fault.
            let is_fair = !finish.termination.is_forfeit() || finish.termination == Termination::Time;
            ensure!(is_fair, "{}, with {:?}", finish.reason, options);
            if let GameResult::Win(winner) = finish.result {
                lead += if winner == first { 1 } else { -1 };
            }
            Color::ALL.into_iter().for_each(|color| self.engines[index(color)] = seats[color].engine.take());
        }
        Ok(Some(lead))
    }

    /// Gives the options both to a running engine, and to the player, by which the referee would start another.
    fn prepare(&mut self, index: usize, options: &[(String, i32)]) -> Player {
        let mut player = self.tournament.players[index].clone();
        for (name, value) in options {
            let value = value.to_string();
            self.engines[index].iter_mut().for_each(|engine| engine.set_option(name, Some(&value)));
            player.launch.options.push((name.clone(), Some(value)));
        }
        player
    }
}
