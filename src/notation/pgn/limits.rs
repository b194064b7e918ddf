//! The most that a game may hold. `docs/files.md` states these.

/// A game's text, with all that stands between it and the game before.
pub const GAME_BYTES: usize = 8 << 20;
/// The main line. No game by the rules is half as long, and judging a repetition scans it.
pub const PLIES: usize = 20_000;
/// The moves of the main line and all variations.
pub const MOVES: usize = 200_000;
/// Variations are read, written and dropped by recursion.
pub const NESTING: usize = 100;
pub const COMMENT_BYTES: usize = 1 << 20;
pub const TAG_BYTES: usize = 64 << 10;
pub const TAG_NAME_BYTES: usize = 255;
/// Tags are found by a scan.
pub const TAGS: usize = 1000;
