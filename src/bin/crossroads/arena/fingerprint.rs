//! The `MatchId` tag, by which `-resume` knows its own games.
//!
//! Stored files hold it, so the text that is hashed is a file format and must not change. It is spelled out here, with
//! no name or encoding of the program's own. A new setting may join it only when it is not at its default.

use crossroads::rules::Rules;
use serde_json::json;

use super::adjudication::{Adjudication, Draw, Resign};
use super::driver::Launch;
use super::like::Like;
use super::player::Player;
use super::schedule::{Rotation, Schedule};
use super::tournament::Tournament;

const FORMAT: u32 = 1;

impl Tournament {
    /// The same for two runs whose games of one number and seed are the same fixture. More rounds may be added.
    pub fn fingerprint(&self) -> String {
        let players = self.players.iter().map(|Player { name, launch, time, nodes, depth, .. }| {
            let Launch { command, args, dir, dialect, options, .. } = launch;
            let dir = dir.as_ref().map(|dir| dir.to_string_lossy());
            json!([name, command, args, dir, dialect.name(), options, time.to_string(), nodes, depth])
        });
        let Schedule {
            encounters,
            rounds: _,
            games,
            rotation,
            swap,
            reverse,
            like,
            parts: _,
            knockout,
            field: _,
            revision,
        } = &self.schedule;
        let rotation = match rotation {
            Rotation::Repeats(times) => json!(times),
            Rotation::Encounter => json!("encounter"),
            Rotation::Round => json!("round"),
        };
        let Adjudication { resign, draw, max_moves } = self.adjudication;
        let resign = resign.map(|Resign { moves, score, two_sided }| (moves, score, two_sided));
        let draw = draw.map(|Draw { after, moves, score }| (after, moves, score));
        let mut settings = json!([
            FORMAT,
            players.collect::<Vec<_>>(),
            [encounters, games, rotation, swap, reverse],
            [resign, draw, max_moves],
            self.openings.fingerprint(),
        ]);
        let later = self
            .players
            .iter()
            .map(|Player { launch, is_trusted, .. }| (launch.is_xboard, &launch.greeting, launch.ponder, *is_trusted));
        let later: Vec<_> = later.collect();
        let is_new =
            later.iter().any(|&(xboard, greeting, ponder, trust)| xboard || !greeting.is_empty() || ponder || trust);
        if is_new || *like != Like::Crossroads || knockout.is_some() || !self.rules.is_empty() {
            settings =
                json!([settings, later, like.name(), knockout, self.rules.contains(Rules::SOLDIER_RESETS_CLOCK)]);
        }
        if self.schedule.closely_like() != Like::Crossroads {
            settings = json!([settings, revision]);
        }
        format!("{:08x}", crc32fast::hash(settings.to_string().as_bytes()))
    }
}
