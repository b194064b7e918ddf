//! Reads the JSON of a message, which nests as deeply as a game's variations do.

use serde::de::DeserializeOwned;

use super::reply::{Refusal, refuse};
use crate::notation::pgn::limits::NESTING;

/// The levels of a game without variations: the request, its game, the line, its plies, a ply, its review and a fault.
const MAIN_LINE_DEPTH: usize = 7;
/// The levels that a variation adds: its line, its plies, a ply and a list in that ply.
const VARIATION_DEPTH: usize = 4;
const MAX_DEPTH: usize = MAIN_LINE_DEPTH + VARIATION_DEPTH * NESTING;

/// Parses a message. The parser's own depth limit would allow only 30 nested variations, so ours guards the stack.
pub(super) fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Refusal> {
    if depth(json) > MAX_DEPTH {
        return refuse(format_args!("variations are nested over {NESTING} deep"));
    }
    let mut parser = serde_json::Deserializer::from_slice(json);
    parser.disable_recursion_limit();
    let value = T::deserialize(&mut parser)?;
    parser.end()?;
    Ok(value)
}

/// How deeply arrays and objects are nested.
fn depth(json: &[u8]) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    let mut in_string = false;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => {
                // An escaped quote does not end the string.
                bytes.next();
            }
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
