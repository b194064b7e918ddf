//! Plays pairs of games between two settings of the engine.

use anyhow::{Result, bail, ensure};
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Color, GameResult};

use super::spsa::Options;
use crate::arena::driver::Driver;
use crate::arena::player::Player;
use crate::arena::referee::{self, Abort, Seat};
use crate::arena::tournament::Tournament;

/// Plays pairs of games one after another, and keeps its two engines running from one pair to the next.
pub struct PairRunner<'a> {
    tournament: &'a Tournament,
    /// The first player's engine and the second's, once they have been started.
    engines: [Option<Driver>; 2],
}

impl<'a> PairRunner<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        Self { tournament, engines: [None, None] }
    }

    /// Plays an opening once with each colour, and returns the first player's wins minus its losses.
    ///
    /// Returns `None` if the run is interrupted.
    pub fn play(&mut self, opening: u64, options: &[Options; 2]) -> Result<Option<i32>> {
        let players = [0, 1].map(|index| self.prepare(index, &options[index]));
        let opening = self.tournament.openings.get(opening);
        let mut lead = 0;
        for first_players_color in Color::ALL {
            let index = |color| usize::from(color != first_players_color);
            let mut seats = ByColor::from_fn(|color| Seat {
                player: &players[index(color)],
                engine: self.engines[index(color)].take(),
            });
            let finish = match referee::play(&mut seats, &opening, self.tournament) {
                Ok((_, finish)) => finish,
                Err(Abort::Interrupted) => return Ok(None),
                Err(Abort::Spawn(_, error)) => bail!("the engine cannot be started: {error}"),
            };
            // A loss on time is a fair verdict on the constants. Any other forfeit is a bug in the engine.
            let is_fair = !finish.termination.is_forfeit() || finish.termination == Termination::Time;
            ensure!(is_fair, "{}, with {:?}", finish.reason, options);
            if let GameResult::Win(winner) = finish.result {
                lead += if winner == first_players_color { 1 } else { -1 };
            }
            for color in Color::ALL {
                self.engines[index(color)] = seats[color].engine.take();
            }
        }
        Ok(Some(lead))
    }

    /// Sets the options in the engine if it is running. Returns a player that has them too, in case the referee has to
    /// start the engine.
    fn prepare(&mut self, index: usize, options: &Options) -> Player {
        let mut player = self.tournament.players[index].clone();
        for (name, value) in options {
            let value = value.to_string();
            if let Some(engine) = &mut self.engines[index] {
                engine.set_option(name, Some(&value));
            }
            player.launch.options.push((name.clone(), Some(value)));
        }
        player
    }
}
