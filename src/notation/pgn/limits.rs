//! The most that a game may hold. `docs/files.md` states these.

/// A game's text, with all that stands between it and the game before.
pub const GAME_BYTES: usize = 8 << 20;
/// The plies of the main line. No game by the rules is half as long, and every test for repetition scans the line.
pub const PLIES: usize = 20_000;
/// The moves of the main line and all variations.
pub const MOVES: usize = 200_000;
/// The depth of variations, which are read, written and dropped by recursion.
pub const NESTING: usize = 100;
/// The text of one comment.
pub const COMMENT_BYTES: usize = 1 << 20;
/// The value of one tag.
pub const TAG_BYTES: usize = 64 << 10;
/// The name of one tag, as in the standard.
pub const TAG_NAME_BYTES: usize = 255;
/// The number of tags. Each is found by a linear search, so reading them takes quadratic time.
pub const TAGS: usize = 1000;
