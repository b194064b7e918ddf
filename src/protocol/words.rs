//! The pieces of a command line: words, numbers and quoted text.

use std::time::Duration;

use super::refusal::Refusal;
use crate::notation::text::quoted;

/// The opening and closing marks of each kind of quotes.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// An iterator over the words of a line, up to the first that starts a `#` comment.
///
/// ```
/// use crossroads::protocol::Words;
///
/// assert!(Words::new(" go  depth 5 # a comment").eq(["go", "depth", "5"]));
/// ```
#[derive(Clone)]
pub struct Words<'a> {
    unread: &'a str,
}

impl<'a> Words<'a> {
    /// The words of `line`.
    pub fn new(line: &'a str) -> Self {
        Self { unread: line }
    }

    pub(super) fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    /// Takes the next word if it passes `test`.
    pub(super) fn next_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        if test(self.peek()?) { self.next() } else { None }
    }

    /// Skips the next word if it is `keyword` in any letter case, and tells whether it was.
    pub(super) fn skip_keyword(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// Takes words while they pass `test`, and joins them with spaces.
    pub(super) fn join_while(&mut self, test: impl Fn(&str) -> bool) -> String {
        let mut taken = Vec::new();
        while let Some(word) = self.next_if(&test) {
            taken.push(word);
        }
        taken.join(" ")
    }

    /// Skips unknown words, as UCI requires, up to the first that `parse` knows as a command. `parse` gets each word in
    /// lower case, with the words that follow it.
    pub(super) fn find_command<T>(mut self, parse: impl Fn(&str, Self) -> Option<T>) -> Option<T> {
        loop {
            let word = self.next()?.to_ascii_lowercase();
            if let Some(command) = parse(&word, self.clone()) {
                return Some(command);
            }
        }
    }

    /// The rest of the line as it was written.
    pub(super) fn rest(self) -> &'a str {
        self.unread.trim_matches(is_blank)
    }

    /// The rest of the line with a space for every blank, for a reader that has its own rules for words and comments.
    pub(super) fn spaced_rest(self) -> String {
        self.rest().replace(is_blank, " ")
    }

    /// The remaining words, joined by single spaces and without any quotes around them.
    pub(super) fn unquoted_text(mut self) -> String {
        let text = self.join_while(|_| true);
        unquoted(&text).to_owned()
    }

    /// The rest of the line as a path: without its quotes, or else up to a `#` that stands alone.
    pub(super) fn path(self) -> &'a str {
        let rest = self.rest();
        for (open, close) in QUOTES {
            if let Some(opened) = rest.strip_prefix(open)
                && let Some((inside, after)) = opened.rsplit_once(close)
                && Words::new(after).next().is_none()
            {
                return inside;
            }
        }
        match rest.split_once(" # ") {
            Some((path, _comment)) => path.trim_end(),
            None => rest,
        }
    }

    /// Takes the next word as a number. A refusal calls that number `name`.
    pub(super) fn number(&mut self, name: &str) -> Result<f64, Refusal> {
        parse_number(name, self.next().unwrap_or_default())
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.unread.trim_start_matches(is_blank);
        let word_end = text.find(is_blank).unwrap_or(text.len());
        let (word, rest) = text.split_at(word_end);
        if word.is_empty() || word.starts_with('#') {
            return None;
        }
        self.unread = rest;
        Some(word)
    }
}

/// The text without any quotes around it.
pub fn unquoted(text: &str) -> &str {
    let is_quote = |c| QUOTES.iter().any(|&(open, close)| c == open || c == close);
    text.trim_matches(is_quote).trim()
}

/// Reads a number of any size, which may have a fraction or an exponent. A refusal calls it `name`.
pub fn parse_number(name: &str, text: &str) -> Result<f64, Refusal> {
    if text.is_empty() {
        return Err(Refusal::new(format_args!("{name} needs a number")));
    }
    // `parse` also accepts "nan" and "inf", which have no digit.
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    match text.parse() {
        Ok(number) if has_digit => Ok(number),
        _ => Err(Refusal::new(format_args!("{name} needs a number, not {}", quoted(text)))),
    }
}

/// Brings a time of any sign and size between zero and a century, so that sums of times cannot overflow.
pub fn seconds(seconds: f64) -> Duration {
    const CENTURY: f64 = 100.0 * 365.0 * 24.0 * 60.0 * 60.0;
    Duration::try_from_secs_f64(seconds.clamp(0.0, CENTURY)).unwrap_or_default()
}
