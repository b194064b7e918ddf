//! The pieces of a command line: words, numbers and quoted text.

use std::time::Duration;

use crate::notation::text::quoted;
use crate::protocol::engine::Refusal;

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// The words of a line, up to the first that starts a `#` comment.
#[derive(Clone)]
pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line)
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    /// Takes the next word if it passes `test`.
    pub fn next_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        self.peek().filter(|word| test(word)).and_then(|_| self.next())
    }

    /// Takes the next word if it is `keyword`, in any letter case.
    pub fn eat(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// Takes words while they pass `test`, and joins them with spaces.
    pub fn join_while(&mut self, test: impl Fn(&str) -> bool) -> String {
        std::iter::from_fn(|| self.next_if(&test)).collect::<Vec<_>>().join(" ")
    }

    /// Skips junk up to the first word that `parse` knows in lower case, and lets it read the words that follow.
    pub fn find_command<T>(mut self, parse: impl Fn(&str, Self) -> Option<T>) -> Option<T> {
        loop {
            let word = self.next()?.to_ascii_lowercase();
            if let Some(command) = parse(&word, self.clone()) {
                return Some(command);
            }
        }
    }

    /// The rest of the line as it was written.
    pub fn rest(self) -> &'a str {
        self.0.trim_matches(is_blank)
    }

    /// The rest of the line as a path: without its quotes, or else up to a `#` that stands alone.
    pub fn path(self) -> &'a str {
        let rest = self.rest();
        let inside = |&(open, close): &(char, char)| {
            let (text, after) = rest.strip_prefix(open)?.rsplit_once(close)?;
            Words::new(after).next().is_none().then_some(text)
        };
        QUOTES.iter().find_map(inside).unwrap_or_else(|| rest.split(" # ").next().unwrap_or(rest).trim_end())
    }

    /// Takes the number that `name` needs. Fractions, exponents and any size are read.
    pub fn number(&mut self, name: &str) -> Result<f64, Refusal> {
        number(name, self.next().unwrap_or_default())
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start_matches(is_blank);
        let (word, rest) = text.split_at(text.find(is_blank).unwrap_or(text.len()));
        (!word.is_empty() && !word.starts_with('#')).then(|| {
            self.0 = rest;
            word
        })
    }
}

pub fn unquoted(text: &str) -> &str {
    text.trim_matches(|c| QUOTES.iter().any(|&(open, close)| c == open || c == close)).trim()
}

pub fn number(name: &str, text: &str) -> Result<f64, Refusal> {
    // `parse` also takes "nan" and "inf", which have no digit.
    match text.parse() {
        Ok(number) if text.contains(|c: char| c.is_ascii_digit()) => Ok(number),
        _ if text.is_empty() => Err(Refusal::new(format_args!("{name} needs a number"))),
        _ => Err(Refusal::new(format_args!("{name} needs a number, not {}", quoted(text)))),
    }
}

/// A time of any sign and size, brought between zero and a century so that sums of times cannot overflow.
pub fn seconds(seconds: f64) -> Duration {
    const CENTURY: f64 = 100.0 * 365.0 * 24.0 * 60.0 * 60.0;
    Duration::try_from_secs_f64(seconds.clamp(0.0, CENTURY)).unwrap_or_default()
}
