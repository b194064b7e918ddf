//! Splits PGN into tokens, and reads what spans lines: comments, titles and the gaps between games.

use std::io;

use super::error::Fault;
use super::token::{self, Token};
use super::{limits, result};
use crate::notation::shape::{self, MAX_TITLE_LINES};
use crate::notation::text::{Line, Lines, too_long};

/// A line that starts with one of these is skipped: `%` is the standard's escape, and `#` is how people comment a list.
const ESCAPES: [char; 2] = ['%', '#'];

/// Reads tokens one at a time, and remembers where the last one stood.
#[derive(Default)]
pub struct Lexer<'a> {
    lines: Lines<'a>,
    line: Line,
    /// Where the last token starts and ends in the line.
    start: usize,
    end: usize,
    /// The offsets in the input of this line and of this game.
    line_offset: usize,
    game_offset: usize,
    /// No comment that opens before this offset is closed. Looking again for each would take quadratic time.
    unclosed_until: usize,
    /// The last token was put back, and is the next one too.
    is_unread: bool,
    after_comment: bool,
    after_result: bool,
    /// Something other than comments has been read.
    has_begun: bool,
    /// The line on which the last token began.
    pub line_number: usize,
    /// The number of line breaks before the last token. If comments lead up to it, the widest of their gaps counts.
    pub breaks: usize,
    /// Whether an escaped or decorative line was skipped.
    pub has_skipped: bool,
    /// The error that ended the input early.
    pub failure: Option<io::Error>,
}

impl<'a> Lexer<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// The text of the last token, which must not be a comment.
    pub fn text(&self) -> &str {
        &self.line.text[self.start..self.end]
    }

    /// The word that follows the last token on its line.
    pub fn next_word(&self) -> Option<&str> {
        let rest = token::skip_gaps(&self.line.text[self.end..]);
        if !rest.starts_with(char::is_alphabetic) {
            return None;
        }
        let (_, length) = token::read(rest);
        Some(&rest[..length])
    }

    /// Whether a closing parenthesis follows the last token on its line.
    pub fn is_before_parenthesis(&self) -> bool {
        self.line.text[self.end..].trim_start().starts_with(')')
    }

    /// Puts back the last token, which must not be a comment.
    pub fn unread(&mut self) {
        self.end = self.start;
        self.is_unread = true;
    }

    /// Counts the bytes of a game from here.
    pub fn begin_game(&mut self) {
        self.game_offset = self.offset();
    }

    /// The next token. Prose is not taken for a title.
    pub fn next(&mut self) -> Token {
        self.next_or_title(usize::MAX)
    }

    /// The next token. After at least `min_breaks` line breaks, a title or prose beside a result is read as a comment.
    pub fn next_or_title(&mut self, min_breaks: usize) -> Token {
        let was_unread = std::mem::take(&mut self.is_unread);
        if !was_unread && !self.after_comment {
            self.breaks = 0;
        }
        let token = if !self.advance() {
            Token::End
        } else if self.line.text[self.start..].starts_with('{') {
            self.comment()
        } else if self.breaks >= min_breaks && self.is_at_title() {
            self.end = self.line.text.len();
            Token::Comment(self.text().trim().into())
        } else {
            let (token, length) = token::read(&self.line.text[self.start..]);
            self.end += length;
            token
        };
        self.after_comment = matches!(token, Token::Comment(_));
        self.after_result = matches!(token, Token::Result(_));
        self.has_begun |= !self.after_comment;
        token
    }

    fn offset(&self) -> usize {
        self.line_offset + self.end
    }

    /// Moves to the start of the next token, if there is one.
    fn advance(&mut self) -> bool {
        let mut breaks = 0;
        loop {
            self.start = self.line.text.len() - token::skip_gaps(&self.line.text[self.end..]).len();
            self.end = self.start;
            if self.offset() - self.game_offset > limits::GAME_BYTES {
                let error = too_long(&format!("line {}: the game", self.line.number), limits::GAME_BYTES as u64);
                // The lexer is replaced by one with no input, so only `Token::End` follows.
                *self = Self { failure: Some(error), ..Self::default() };
            }
            if self.start < self.line.text.len() {
                self.line_number = self.line.number;
                self.breaks = self.breaks.max(breaks);
                return true;
            }
            if !self.next_line() {
                return false;
            }
            breaks += 1;
            if self.line.text.starts_with(ESCAPES) || shape::is_decoration(&self.line.text) {
                self.end = self.line.text.len();
                self.has_skipped = true;
            }
        }
    }

    /// Moves to the start of the next line, and returns whether there is one.
    fn next_line(&mut self) -> bool {
        let line = match self.lines.next() {
            Some(Ok(line)) => Some(line),
            Some(Err(error)) => {
                self.failure = Some(error);
                None
            }
            None => None,
        };
        let found = line.is_some();
        self.line_offset += self.line.text.len() + usize::from(found);
        self.line = line.unwrap_or_default();
        self.start = 0;
        self.end = 0;
        found
    }

    /// Whether the rest of the line is prose to keep as a comment. It is if it follows a result on its line, or stands
    /// above tags or above the first game. Anywhere else it may be a mistyped game, which must be reported.
    fn is_at_title(&mut self) -> bool {
        let rest = &self.line.text[self.start..];
        if rest.starts_with([';', '[']) || !shape::is_title(rest) {
            return false;
        }
        if !token::skip_gaps(&self.line.text[..self.start]).is_empty() {
            return self.after_result;
        }
        for ahead in 0..MAX_TITLE_LINES {
            let Some(line) = self.lines.peek(ahead) else { break };
            let text = token::skip_gaps(&line.text);
            if !text.is_empty() && !shape::is_decoration(text) && !shape::is_title(text) {
                return !self.has_begun || text.starts_with('[');
            }
        }
        false
    }

    /// Reads a comment in braces. If it has no end, the text after its brace is left to be read as tokens, so that one
    /// missing brace does not swallow the games after it.
    fn comment(&mut self) -> Token {
        self.end += 1;
        if self.offset() <= self.unclosed_until {
            return Token::BadComment(Fault::UnclosedComment);
        }
        let mut text = String::new();
        // The search has reached the byte `at`, in the line that is `lines_ahead` below the current one.
        let mut lines_ahead = 0;
        let mut at = self.end;
        // The first `checked` bytes of `text` are known to hold no moves or tags.
        let mut checked = 0;
        let fault = loop {
            let line = if lines_ahead == 0 { Some(&self.line) } else { self.lines.peek(lines_ahead - 1) };
            let Some(Line { text: line, .. }) = line else { break Fault::UnclosedComment };
            let brace = line[at..].find(['{', '}']).map_or(line.len(), |length| at + length);
            text += &line[at..brace];
            if text.len() > limits::COMMENT_BYTES {
                break Fault::LongComment;
            }
            match line.as_bytes().get(brace) {
                None => {
                    text.push('\n');
                    lines_ahead += 1;
                    at = 0;
                }
                // The standard allows `{` in a comment. But after moves or tags, it more likely opens the next comment,
                // and this one was never closed.
                Some(b'{') if holds_moves_or_tags(&text[checked..]) => break Fault::UnclosedComment,
                Some(b'{') => {
                    text.push('{');
                    checked = text.len();
                    at = brace + 1;
                }
                // A closing brace within the value of a tag belongs to a later game.
                Some(_) if lines_ahead > 0 && tag_length(line) > brace => break Fault::UnclosedComment,
                Some(_) => {
                    for _ in 0..lines_ahead {
                        self.next_line();
                    }
                    self.start = brace;
                    self.end = brace + 1;
                    return Token::Comment(on_one_line(&text));
                }
            }
        };
        self.unclosed_until = self.offset() + text.len();
        Token::BadComment(fault)
    }
}

fn on_one_line(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.join(" ")
}

/// The length of the tag that starts `line`, or zero.
fn tag_length(line: &str) -> usize {
    if !line.starts_with('[') {
        return 0;
    }
    match token::tag(line) {
        (Token::Tag { .. }, length) => length,
        _ => 0,
    }
}

fn holds_moves_or_tags(text: &str) -> bool {
    let is_movetext = |word: &str| word == "*" || shape::is_move(word) || result::leading(word).is_some();
    text.lines().any(|line| tag_length(line.trim_start()) > 0) || text.split_whitespace().any(is_movetext)
}
