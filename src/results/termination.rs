//! The causes that end a game, and their names in PGN.

use std::fmt;

use crate::notation::pgn::Record;
use crate::rules::{Ending, GameResult};

/// What ended a game: a rule, or something outside the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Termination {
    /// A rule of the game.
    Rule(Ending),
    /// The referee called the result early.
    Adjudication,
    /// The loser gave up.
    Resignation,
    /// A player ran out of time.
    Time,
    /// The loser played an illegal or unreadable move.
    IllegalMove,
    /// The loser's process ended.
    Crash,
    /// The loser fell silent, or flooded its output.
    Stall,
    /// The file does not say.
    Unknown,
}

impl Termination {
    /// The value of the `Termination` tag, in the words of Cute Chess and fastchess.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Rule(_) | Self::Resignation => "normal",
            Self::Adjudication => "adjudication",
            Self::Time => "time forfeit",
            Self::IllegalMove => "illegal move",
            Self::Crash => "abandoned",
            Self::Stall => "stalled connection",
            Self::Unknown => "unknown",
        }
    }

    /// What a record's tag says of a game that no rule ended.
    pub fn stated(record: &Record) -> Self {
        let tag = record.tags.get("Termination").unwrap_or_default();
        let known = [Self::Resignation, Self::Adjudication, Self::Time, Self::IllegalMove, Self::Crash, Self::Stall];
        let stated = known.into_iter().find(|known| known.tag().eq_ignore_ascii_case(tag)).unwrap_or(Self::Unknown);
        // `normal` is read as a resignation, but a drawn game cannot have been resigned.
        if stated == Self::Resignation && record.result == Some(GameResult::Draw) { Self::Unknown } else { stated }
    }

    /// Whether the loser misbehaved.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::Time | Self::IllegalMove | Self::Crash | Self::Stall)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(ending) => ending.fmt(f),
            Self::Resignation => f.pad("resignation"),
            Self::Crash => f.pad("crash"),
            _ => f.pad(self.tag()),
        }
    }
}
