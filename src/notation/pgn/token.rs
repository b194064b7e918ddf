//! The tokens that lie within one line. Reading one looks no further than it must, so that a line takes linear time.

use super::error::Fault;
use super::{Glyph, limits, result};
use crate::notation::shape::{self, DASHES};
use crate::notation::text::excerpt;
use crate::rules::GameResult;

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    BadTag(Fault),
    Comment(String),
    BadComment(Fault),
    Open,
    Close,
    /// A move's number. `1...` is a reply's.
    Number {
        value: u32,
        reply: bool,
    },
    Glyph(Glyph),
    Result(Option<GameResult>),
    NullMove,
    /// Anything else, which should be a move.
    Word,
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
    let token = match text.as_bytes() {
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
    match token {
        (Token::Comment(text), length) if text.len() > limits::COMMENT_BYTES => {
            (Token::BadComment(Fault::LongComment), length)
        }
        token => token,
    }
}

/// Whether the text after a `#` makes it a note's mark rather than a mate's.
fn is_note(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(char::is_alphabetic) && !shape::is_move(&text[..symbol(text).1])
}

/// Reads `(1-0)` or `(!)`.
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
        // Moves may follow on the line. An open quote was searched to the end, which must not happen twice.
        let bracket = if quoted.starts_with(is_quote) { text.rfind(']') } else { text.find(']') };
        return bad(bracket.map_or(text.len(), |at| at + 1));
    };
    let length = text.len() - rest.len();
    match name.len() {
        _ if value.len() > limits::TAG_BYTES => (Token::BadTag(Fault::LongTag), length),
        1..=limits::TAG_NAME_BYTES => (Token::Tag(name.into(), unescape(value)), length),
        _ => bad(length),
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»' | '\'' | '‘' | '’')
}

/// A tag's value, and what follows its bracket. Many programs escape nothing, so only a quote before a bracket ends it.
fn quotation(text: &str) -> Option<(&str, &str)> {
    let (inside, is_standard) = (text.strip_prefix(is_quote)?, text.starts_with('"'));
    // An escaped or typeset quote ends a standard value only if no proper one does.
    let (mut fallback, mut escaped) = (None, false);
    for (at, c) in inside.char_indices() {
        if is_quote(c) {
            let end = inside[at + c.len_utf8()..].trim_start().strip_prefix(']').map(|rest| (&inside[..at], rest));
            let is_proper = !is_standard || c == '"' && !escaped;
            if is_proper && (end.is_some() || fallback.is_some()) {
                return end.or(fallback);
            }
            fallback = fallback.or(end);
        }
        escaped = c == '\\' && !escaped;
    }
    fallback
}

fn unescape(value: &str) -> String {
    let mut characters = value.chars().peekable();
    let next = || {
        let c = characters.next()?;
        Some(characters.next_if(|next| c == '\\' && matches!(next, '\\' | '"')).unwrap_or(c))
    };
    std::iter::from_fn(next).collect()
}

/// Reads `3.`, `3...`, `3. ...`, `3)` or a bare `3`.
fn number(text: &str) -> Option<(Token, usize)> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - after_digits.len()];
    let is_ended = after_digits.chars().next().is_none_or(|c| is_gap(c) || ".…):({".contains(c));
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
    let is_mark = |c| matches!(c, '!' | '?');
    let marks = text.starts_with(is_mark);
    let ends = |c: char| is_gap(c) || "{();$*[".contains(c) || is_mark(c) != marks;
    let word = &text[..text.char_indices().skip(1).find(|&(_, c)| ends(c)).map_or(text.len(), |(index, _)| index)];
    let word = word.trim_end_matches(['.', '…']);
    if word.is_ascii() && word.starts_with(char::is_alphabetic) && word.ends_with(|c| matches!(c, '1'..='8')) {
        return (Token::Word, word.len());
    }
    if let Some(glyph) = Glyph::from_symbol(word) {
        return (Token::Glyph(glyph), word.len());
    }
    if word.len() <= 6 && matches!(word.replace(DASHES, "-").as_str(), "--" | "Z0" | "0000" | "@@@@" | "null") {
        return (Token::NullMove, word.len());
    }
    let mut splits = word.len().saturating_sub(Glyph::LONGEST).max(1)..word.len();
    let parts_move_from_glyph = |&at: &usize| {
        word.split_at_checked(at).is_some_and(|(mv, rest)| Glyph::from_symbol(rest).is_some() && shape::is_move(mv))
    };
    (Token::Word, splits.find(parts_move_from_glyph).unwrap_or(word.len()))
}
