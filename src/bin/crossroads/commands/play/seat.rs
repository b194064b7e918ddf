//! Who plays which side and at what level, and the PGN tags that record it.

use crossroads::notation::pgn::{Record, Tags};
use crossroads::rules::Color;

const LEVEL_TAG: &str = "EngineLevel";
const DEFAULT_LEVEL: i32 = 2;
const MAX_LEVEL: i32 = 20;

/// The name and the type that are written for one side.
struct Role {
    name: &'static str,
    kind: &'static str,
}

const PLAYER: Role = Role { name: "Player", kind: "human" };
const ENGINE: Role = Role { name: "Crossroads", kind: "program" };

/// The player's side and the engine's level.
#[derive(Clone, Copy)]
pub struct Seat {
    pub side: Color,
    pub level: i32,
}

impl Seat {
    /// The seat that a record names, or else the side to move at an easy level.
    pub fn of(record: &Record) -> Self {
        let has_role = |side, role: Role| {
            let kind = record.tags.get(&type_tag(side));
            kind.is_some_and(|kind| kind.eq_ignore_ascii_case(role.kind))
        };
        let side = Color::ALL.into_iter().find(|&side| has_role(side, PLAYER) && has_role(!side, ENGINE));
        let level = record.tags.get(LEVEL_TAG).and_then(|level| level.trim().parse().ok());
        Self {
            side: side.unwrap_or_else(|| record.replay().position().side_to_move()),
            level: level.unwrap_or(DEFAULT_LEVEL).clamp(-MAX_LEVEL, MAX_LEVEL),
        }
    }

    /// Records the seat in `tags`. Names that someone else gave the players are kept.
    pub fn write(self, tags: &mut Tags) {
        for (side, role) in [(self.side, PLAYER), (!self.side, ENGINE)] {
            if tags.get(name_tag(side)).is_none_or(|old| ["?", PLAYER.name, ENGINE.name].contains(&old)) {
                tags.set(name_tag(side), role.name);
            }
            tags.set(type_tag(side), role.kind);
        }
        tags.set(LEVEL_TAG, self.level.to_string());
    }
}

fn name_tag(side: Color) -> &'static str {
    if side == Color::White { "White" } else { "Black" }
}

fn type_tag(side: Color) -> String {
    format!("{}Type", name_tag(side))
}
