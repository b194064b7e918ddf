//! Suites: EPD files of positions with their counts.

use std::io;
use std::iter::{self, Peekable};

use super::{Error, check_depth};
use crate::board::{FenError, Position};
use crate::text::{Line, Lines, excerpt};

macro_rules! built_in {
    ($($name:literal),*) => {
        [$((concat!($name, ".epd"), include_str!(concat!("../../perft/", $name, ".epd")))),*]
    };
}

/// The names and texts of the suites in `perft/`.
pub const BUILT_IN: &[(&str, &str)] = &built_in![
    "start",
    "cannon-screens",
    "horse-legs",
    "double-checks-and-pins",
    "river-and-promotion",
    "race",
    "games",
    "scattered",
    "mutants"
];

/// Standard EPD operations that say nothing of counts. Any other word may be a mistyped depth, and is refused.
const IGNORED: [&str; 12] = ["acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "pv", "sm"];

/// One line of a suite.
pub struct Case {
    pub line: usize,
    pub position: Position,
    pub id: Option<String>,
    /// Depths with their counts, shallowest first.
    pub counts: Vec<(u32, u64)>,
}

#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0}: {1}")]
    Line(usize, Cause),
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Depth(#[from] Error),
    #[error("no count such as \"D1 12\" follows the position")]
    NoCount,
    #[error("the count of depth {0} must be a whole number below 2^64, not \"{1}\"")]
    Count(u32, String),
    #[error("expected a count such as \"D1 12\", not \"{0}\"")]
    Operation(String),
    #[error("a quotation is not closed")]
    Quotation,
}

/// Reads every position of a suite. Blank lines and comments are passed over.
pub fn parse(lines: Lines) -> Result<Vec<Case>, ParseError> {
    let mut cases = Vec::new();
    for line in lines {
        let Line { number, text } = line?;
        if !text.trim_start().starts_with([';', '%']) && words(&text).next().is_some() {
            cases.push(parse_case(number, &text).map_err(|cause| ParseError::Line(number, cause))?);
        }
    }
    Ok(cases)
}

fn parse_case(line: usize, text: &str) -> Result<Case, Cause> {
    let mut words = words(text).peekable();
    let position = read_fen(&mut words).parse()?;
    let mut case = Case { line, position, id: None, counts: Vec::new() };
    while let Some(word) = words.next() {
        if let Some(depth) = depth_of(word) {
            let count = words.next_if(|&word| word != ";").unwrap_or_default();
            let nodes = count.replace([',', '_'], "").parse().map_err(|_| Cause::Count(depth, excerpt(count)))?;
            case.counts.push((check_depth(depth)?, nodes));
        } else if is_remark(word) {
            // A forgotten semicolon must not hide a count, but the d4 of `bm d4` is none.
            let mut operands = Vec::from_iter(words.next_if(|&word| word != ";"));
            operands.extend(iter::from_fn(|| words.next_if(|&word| word != ";" && depth_of(word).is_none())));
            if operands.iter().any(|operand| operand.starts_with('"') && !operand[1..].ends_with('"')) {
                return Err(Cause::Quotation);
            }
            if word.eq_ignore_ascii_case("id") {
                case.id = Some(operands.join(" ").trim_matches('"').to_owned());
            }
        } else if word != ";" {
            return Err(Cause::Operation(excerpt(word)));
        }
    }
    case.counts.sort_unstable();
    if case.counts.is_empty() { Err(Cause::NoCount) } else { Ok(case) }
}

/// Takes the words before the first operation.
fn read_fen<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>) -> String {
    let mut fields = Vec::from_iter(words.next());
    while let Some(&word) = words.peek() {
        // In `w - d3 0 1`, d3 is the en passant field. In `w - - d3=1995` it is a depth.
        let en_passant = fields.len() == 3 && matches!(word, "c3" | "c6" | "d3" | "d6");
        if word == ";" || (!en_passant && (depth_of(word).is_some() || is_remark(word))) {
            break;
        }
        fields.extend(words.next());
    }
    fields.join(" ")
}

fn depth_of(word: &str) -> Option<u32> {
    word.strip_prefix(['D', 'd'])?.parse().ok()
}

fn is_remark(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    matches!(word.as_bytes(), b"id" | [b'c', b'0'..=b'9']) || IGNORED.contains(&word.as_str())
}

/// Cuts a line into words, quotations and semicolons, as far as a comment.
fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || matches!(c, '=' | ':' | ',');
    iter::from_fn(move || {
        rest = rest.trim_start_matches(separates);
        let len = match rest.as_bytes() {
            [] | [b'#', ..] | [b'/', b'/', ..] => return None,
            [b';', ..] => 1,
            [b'"', ..] => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            _ => {
                let ends =
                    |&(at, c): &(usize, char)| matches!(c, ';' | '#') || (separates(c) && !groups_thousands(rest, at));
                rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)
            }
        };
        let word;
        (word, rest) = rest.split_at(len);
        Some(word)
    })
}

/// Whether the character at `at` is a comma inside a number that starts the text, as in `27,789`.
fn groups_thousands(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    before.starts_with(|c: char| c.is_ascii_digit())
        && after.strip_prefix(',').is_some_and(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3)
}
