//! Extended Position Description: a FEN, then operations such as `bm d4; id "name";`.

use std::str::FromStr;
use std::{io, iter};

use super::text::{Line, Lines};
use super::{FenError, shape};
use crate::rules::{Position, PositionBuilder};

/// The standard's opcodes that we know, beside the comments `c0` to `c9` and perft's depths.
const OPCODES: [&str; 15] =
    ["acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm", "sv"];
/// The opcode of moves to be played from the position. A bare list of moves is given it too.
pub const MOVES: &str = "moves";
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const MAX_LINE_BYTES: usize = 1 << 20;

/// One line of EPD. The counters come from the FEN, or else from `hmvc` and `fmvn`.
#[derive(Clone, Debug)]
pub struct Epd {
    pub position: Position,
    pub operations: Vec<Operation>,
}

#[derive(Clone, Debug)]
pub struct Operation {
    pub opcode: String,
    /// Without their quotes.
    pub operands: Vec<String>,
    /// Whether the first of them had quotes.
    pub is_quoted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EpdError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("the line is over {} MiB long", MAX_LINE_BYTES >> 20)]
    Length,
    #[error("a quotation is not closed")]
    Quotation,
    #[error("{0} needs a number from 0 to {max}", max = u32::MAX)]
    Counter(&'static str),
}

impl Epd {
    /// The operands of the first operation with this opcode, in any letter case.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        let found = self.operations.iter().find(|operation| operation.opcode.eq_ignore_ascii_case(opcode));
        found.map(|operation| operation.operands.as_slice())
    }

    fn counter(&self, opcode: &'static str) -> Result<Option<u32>, EpdError> {
        self.operands(opcode).map(|words| words.join(" ").parse().map_err(|_| EpdError::Counter(opcode))).transpose()
    }
}

impl Operation {
    /// The depth of a perft count, such as `D3 1995`.
    pub fn depth(&self) -> Option<u32> {
        depth_of(&self.opcode)
    }

    /// Whether the opcode is one of the standard's.
    pub fn is_standard(&self) -> bool {
        is_standard(&self.opcode)
    }
}

/// The records of a file: its lines but for a title, blank lines and comments.
pub fn records(mut lines: Lines) -> impl Iterator<Item = io::Result<Line>> {
    let title = skip_preamble(&mut lines, |_| false);
    content(lines.skip(title))
}

/// Passes over the first blank lines and comments. Returns how many lines then make a title above other content.
pub(super) fn skip_preamble(lines: &mut Lines, is_record: impl Fn(&str) -> bool) -> usize {
    while lines.peek(0).is_some_and(|line| !has_content(&line.text)) {
        lines.next();
    }
    let is_record = |text: &str| has_content(text) && (is_record(text) || !shape::is_title(text));
    (0..shape::MAX_TITLE_LINES).find(|&ahead| lines.peek(ahead).is_some_and(|line| is_record(&line.text))).unwrap_or(0)
}

pub(super) fn content(lines: impl Iterator<Item = io::Result<Line>>) -> impl Iterator<Item = io::Result<Line>> {
    lines.filter(|line| line.as_ref().map_or(true, |line| has_content(&line.text)))
}

fn has_content(line: &str) -> bool {
    !line.trim_start().starts_with([';', '%']) && !shape::is_decoration(line) && Words(line).next().is_some()
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        if line.len() > MAX_LINE_BYTES {
            return Err(EpdError::Length);
        }
        let line = line.trim().trim_end_matches(',');
        // A spreadsheet quotes the FEN, or the whole line.
        let line = match line.strip_prefix(['"', '\'']).and_then(|rest| rest.split_once(&line[..1])) {
            Some((inside, after)) => &format!("{inside} {after}"),
            None => line,
        };
        let mut words = Words(line);
        let fields = fen_fields(&mut words);
        let mut epd = Self { position: fields.join(" ").parse()?, operations: Vec::new() };
        while let Some(opcode) = if starts_moves(words) { Some(MOVES) } else { words.next() } {
            if opcode != ";" {
                let is_quoted = { words }.next().is_some_and(|word| word.starts_with(QUOTES));
                let operands = operands(opcode, &mut words)?;
                epd.operations.push(Operation { opcode: opcode.into(), operands, is_quoted });
            }
        }
        if fields.last().is_some_and(|field| field.parse::<u32>().is_err()) {
            let builder = PositionBuilder::from(&epd.position)
                .halfmove_clock(epd.counter("hmvc")?.unwrap_or(0))
                .fullmove_number(epd.counter("fmvn")?.unwrap_or(1));
            epd.position = builder.build().unwrap_or(epd.position);
        }
        Ok(epd)
    }
}

/// Takes the words before the first operation.
fn fen_fields<'a>(words: &mut Words<'a>) -> Vec<&'a str> {
    let is_field = |index: usize, word: &str, mut after: Words<'_>| {
        let is_opcode = is_standard(word) || depth_of(word).is_some() || word.eq_ignore_ascii_case(MOVES);
        let castling = word.len() <= 4 && word.chars().all(|c| matches!(c, 'K' | 'Q' | 'k' | 'q' | 'A'..='H'));
        let en_passant = matches!(word.as_bytes(), [b'a'..=b'h', b'3' | b'6']);
        match index {
            _ if word == ";" => false,
            0 => true,
            _ if word.starts_with(QUOTES) || shape::after_move_number(word).is_some() => false,
            1 => !is_opcode && !shape::is_move(word),
            // In `w - d3 0 1`, d3 is the en passant field. In `w d3=1995` and `w - - d3=1995` it is a depth.
            2 if !is_opcode && (castling || en_passant && after.next().is_some_and(is_count)) => true,
            3 if en_passant => true,
            _ => !word.starts_with(char::is_alphabetic) && !shape::is_move(word),
        }
    };
    (0..).map_while(|index| words.next_if(|word, after| is_field(index, word, after))).collect()
}

/// Whether bare moves come next. `c6` is also a comment's opcode and `d3` a depth's, so the word after them decides.
fn starts_moves(mut words: Words<'_>) -> bool {
    let is_play = |word: &str| shape::is_move(word) || shape::after_move_number(word).is_some();
    let Some(first) = words.next() else { return false };
    match words.next().filter(|&second| second != ";") {
        _ if first.starts_with(QUOTES) => first.trim_matches(QUOTES).split(' ').next().is_some_and(is_play),
        _ if matches!(first, "c0" | "c9") => false,
        None if depth_of(first).is_some() => matches!(first.as_bytes(), [b'd', _]),
        Some(second) if is_standard(first) || depth_of(first).is_some() => {
            is_play(first) && (is_play(second) || second == "*")
        }
        _ => is_play(first),
    }
}

fn is_count(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && shape::after_move_number(word).is_none()
}

fn operands(opcode: &str, words: &mut Words<'_>) -> Result<Vec<String>, EpdError> {
    // A forgotten semicolon must hide neither a count nor moves, but the d4 of `bm d4` is no depth.
    let starts_operation = |word: &str, mut after: Words<'_>| match opcode {
        _ if word.eq_ignore_ascii_case(MOVES) => starts_moves(after),
        MOVES => false,
        _ => depth_of(word).is_some() && after.next().is_some_and(is_count),
    };
    let most = if depth_of(opcode).is_some() { 1 } else { usize::MAX };
    let unquote = |word: &str| match word.strip_prefix(QUOTES) {
        Some(rest) => rest.strip_suffix(QUOTES).map(|text| text.replace("\\\"", "\"")).ok_or(EpdError::Quotation),
        None => Ok(word.into()),
    };
    iter::from_fn(|| words.next_if(|word, after| word != ";" && !starts_operation(word, after)))
        .take(most)
        .map(unquote)
        .collect()
}

/// The length of the quotation that starts `text`. The standard has no escape, so `"C:\"` is whole at the line's end.
fn quotation_length(text: &str) -> usize {
    let is_typeset = !text.starts_with('"');
    let closes = |at: usize, quote: &str| {
        let is_escaped = || text[..at].ends_with('\\') && text[at + 1..].contains('"');
        is_typeset || quote == "\"" && !is_escaped()
    };
    let close = text.match_indices(QUOTES).skip(1).find(|&(at, quote)| closes(at, quote));
    close.map_or(text.len(), |(at, quote)| at + quote.len())
}

fn depth_of(word: &str) -> Option<u32> {
    word.strip_prefix(['D', 'd'])?.parse().ok()
}

fn is_standard(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c' | b'C', b'0'..=b'9'])
        || OPCODES.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The words, quotations and semicolons of a line, as far as a comment.
#[derive(Clone, Copy)]
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// Takes the next word if `test` accepts it, given the words after it.
    fn next_if(&mut self, test: impl FnOnce(&str, Self) -> bool) -> Option<&'a str> {
        let mut after = *self;
        after.next().filter(|word| test(word, after)).inspect(|_| *self = after)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '=' | ':' | ','));
        let length = match text.as_bytes() {
            [] | [b'#', ..] | [b'/', b'/', ..] => return None,
            [b';', ..] => 1,
            _ if text.starts_with(QUOTES) => quotation_length(text),
            _ => text.char_indices().map(|(at, _)| at).find(|&at| ends_word(text, at)).unwrap_or(text.len()),
        };
        let (word, rest) = text.split_at(length);
        self.0 = rest;
        Some(word)
    }
}

/// Whether the word that starts `text` ends at `at`. It goes on in `27,789`, `e8=Q#` and `C:c5`.
fn ends_word(text: &str, at: usize) -> bool {
    let (word, rest) = text.split_at(at);
    let is_number = word.starts_with(|c: char| c.is_ascii_digit());
    match rest.as_bytes() {
        [b';', ..] => true,
        [b'#', ..] => is_number,
        [b',', group @ ..] => !is_number || group.iter().take_while(|byte| byte.is_ascii_digit()).count() != 3,
        [b'=' | b':', after @ ..] => {
            !after.first().is_some_and(u8::is_ascii_alphabetic) || word.eq_ignore_ascii_case("id")
        }
        _ => rest.starts_with(char::is_whitespace),
    }
}
