//! Plays pairs of games between two settings of the engine.

use anyhow::{Result, anyhow, ensure};
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Color, Game, GameResult};

use super::spsa::Options;
use crate::arena::engine::{Engine, Setting};
use crate::arena::player::Player;
use crate::arena::referee::{FinishedGame, Referee, Seat};

/// Plays pairs of games one after another, and keeps its two engines running from one pair to the next.
pub struct PairRunner<'a> {
    referee: &'a Referee,
    players: &'a [Player],
    /// The first player's engine and the second's, once they have been started.
    engines: [Option<Engine>; 2],
}

impl<'a> PairRunner<'a> {
    pub fn new(referee: &'a Referee, players: &'a [Player]) -> Self {
        Self { referee, players, engines: [None, None] }
    }

    /// Plays an opening once with each colour, and returns the first player's wins minus its losses.
    ///
    /// Returns `None` if the run is interrupted.
    pub fn play(&mut self, opening: &Game, options: &[Options; 2]) -> Result<Option<i32>> {
        let players = [self.prepare(0, &options[0])?, self.prepare(1, &options[1])?];
        let mut lead = 0;
        for first_players_color in Color::ALL {
            let index = |color| usize::from(color != first_players_color);
            let mut seats = ByColor::from_fn(|color| Seat {
                player: &players[index(color)],
                engine: self.engines[index(color)].take(),
            });
            let Some(FinishedGame { finish, .. }) = self.referee.play(&mut seats, opening, &mut drop)? else {
                return Ok(None);
            };
            // A loss on time is a fair verdict on the constants. Any other forfeit is a bug in the engine.
            let is_fair = !finish.termination.is_forfeit() || finish.termination == Termination::Time;
            ensure!(is_fair, "{}, with {:?}", finish.reason(self.referee.wording), options);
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
    fn prepare(&mut self, index: usize, options: &Options) -> Result<Player> {
        let mut player = self.players[index].clone();
        for (name, value) in options {
            let value = value.to_string();
            if let Some(engine) = &mut self.engines[index] {
                engine.set_option(name, Some(&value)).map_err(|error| anyhow!("the engine {error}"))?;
            }
            player.launch.settings.push(Setting { name: name.clone(), value: Some(value), is_optional: false });
        }
        Ok(player)
    }
}
