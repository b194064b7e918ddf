//! The `MatchId` tag, by which `-resume` knows its own games.
//!
//! Stored files hold it, so the text that is hashed is a file format and must not change. It is spelled out here, with
//! no name or encoding of the program's own. A new setting may join it only when it is not at its default.

use crossroads::protocol::uci::Dialect;
use crossroads::rules::Rules;
use serde_json::{Value, json};

use super::flags::Flags;
use crate::arena::clock::TimeControl;
use crate::arena::engine::Protocol;
use crate::arena::openings::Openings;
use crate::arena::pairings::fixed::Schedule;
use crate::arena::pairings::{Rotation, Series};
use crate::arena::player::Player;
use crate::arena::referee::adjudication::{Adjudication, Draw, Resign};

const FORMAT: u32 = 1;
/// It is part of the text for every profile but ours.
const PROFILE_FORMAT: u32 = 2;

/// The same for two runs whose games of one number and seed are the same fixture. More rounds may be added.
pub fn fingerprint(flags: &Flags, players: &[Player], schedule: &Schedule, openings: &Openings) -> String {
    let knockout = flags.knockout_seeds();
    let encounters: Vec<_> = match knockout {
        // A knockout's encounters are not known beforehand. The format has those of a gauntlet in their place.
        Some(_) => (1..players.len()).map(|player| [0, player]).collect(),
        None => schedule.encounters.iter().map(|encounter| encounter.players).collect(),
    };
    let Series { games, rotation, swap, reverse } = schedule.series;
    let rotation = match rotation {
        Rotation::Repeats(times) => json!(times),
        Rotation::Encounter => json!("encounter"),
        Rotation::Round => json!("round"),
    };
    let Adjudication { resign, draw, max_moves, .. } = flags.adjudication;
    let mut text = json!([
        FORMAT,
        players.iter().map(usual_settings).collect::<Value>(),
        [encounters, games, rotation, swap, reverse],
        [
            resign.map(|Resign { moves, score, two_sided }| json!([moves, score, two_sided])),
            draw.map(|Draw { after, moves, score }| json!([after, moves, score])),
            max_moves
        ],
        openings.checksum(),
    ]);

    let rare: Vec<_> = players.iter().map(rare_settings).collect();
    let has_rare = rare.iter().any(|settings| *settings != rare_settings(&Player::default()));
    let is_foreign = flags.profile.follows.is_some();
    if has_rare || is_foreign || knockout.is_some() || !flags.rules.is_empty() {
        text = json!([text, rare, flags.profile.name, knockout, flags.rules.contains(Rules::SOLDIER_RESETS_CLOCK)]);
    }
    if is_foreign {
        text = json!([text, PROFILE_FORMAT]);
    }
    format!("{:08x}", crc32fast::hash(text.to_string().as_bytes()))
}

fn usual_settings(Player { name, launch, limits, .. }: &Player) -> Value {
    let dir = launch.dir.as_ref().map(|dir| dir.to_string_lossy());
    let dialect = if launch.protocol == Protocol::Uci(Dialect::Usi) { "usi" } else { "uci" };
    let options: Value = launch.settings.iter().map(|setting| json!([setting.name, setting.value])).collect();
    let time = match limits.time {
        // The format spells `0+1` as `1+1`.
        TimeControl::Periods { moves, time, increment } if time.is_zero() => {
            TimeControl::Periods { moves, time: increment, increment }
        }
        time => time,
    };
    json!([name, launch.command, launch.args, dir, dialect, options, time.to_string(), limits.nodes, limits.depth])
}

fn rare_settings(Player { launch, is_trusted, .. }: &Player) -> Value {
    json!([launch.protocol == Protocol::Cecp, launch.greeting, launch.ponder, is_trusted])
}
