//! The opcodes that we know.

/// The standard's opcodes, apart from the comments `c0` to `c9`.
const STANDARD: [&str; 15] =
    ["acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm", "sv"];
/// The opcodes that say what solves a problem: best moves, moves to avoid, and the length of a win.
pub const CONDITIONS: [&str; 3] = ["bm", "am", "dm"];
/// The opcodes of the halfmove clock and the move number.
pub const COUNTERS: [&str; 2] = ["hmvc", "fmvn"];
/// The opcode of moves to be played from the position. A list of moves with no opcode is stored under this one.
pub const MOVES: &str = "moves";

/// Whether `word` is one of `opcodes`, in any letter case.
pub fn is_among(word: &str, opcodes: &[&str]) -> bool {
    opcodes.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}

/// The depth in a perft opcode such as `D3`.
pub fn depth_of(word: &str) -> Option<u32> {
    word.strip_prefix(['D', 'd'])?.parse().ok()
}

/// Whether `word` is one of the standard's opcodes.
pub fn is_standard(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c' | b'C', b'0'..=b'9']) || is_among(word, &STANDARD)
}
