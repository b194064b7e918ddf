//! Reads the JSON of a message, which nests as deeply as a game's variations do.

use serde::de::DeserializeOwned;

use super::{Refusal, refuse};
use crate::notation::pgn::limits::NESTING;

/// The request and its game, a line with its plies and a ply, a list there, and four more for each variation.
const MAX_DEPTH: usize = 6 + 4 * NESTING;

/// The parser's own limit would stop at 30 variations, so ours guards the stack.
pub fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Refusal> {
    if depth(json) > MAX_DEPTH {
        return refuse(format_args!("variations are nested over {NESTING} deep"));
    }
    let mut parser = serde_json::Deserializer::from_slice(json);
    parser.disable_recursion_limit();
    let value = T::deserialize(&mut parser)?;
    parser.end()?;
    Ok(value)
}

fn depth(json: &[u8]) -> usize {
    let (mut bytes, mut is_text, mut open, mut most) = (json.iter(), false, 0_usize, 0);
    while let Some(byte) = bytes.next() {
        match (byte, is_text) {
            (b'"', _) => is_text = !is_text,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => open += 1,
            (b']' | b'}', false) => open = open.saturating_sub(1),
            _ => {}
        }
        most = most.max(open);
    }
    most
}
