//! The names of the PGN tags that tie a game to the match that played it.

use crate::rules::ByColor;

/// A fingerprint of the match's settings.
pub const MATCH: &str = "MatchId";
/// The seed of the match's random choices.
pub const SEED: &str = "MatchSeed";
/// The game's number in the schedule, counted from one.
pub const GAME: &str = "GameNumber";
/// The number of its pair, which is two games from one opening with the colours swapped.
pub const PAIR: &str = "PairNumber";
/// Where each side's engine stood on the command line, counted from one.
pub const ENGINE: ByColor<&str> = ByColor(["WhiteEngineNumber", "BlackEngineNumber"]);
/// The settings of the match's sequential test.
pub const SPRT: &str = "SPRT";
