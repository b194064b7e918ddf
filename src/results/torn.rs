//! Finding the game that a match was writing to its PGN file when it was killed or lost power.

use crate::notation::pgn::{Reader, Tags};

/// How each game that a match writes begins.
const GAME_START: &[u8] = b"[Event ";
/// What a match writes after a game's tags, and after its moves.
const BLANK_LINE: &[u8] = b"\n\n";

/// A torn game: the last one in a file, which stops before its result because a write broke off.
pub struct Torn {
    /// The byte at which the game starts.
    pub offset: u64,
    /// Those of its tags that are whole.
    pub tags: Tags,
    /// Whether the write got as far as the moves.
    pub has_moves: bool,
}

/// The last game in `bytes`, if it is torn. A game that a person or another program has saved never counts as torn.
///
/// ```
/// use crossroads::results::find_torn;
///
/// assert!(find_torn(b"[Event \"?\"]\n\n1. d4 c").is_some());
/// assert!(find_torn(b"[Event \"?\"]\n\n1. d4 c5 1-0\n\n").is_none());
/// ```
pub fn find_torn(bytes: &[u8]) -> Option<Torn> {
    // After a power cut, a file can end in zeros.
    let last_written = bytes.iter().rposition(|&byte| byte != 0)?;
    let text = &bytes[..=last_written];
    let start = (0..text.len()).rfind(|&offset| game_starts_at(text, offset))?;
    let game = &text[start..];
    let (header, movetext) = split_game(game);

    // A match writes no CR, and no blank line before the result, so someone else has saved this game.
    if game.contains(&b'\r') || find_blank_line(movetext).is_some() {
        return None;
    }
    if !is_one_game_without_result(game) {
        return None;
    }
    let record = match Reader::new(header).next() {
        Some(record) => record.ok()?,
        None => Default::default(),
    };
    let has_moves = !movetext.is_empty() || !record.main_line.plies.is_empty();
    Some(Torn { offset: start as u64, tags: record.tags, has_moves })
}

/// Whether a game starts at `offset`. The text may end in the middle of the game's first word.
fn game_starts_at(text: &[u8], offset: usize) -> bool {
    let (before, after) = text.split_at(offset);
    let follows_blank_line = before.is_empty() || before.ends_with(BLANK_LINE);
    follows_blank_line && (after.starts_with(GAME_START) || GAME_START.starts_with(after))
}

/// The whole lines of a game's tags, and its movetext.
fn split_game(game: &[u8]) -> (&[u8], &[u8]) {
    if let Some(gap) = find_blank_line(game) {
        return (&game[..gap], &game[gap + BLANK_LINE.len()..]);
    }
    let last_newline = game.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
    (&game[..last_newline], &[])
}

fn find_blank_line(text: &[u8]) -> Option<usize> {
    text.windows(BLANK_LINE.len()).position(|window| window == BLANK_LINE)
}

fn is_one_game_without_result(text: &[u8]) -> bool {
    let mut reader = Reader::new(text);
    reader.next().is_some() && !reader.ended_in_result() && reader.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "[Event \"é\"]\n[Result \"1-0\"]\n\n1. d4 {+0.10/1 0.1s} 1... c5\n2. e4 {0s, won} 1-0\n\n";

    #[test]
    fn a_game_is_torn_at_any_byte_before_its_end() {
        for (before, zeros) in [("", 0), (GAME, 0), (GAME, 9)] {
            for length in 1..=GAME.len() {
                let bytes = [before.as_bytes(), &GAME.as_bytes()[..length], &vec![0; zeros]].concat();
                let expected = (length < GAME.trim_end().len()).then_some(before.len() as u64);
                assert_eq!(find_torn(&bytes).map(|torn| torn.offset), expected, "{length}");
            }
        }
    }

    #[test]
    fn a_game_that_was_edited_is_not_torn() {
        for (old, new) in
            [("\n", "\r"), ("\n", "\r\n"), ("1-0", "1–0"), ("} 1-0", "} one nil"), ("c5", "c9"), ("\n", " ")]
        {
            assert!(find_torn(GAME.replace(old, new).repeat(2).as_bytes()).is_none(), "{new}");
        }
    }
}
