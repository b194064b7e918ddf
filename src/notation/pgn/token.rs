//! The tokens that lie within one line. Reading one looks no further than it must, so that a line takes linear time.

use super::error::Fault;
use super::glyph::Glyph;
use super::{limits, result};
use crate::notation::shape::{self, DASHES};
use crate::notation::text::excerpt;
use crate::rules::GameResult;

/// A unit of PGN text.
#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    BadTag(Fault),
    Comment(String),
    BadComment(Fault),
    /// The parenthesis that opens a variation.
    Open,
    /// The parenthesis that closes one.
    Close,
    /// A move's number. `reply` marks the second player's, such as `1...`.
    Number {
        value: u32,
        reply: bool,
    },
    Glyph(Glyph),
    /// A result, or `None` for `*`.
    Result(Option<GameResult>),
    NullMove,
    /// Anything else, which should be a move.
    Word,
    /// The end of the input.
    End,
}

/// Whether a character says nothing between tokens. Spreadsheets add commas and quotes.
pub fn is_gap(c: char) -> bool {
    shape::is_blank(c) || matches!(c, ',' | '"')
}

/// `text` without the gaps, loose dots and forum markup at its start.
pub fn skip_gaps(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| is_gap(c) || matches!(c, '.' | '…'));
        match ["[pgn]", "[/pgn]"].iter().find_map(|markup| text.strip_prefix(markup)) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// The token at the start of `text`, which is neither a gap nor a brace, and its length.
pub fn read(text: &str) -> (Token, usize) {
    let rest_of_line = |from: usize| (Token::Comment(text[from..].trim().into()), text.len());
    let (token, length) = match text.as_bytes() {
        [b';', ..] => rest_of_line(1),
        [b'/', b'/', ..] => rest_of_line(2),
        [b'#', ..] if is_note(&text[1..]) => rest_of_line(1),
        [b'[', ..] => bracketed(text, ']').unwrap_or_else(|| tag(text)),
        [b'(', ..] => bracketed(text, ')').unwrap_or((Token::Open, 1)),
        [b')', ..] => (Token::Close, 1),
        [b'*', ..] => (Token::Result(None), 1),
        _ => match result::leading(text) {
            Some((result, length)) => (Token::Result(Some(result)), length),
            None => number(text).unwrap_or_else(|| symbol(text)),
        },
    };
    if matches!(&token, Token::Comment(comment) if comment.len() > limits::COMMENT_BYTES) {
        return (Token::BadComment(Fault::LongComment), length);
    }
    (token, length)
}

/// Whether a `#` before this text starts a comment, rather than marking a checkmate.
fn is_note(text: &str) -> bool {
    let text = text.trim_start();
    if !text.starts_with(char::is_alphabetic) {
        return false;
    }
    let (_, length) = symbol(text);
    !shape::is_move(&text[..length])
}

/// Reads a result or a glyph in brackets, such as `(1-0)` or `(!)`.
fn bracketed(text: &str, close: char) -> Option<(Token, usize)> {
    const LONGEST: usize = 16;
    let (end, _) = text.char_indices().take(LONGEST).find(|&(_, c)| c == close)?;
    let inside = text[1..end].trim();
    let token = match result::leading(inside) {
        Some((result, length)) if length == inside.len() => Token::Result(Some(result)),
        _ => Token::Glyph(Glyph::from_symbol(inside)?),
    };
    Some((token, end + 1))
}

/// Reads `[Name "value"]`. Spaces in the name are dropped.
pub fn tag(text: &str) -> (Token, usize) {
    let is_name = |c: char| c.is_alphanumeric() || c.is_whitespace() || "_-+#=:./".contains(c);
    let quoted = text[1..].trim_start_matches(is_name);
    let name: String = text[1..text.len() - quoted.len()].split_whitespace().collect();
    let name = name.trim_end_matches([':', '=']);
    let bad = |length: usize| (Token::BadTag(Fault::Tag(excerpt(&text[..length]))), length);
    let Some((value, rest)) = quotation(quoted) else {
        // The bad tag ends at a bracket, since moves may follow on the line. After an unclosed quote the whole line has
        // been searched, so the last bracket is taken: searching again for each tag would take quadratic time.
        let bracket = if quoted.starts_with(is_quote) { text.rfind(']') } else { text.find(']') };
        return bad(bracket.map_or(text.len(), |at| at + 1));
    };
    let length = text.len() - rest.len();
    if value.len() > limits::TAG_BYTES {
        return (Token::BadTag(Fault::LongTag), length);
    }
    if name.is_empty() || name.len() > limits::TAG_NAME_BYTES {
        return bad(length);
    }
    (Token::Tag { name: name.into(), value: unescape(value) }, length)
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»' | '\'' | '‘' | '’')
}

/// A tag's value, and what follows its bracket. Many programs escape nothing, so only a quote before a bracket ends it.
fn quotation(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(is_quote)?;
    let is_standard = text.starts_with('"');
    // An escaped or typeset quote ends a standard value only if no proper one does.
    let mut fallback = None;
    let mut escaped = false;
    for (at, c) in inside.char_indices() {
        if is_quote(c) {
            let after_quote = inside[at + c.len_utf8()..].trim_start();
            let end = after_quote.strip_prefix(']').map(|rest| (&inside[..at], rest));
            let is_proper = !is_standard || (c == '"' && !escaped);
            if is_proper && (end.is_some() || fallback.is_some()) {
                return end.or(fallback);
            }
            fallback = fallback.or(end);
        }
        escaped = c == '\\' && !escaped;
    }
    fallback
}

/// Drops the backslash before a quote or another backslash. Any other backslash is text, as in a Windows path.
fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut characters = value.chars().peekable();
    while let Some(c) = characters.next() {
        let escaped = characters.next_if(|next| c == '\\' && matches!(next, '\\' | '"'));
        text.push(escaped.unwrap_or(c));
    }
    text
}

/// Reads `3.`, `3...`, `3. ...`, `3)` or a bare `3`.
fn number(text: &str) -> Option<(Token, usize)> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - after_digits.len()];
    let is_ended = after_digits.chars().next().is_none_or(|c| is_gap(c) || ".…):({".contains(c));
    // `0000` is UCI's null move.
    if digits.is_empty() || digits == "0000" || !is_ended {
        return None;
    }
    let after_sign = after_digits.strip_prefix([')', ':']).unwrap_or(after_digits);
    let rest = after_sign.trim_start_matches(['.', '…', ' ']);
    let dots = &after_sign[..after_sign.len() - rest.len()];
    let reply = dots.contains('…') || dots.matches('.').count() > 1;
    Some((Token::Number { value: digits.parse().unwrap_or(u32::MAX), reply }, text.len() - rest.len()))
}

/// Reads a move or a glyph. Neither needs a space before the next.
fn symbol(text: &str) -> (Token, usize) {
    let word = first_word(text);
    // Nearly every word is a plain move that ends in its square, and needs none of the tests below.
    if word.is_ascii() && word.starts_with(char::is_alphabetic) && word.ends_with(|c| matches!(c, '1'..='8')) {
        return (Token::Word, word.len());
    }
    if let Some(glyph) = Glyph::from_symbol(word) {
        return (Token::Glyph(glyph), word.len());
    }
    if is_null_move(word) {
        return (Token::NullMove, word.len());
    }
    (Token::Word, length_without_glyph(word))
}

/// The start of `text` up to a gap or punctuation. A run of `!` and `?` is a word of its own.
fn first_word(text: &str) -> &str {
    let is_mark = |c| matches!(c, '!' | '?');
    let is_run_of_marks = text.starts_with(is_mark);
    let ends_word = |c: char| is_gap(c) || "{();$*[".contains(c) || is_mark(c) != is_run_of_marks;
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
    let length = end.map_or(text.len(), |(at, _)| at);
    text[..length].trim_end_matches(['.', '…'])
}

fn is_null_move(word: &str) -> bool {
    /// The longest spelling is two typeset dashes, of three bytes each.
    const MAX_BYTES: usize = 6;
    word.len() <= MAX_BYTES && matches!(word.replace(DASHES, "-").as_str(), "--" | "Z0" | "0000" | "@@@@" | "null")
}

/// The length of the move in a word such as `d4+=`, or of the whole word if it is not a move and a glyph.
fn length_without_glyph(word: &str) -> usize {
    let earliest = word.len().saturating_sub(Glyph::LONGEST).max(1);
    for at in earliest..word.len() {
        if let Some((mv, glyph)) = word.split_at_checked(at)
            && Glyph::from_symbol(glyph).is_some()
            && shape::is_move(mv)
        {
            return at;
        }
    }
    word.len()
}
