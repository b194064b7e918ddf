//! What is settled about a tournament, and the tags that tie each of its games to it.

use std::time::Duration;

use crossroads::notation::pgn::Record;
use crossroads::results::{Sprt, Termination, tag};
use crossroads::rules::{ByColor, Color};

use super::log::timestamp;
use super::pairings::Fixture;
use super::player::Player;
use super::referee::Referee;

/// The tags that hold each side's [setup](Player::setup).
pub const SETUP_TAG: ByColor<&str> = ByColor(["WhiteEngineSetup", "BlackEngineSetup"]);

pub struct Tournament {
    pub event: String,
    pub site: String,
    /// The same for two runs whose games of one number and seed are the same fixture.
    pub id: String,
    pub seed: u64,
    pub players: Vec<Player>,
    pub referee: Referee,
    pub sprt: Option<Sprt>,
    pub options: Options,
}

/// How a run uses the machine, and when it stops early.
#[derive(Clone, Default)]
pub struct Options {
    pub concurrency: usize,
    /// A pause between two games of one worker.
    pub wait: Duration,
    /// The processors to share out among the games at a time. An empty list stands for all.
    pub affinity: Option<Vec<usize>>,
    /// The observers are told of each move, which slows down the very fastest games.
    pub reports_moves: bool,
    /// The run goes on after an engine has crashed or stalled.
    pub recovers: bool,
    /// The run ends once its test is decided.
    pub ends_when_decided: bool,
    /// The run ends once it only repeats earlier games.
    pub ends_when_repeating: bool,
}

impl Tournament {
    /// Fills in the tags of a game that has just ended.
    pub fn label(&self, record: &mut Record, fixture: Fixture, termination: Termination) {
        let [white, black] = fixture.players.0.map(|player| &self.players[player]);
        let now = timestamp();
        let tags = &mut record.tags;
        tags.set("Event", &self.event);
        tags.set("Site", &self.site);
        tags.set("Date", now[..10].replace('-', "."));
        tags.set("Round", (fixture.round + 1).to_string());
        tags.set("White", &white.name);
        tags.set("Black", &black.name);
        if white.limits.time == black.limits.time {
            tags.set("TimeControl", white.limits.time.to_string());
        } else {
            tags.set("TimeControl", "?");
            tags.set("WhiteTimeControl", white.limits.time.to_string());
            tags.set("BlackTimeControl", black.limits.time.to_string());
        }
        tags.set("Termination", termination.tag());
        tags.set("PlyCount", record.main_line.plies.len().to_string());
        tags.set("GameEndTime", now);
        tags.set(tag::MATCH, &self.id);
        tags.set(tag::SEED, self.seed.to_string());
        tags.set(tag::GAME, (fixture.index + 1).to_string());
        tags.set(tag::PAIR, (fixture.pair + 1).to_string());
        for color in Color::ALL {
            let player = fixture.players[color];
            tags.set(tag::ENGINE[color], (player + 1).to_string());
            tags.set(SETUP_TAG[color], &self.players[player].setup);
        }
        if let Some(sprt) = self.sprt {
            tags.set(tag::SPRT, sprt.to_string());
        }
    }
}
