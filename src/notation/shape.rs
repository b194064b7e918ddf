//! What a word or a line looks like, before any position is known.

/// The longest line that can be a title: prose that people write above their games or positions.
const MAX_TITLE_BYTES: usize = 500;
/// The most lines that a title can take.
pub const MAX_TITLE_LINES: usize = 20;

/// The hyphen and all that word processors make of it.
pub const DASHES: [char; 8] = ['-', '‐', '‑', '‒', '–', '—', '―', '−'];

/// Whether a character shows nothing: white space, or one of the zero-width spaces that pasted text brings along.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// A move as it is typeset, in ASCII: `♘×c3†` becomes `Nxc3+`.
pub fn plain_move(text: &str) -> String {
    let plain = |c| match c {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('V'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        '♙' | '♟' => Some('P'),
        '×' | '✕' | '⨯' => Some('x'),
        '†' | '‡' => Some('+'),
        '‼' | '⁇' | '⁉' | '⁈' => Some('!'),
        // Variation selectors, which only say whether a figurine is drawn as text or as an emoji.
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(if DASHES.contains(&c) { '-' } else { c }),
    };
    text.chars().filter_map(plain).collect()
}

/// What follows the move number that starts a word such as `12.d4`, `12...` or `12)`, if there is such a number.
pub fn after_move_number(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', '…', ')']);
    let has_punctuation = rest.len() < after_digits.len();
    let is_fraction = rest.starts_with(|c: char| c.is_ascii_digit());
    (has_punctuation && !is_fraction).then_some(rest)
}

/// Whether a word is spelled as a move is, on this board or a chessboard, and perhaps with its number.
pub fn is_move(word: &str) -> bool {
    const MAX_BYTES: usize = 32;
    if word.len() > MAX_BYTES {
        return false;
    }
    // The word is taken apart from its end: promotion and marks, target square, capture sign, then rank of origin.
    let word = plain_move(after_move_number(word).unwrap_or(word)).to_ascii_lowercase();
    let word = word.trim_end_matches(|c: char| c == 'q' || !c.is_alphanumeric());
    let [origin @ .., b'a'..=b'h', b'0'..=b'9'] = word.as_bytes() else { return false };
    let origin = without_capture_sign(origin);
    let origin = match origin {
        [rest @ .., b'0'..=b'9'] => rest,
        _ => origin,
    };
    // At most a piece's letter and a file may remain.
    matches!(origin, [] | [b'a'..=b'z'] | [b'a'..=b'z', b'a'..=b'h'])
}

/// The start of a move without the sign that leads to its target square, as in `Nx`, `d2-` or `C:`.
pub fn without_capture_sign(origin: &[u8]) -> &[u8] {
    match origin {
        [rest @ .., b'x' | b'X' | b'-' | b':'] => rest,
        _ => origin,
    }
}

/// Whether a word is a move or a move number.
pub fn is_move_or_number(word: &str) -> bool {
    is_move(word) || after_move_number(word).is_some()
}

/// Whether a word could be the first field of a FEN, even a faulty one.
pub fn is_board(word: &str) -> bool {
    word.matches('/').count() >= 3 && !word.contains("://")
}

/// Whether a line is prose, such as `Club games, 2026` or `Replies to d4`, and not a game or position with a typo.
pub fn is_title(line: &str) -> bool {
    let has_comment = line.contains(['{', '}']);
    let has_tag = line.contains('[') && line.contains('"');
    if line.len() > MAX_TITLE_BYTES || has_comment || has_tag {
        return false;
    }
    let words = || line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    if words().next().is_none_or(is_move_or_number) || words().any(is_board) {
        return false;
    }
    // A mistyped move has few letters in a row, and a real word has more.
    let mut moves = 0;
    let mut longest_run = 0;
    for word in words() {
        if is_move(word) {
            moves += 1;
            continue;
        }
        for run in word.split(|c: char| !c.is_alphabetic()) {
            longest_run = longest_run.max(run.len());
        }
    }
    match moves {
        0 => longest_run >= 3,
        1 => longest_run >= 4,
        _ => false,
    }
}

/// Whether a line only frames the text: a rule such as `-----`, or the fence of a block of code.
pub fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    let is_fence = line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic));
    // A shorter run can be a null move, a glyph or a result, such as `--`, `=` or `*`.
    let is_long_rule = line.len() > 3 && line.chars().all(|c| DASHES.contains(&c) || matches!(c, '=' | '_' | '*'));
    is_fence || is_long_rule || line == "---"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_with_a_typo_is_no_title() {
        for title in ["Club games (2026)", "Replies to 1. d4", "fen,moves", "Book1", "棋譜", "https://a.org/b/c"] {
            assert!(is_title(title), "{title}");
        }
        for play in ["d9 c6", "Nxz3 c6", "1. Nxx Kyy", "Sharp: d3 c6", "d4 openings", "1.d3", "bknhcv/6/6/6 w", "12"] {
            assert!(!is_title(play), "{play}");
        }
    }
}
