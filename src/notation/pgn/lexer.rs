//! Splits PGN into tokens, a line at a time.

use std::io;

use super::Glyph;
use crate::notation::text::{Line, Lines};
use crate::rules::{Color, GameResult};

/// A line that starts with one of these is skipped: `%` is the standard's escape, and `#` is how people comment a list.
pub const ESCAPES: [char; 2] = ['%', '#'];

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    BadTag,
    Comment(String),
    UnclosedComment,
    Open,
    Close,
    Number(u32),
    Glyph(Glyph),
    Result(Option<GameResult>),
    /// Anything else, which should be a move. [`Lexer::text`] has it.
    Word,
    End,
}

pub struct Lexer<'a> {
    lines: Lines<'a>,
    line: Line,
    /// Where the last token starts and ends in the line.
    start: usize,
    end: usize,
    /// The line on which the last token began.
    pub line_number: usize,
    /// The line breaks between the last token and the one before it.
    pub breaks: usize,
    /// The error that ended the input early.
    pub failure: Option<io::Error>,
}

impl<'a> Lexer<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, line: Line::default(), start: 0, end: 0, line_number: 0, breaks: 0, failure: None }
    }

    /// The text of the last token, which must not be a comment.
    pub fn text(&self) -> &str {
        &self.line.text[self.start..self.end]
    }

    /// Whether the last token, a number, is written as Red's: `1...` or `1. ...`.
    pub fn numbers_a_reply(&self) -> bool {
        self.text().ends_with("..")
            || self.text().ends_with('…')
            || self.line.text[self.end..].trim_start().starts_with(['.', '…'])
    }

    /// Puts back the last token, which must not be a comment.
    pub fn unread(&mut self) {
        self.end = self.start;
    }

    pub fn next(&mut self) -> Token {
        self.breaks = 0;
        loop {
            self.start = self.line.text.len() - self.line.text[self.end..].trim_start().len();
            self.end = self.start;
            let escaped = self.start == 0 && self.line.text.starts_with(ESCAPES);
            if self.start < self.line.text.len() && !escaped {
                break;
            }
            if !self.next_line() {
                return Token::End;
            }
            self.breaks += 1;
        }
        self.line_number = self.line.number;
        let rest = &self.line.text[self.start..];
        let (token, length) = match rest.as_bytes()[0] {
            b'{' => return self.comment(),
            b';' => (Token::Comment(rest[1..].trim().into()), rest.len()),
            b'[' => tag(rest).unwrap_or((Token::BadTag, rest.len())),
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b'*' => (Token::Result(None), 1),
            _ => symbol(rest),
        };
        self.end += length;
        token
    }

    fn next_line(&mut self) -> bool {
        let line = self.lines.next().and_then(|line| line.map_err(|error| self.failure = Some(error)).ok());
        let more = line.is_some();
        (self.line, self.start, self.end) = (line.unwrap_or_default(), 0, 0);
        more
    }

    fn comment(&mut self) -> Token {
        let mut comment = String::new();
        self.end += 1;
        loop {
            let rest = &self.line.text[self.end..];
            let close = rest.find('}');
            let part = rest[..close.unwrap_or(rest.len())].trim();
            comment.extend((!comment.is_empty() && !part.is_empty()).then_some(' '));
            comment += part;
            if let Some(close) = close {
                self.end += close + 1;
                return Token::Comment(comment);
            }
            // One missing brace must not swallow the games after it.
            if !self.next_line() || self.line.text.starts_with("[Event \"") {
                return Token::UnclosedComment;
            }
        }
    }
}

/// Reads `[Name "value"]`. Many programs escape nothing, so a quote ends the value only before the bracket.
fn tag(text: &str) -> Option<(Token, usize)> {
    let (name, quoted) = text[1..].split_once(['"', '“'])?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-+#=:".contains(c)) {
        return None;
    }
    let mut value = String::with_capacity(quoted.len());
    let mut characters = quoted.chars();
    loop {
        let character = characters.next()?;
        let rest = characters.as_str();
        match character {
            '\\' if rest.starts_with(['\\', '"']) && rest.trim_end() != "\"]" => value.extend(characters.next()),
            '"' | '”' if rest.trim_start().starts_with(']') && (character == '"' || !rest.contains('"')) => {
                return Some((Token::Tag(name.into(), value), text.len() - rest.trim_start().len() + 1));
            }
            _ => value.push(character),
        }
    }
}

/// Reads a move, a move number, a glyph or a result. None of them needs a space before the next.
fn symbol(text: &str) -> (Token, usize) {
    let is_mark = |c| matches!(c, '!' | '?');
    let marks = text.starts_with(is_mark);
    let ends = |c: char| {
        c.is_whitespace() || matches!(c, '{' | '(' | ')' | ';' | '$' | '*' | '[' | ',') || is_mark(c) != marks
    };
    let word = &text[..text.char_indices().skip(1).find(|&(_, c)| ends(c)).map_or(text.len(), |(index, _)| index)];
    if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return (Token::Word, word.len());
    }
    if let Some(result) = read_result(word) {
        return (Token::Result(Some(result)), word.len());
    }
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…', ',']);
    if after_dots.is_empty() || after_dots.len() < after_digits.len() {
        // Punctuation alone is a number that says nothing.
        let number = word[..word.len() - after_digits.len()].parse().unwrap_or(0);
        return (Token::Number(number), word.len() - after_dots.len());
    }
    (Glyph::from_symbol(word).map_or(Token::Word, Token::Glyph), word.len())
}

pub fn read_result(symbol: &str) -> Option<GameResult> {
    match symbol {
        "1-0" | "1–0" | "1:0" => Some(GameResult::Win(Color::White)),
        "0-1" | "0–1" | "0:1" => Some(GameResult::Win(Color::Black)),
        "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "0.5-0.5" => Some(GameResult::Draw),
        _ => None,
    }
}
