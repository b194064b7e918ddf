//! Splitting a line of EPD into words, quotations and semicolons.

use super::opcodes::{CONDITIONS, is_among};
use crate::notation::shape;

/// The plain quotation mark, and those that word processors make of it.
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// An iterator over the words, quotations and semicolons of a line, up to any comment. To look ahead, copy it.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    rest: &'a str,
    /// Whether the operands of a condition are being read. Among them, `#2` is a mate in two and not a comment.
    in_condition: bool,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line, in_condition: false }
    }

    /// The text after the last word that was taken.
    pub fn rest(self) -> &'a str {
        self.rest
    }

    pub fn peek(mut self) -> Option<&'a str> {
        self.next()
    }

    /// Takes the next word if `accepts` says so. It is given the word, and the words after it.
    pub fn next_if(&mut self, accepts: impl FnOnce(&str, Self) -> bool) -> Option<&'a str> {
        let mut after = *self;
        let word = after.next()?;
        if !accepts(word, after) {
            return None;
        }
        *self = after;
        Some(word)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '=' | ':' | ','));
        let is_mate = self.in_condition && matches!(text.as_bytes(), [b'#', b'0'..=b'9' | b'+' | b'-' | b';', ..]);
        if text.is_empty() || (text.starts_with('#') && !is_mate) || text.starts_with("//") {
            return None;
        }
        let length = if text.starts_with(';') {
            1
        } else if text.starts_with(QUOTES) {
            quotation_length(text)
        } else {
            word_length(text)
        };
        let (word, rest) = text.split_at(length);
        self.rest = rest;
        self.in_condition = word != ";" && (self.in_condition || is_among(word, &CONDITIONS));
        Some(word)
    }
}

/// Whether a word starts as a number does, and is not a move number such as `12.`.
pub fn is_count(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && shape::after_move_number(word).is_none()
}

/// The length of the quotation that starts `text`, or of all of `text` if it is not closed.
fn quotation_length(text: &str) -> usize {
    let is_typeset = !text.starts_with('"');
    for (at, quote) in text.match_indices(QUOTES).skip(1) {
        // Some programs write `\"` inside a quotation, though the standard has no escapes. That quote is skipped only
        // if another one follows, so that `"C:\"` is still closed.
        let is_escaped = || text[..at].ends_with('\\') && text[at + 1..].contains('"');
        if is_typeset || (quote == "\"" && !is_escaped()) {
            return at + quote.len();
        }
    }
    text.len()
}

fn word_length(text: &str) -> usize {
    for (at, _) in text.char_indices() {
        let (word, rest) = text.split_at(at);
        if ends_word(word, rest) {
            return at;
        }
    }
    text.len()
}

/// Whether `word` is complete, given the text after it. Punctuation is part of `27,789`, `e8=Q#` and `C:c5`.
fn ends_word(word: &str, rest: &str) -> bool {
    let is_number = word.starts_with(|c: char| c.is_ascii_digit());
    match rest.as_bytes() {
        [b';', ..] => true,
        [b'#', ..] => is_number || is_among(word, &CONDITIONS),
        [b',', after @ ..] => {
            let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let is_thousands_separator = is_number && digits == 3;
            !is_thousands_separator
        }
        [b'=' | b':', after @ ..] => {
            let is_before_letter = after.first().is_some_and(u8::is_ascii_alphabetic);
            !is_before_letter || word.eq_ignore_ascii_case("id") || is_among(word, &CONDITIONS)
        }
        _ => rest.starts_with(char::is_whitespace),
    }
}
