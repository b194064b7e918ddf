//! What a word or a line looks like, before any position is known.

/// A title is short, and so is the run of lines that it stands in.
const MAX_TITLE_BYTES: usize = 500;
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
        // These choose between a figurine and its emoji.
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(if DASHES.contains(&c) { '-' } else { c }),
    };
    text.chars().filter_map(plain).collect()
}

/// Splits `12.d4`, `12...` or `12)` after the number and its punctuation. A word with no such number has no split.
pub fn after_move_number(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', '…', ')']);
    let is_fraction = rest.starts_with(|c: char| c.is_ascii_digit());
    (rest.len() < after_digits.len() && !is_fraction).then_some(rest)
}

/// Whether a word is spelled as a move is, on this board or a chessboard, and perhaps with its number.
pub fn is_move(word: &str) -> bool {
    const LONGEST: usize = 32;
    if word.len() > LONGEST {
        return false;
    }
    let word = plain_move(after_move_number(word).unwrap_or(word)).to_ascii_lowercase();
    let word = word.trim_end_matches(|c: char| c == 'q' || !c.is_alphanumeric());
    let [origin @ .., b'a'..=b'h', b'0'..=b'9'] = word.as_bytes() else { return false };
    let ([origin @ .., b'x' | b'-' | b':'] | origin) = origin;
    let ([origin @ .., b'0'..=b'9'] | origin) = origin;
    matches!(origin, [] | [b'a'..=b'z'] | [b'a'..=b'z', b'a'..=b'h'])
}

/// Whether a word could be the first field of a FEN, even a faulty one.
pub fn is_board(word: &str) -> bool {
    word.matches('/').count() >= 3 && !word.contains("://")
}

/// Whether a line is prose, such as `Club games, 2026` or `Replies to d4`, and not a game or position with a typo.
pub fn is_title(line: &str) -> bool {
    if line.len() > MAX_TITLE_BYTES || line.contains(['{', '}']) || line.contains('[') && line.contains('"') {
        return false;
    }
    let words = || line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let opens_as_play = words().next().is_none_or(|first| is_move(first) || after_move_number(first).is_some());
    if opens_as_play || words().any(is_board) {
        return false;
    }
    let runs = words().filter(|word| !is_move(word)).flat_map(|word| word.split(|c: char| !c.is_alphabetic()));
    let longest_run = runs.map(str::len).max().unwrap_or(0);
    match words().filter(|word| is_move(word)).count() {
        0 => longest_run >= 3,
        1 => longest_run >= 4,
        _ => false,
    }
}

/// Whether a line only frames the text: a rule such as `-----`, or the fence of a block of code.
pub fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic))
        || line.len() > 3 && line.chars().all(|c| DASHES.contains(&c) || matches!(c, '=' | '_' | '*'))
        || line == "---"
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
