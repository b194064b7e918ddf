//! How each player's games have ended, as `-outcomeinterval` prints it.

use std::collections::BTreeMap;
use std::fmt;

use crossroads::rules::{Color, GameResult};

use crate::arena::pairings::Fixture;
use crate::arena::player::Player;
use crate::arena::referee::{Finish, Wording};

/// Each player's name, with the count of each ending.
pub struct Outcomes(Vec<(String, BTreeMap<String, u64>)>);

impl Outcomes {
    pub fn new(players: &[Player]) -> Self {
        Self(players.iter().map(|player| (player.name.clone(), BTreeMap::new())).collect())
    }

    pub fn add(&mut self, fixture: Fixture, finish: &Finish) {
        for color in Color::ALL {
            let prefix = match finish.result {
                GameResult::Win(winner) if winner == color => "Win: ",
                GameResult::Win(_) => "Loss: ",
                GameResult::Draw => "",
            };
            let (_, counts) = &mut self.0[fixture.players[color]];
            *counts.entry(format!("{prefix}{}", finish.reason(Wording::StockWithRemark))).or_default() += 1;
        }
    }
}

impl fmt::Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, counts) in &self.0 {
            write!(f, "\nPlayer: {name}")?;
            counts.iter().try_for_each(|(ending, count)| write!(f, "\n   \"{ending}\": {count}"))?;
        }
        writeln!(f)
    }
}
