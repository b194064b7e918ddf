//! Extended Position Description: a FEN, then operations such as `bm d4; id "name";`.

mod words;

use std::io;
use std::str::FromStr;

use self::words::{CONDITIONS, QUOTES, Words, is_among};
use super::text::{Line, Lines};
use super::{FenError, fen, shape};
use crate::rules::{Position, PositionBuilder};

/// The standard's opcodes that we know, beside the comments `c0` to `c9` and perft's depths.
const OPCODES: [&str; 15] =
    ["acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm", "sv"];
/// The opcode of moves to be played from the position. A list of moves with no opcode is stored under this one.
pub const MOVES: &str = "moves";
/// The opcodes of the halfmove clock and the move number.
const COUNTERS: [&str; 2] = ["hmvc", "fmvn"];
const MAX_LINE_BYTES: usize = 1 << 20;

/// One line of EPD.
///
/// ```
/// use crossroads::notation::epd::Epd;
///
/// let epd: Epd = "k5/4P1/1K4/6/6/6/6/6 w - - bm e8=Q#; id \"mate in one\";".parse()?;
/// assert_eq!(epd.operands("id").unwrap(), ["mate in one"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Epd {
    /// The position. Its move counters come from the FEN, or else from the operations `hmvc` and `fmvn`.
    pub position: Position,
    /// The operations, in their order on the line.
    pub operations: Vec<Operation>,
}

/// An opcode and its operands, such as `bm d4 e4`.
#[derive(Clone, Debug)]
pub struct Operation {
    /// The operation's name, as it was written.
    pub opcode: String,
    /// The operands, without their quotes.
    pub operands: Vec<String>,
    /// Whether the first operand had quotes.
    pub(super) is_quoted: bool,
}

/// Why a line is not valid EPD.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EpdError {
    /// The position is not valid.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// The line is too long.
    #[error("the line is over {} MiB long", MAX_LINE_BYTES >> 20)]
    Length,
    /// An operand has no closing quote.
    #[error("a quotation is not closed")]
    Quotation,
    /// The operand of this opcode, `hmvc` or `fmvn`, is not a number.
    #[error("{0} needs a number from 0 to {max}", max = u32::MAX)]
    Counter(&'static str),
}

impl Epd {
    /// The operands of the first operation with this opcode, in any letter case.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        let operation = self.operations.iter().find(|operation| operation.opcode.eq_ignore_ascii_case(opcode))?;
        Some(&operation.operands)
    }

    fn counter(&self, opcode: &'static str, default: u32) -> Result<u32, EpdError> {
        match self.operands(opcode) {
            Some(words) => words.join(" ").parse().map_err(|_| EpdError::Counter(opcode)),
            None => Ok(default),
        }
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

    /// Whether the opcode is unknown and its operands look like moves, so that to ignore it may lose them.
    pub fn may_hide_moves(&self) -> bool {
        !self.is_standard() && !self.is_quoted && self.operands.iter().take(2).any(|word| shape::is_move(word))
    }
}

/// The lines of a file that should hold positions: all except a title, blank lines and comments.
pub fn records(mut lines: Lines) -> impl Iterator<Item = io::Result<Line>> {
    let title_lines = skip_preamble(&mut lines, |_| false);
    content(lines.skip(title_lines))
}

/// Skips the first blank lines and comments, and returns how many of the next lines are a title above other content.
/// A line that `is_record` accepts is never part of the title.
pub(super) fn skip_preamble(lines: &mut Lines, is_record: impl Fn(&str) -> bool) -> usize {
    while lines.peek(0).is_some_and(|line| !has_content(&line.text)) {
        lines.next();
    }
    for ahead in 0..shape::MAX_TITLE_LINES {
        let Some(Line { text, .. }) = lines.peek(ahead) else { break };
        if has_content(text) && (is_record(text) || !shape::is_title(text)) {
            return ahead;
        }
    }
    0
}

/// Leaves out blank lines and comments, and keeps errors.
pub(super) fn content(lines: impl Iterator<Item = io::Result<Line>>) -> impl Iterator<Item = io::Result<Line>> {
    lines.filter(|line| match line {
        Ok(line) => has_content(&line.text),
        Err(_) => true,
    })
}

pub(super) fn has_content(line: &str) -> bool {
    let is_comment = line.trim_start().starts_with([';', '%']);
    !is_comment && !shape::is_decoration(line) && Words::new(line).next().is_some()
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        if line.len() > MAX_LINE_BYTES {
            return Err(EpdError::Length);
        }
        let line = without_spreadsheet_quotes(line.trim().trim_end_matches(','));
        let mut words = Words::new(&line);
        let fields = read_fen_fields(&mut words);
        let position = fen::read(&fields.join(" "))?;
        let mut epd = Self { position, operations: read_operations(words)? };

        let counters_given = fields.iter().skip(1).filter(|field| is_count(field)).count();
        let mut builder = PositionBuilder::from(&epd.position);
        if counters_given < 1 {
            builder = builder.halfmove_clock(epd.counter("hmvc", 0)?);
        }
        if counters_given < 2 {
            builder = builder.fullmove_number(epd.counter("fmvn", 1)?);
        }
        epd.position = builder.build().unwrap_or(epd.position);
        Ok(epd)
    }
}

/// Splits the arguments of a protocol's `position` into the position, with any operations, and the moves after it.
///
/// The moves come after the last semicolon. They start at the word `moves`, or else at the first word that `is_move`
/// accepts and that is no operand.
pub(crate) fn split_off_moves(text: &str, is_move: impl Fn(&str) -> bool) -> (&str, &str) {
    let mut words = Words::new(text);
    let mut moves = None;
    let mut is_past_fen = false;
    let mut in_operation = false;
    loop {
        let rest = words.rest();
        let Some(word) = words.next() else { break };
        if word == ";" {
            moves = None;
            is_past_fen = true;
            in_operation = false;
        } else if word.eq_ignore_ascii_case(MOVES) {
            moves = Some(rest);
        } else if is_move(word) && !in_operation {
            moves.get_or_insert(rest);
        } else if is_past_fen || (is_standard(word) && !shape::is_move(word)) {
            in_operation = true;
        }
    }
    text.split_at(text.len() - moves.unwrap_or(words.rest()).len())
}

/// A spreadsheet puts quotes around the FEN, or around the whole line.
fn without_spreadsheet_quotes(line: &str) -> String {
    if let Some(rest) = line.strip_prefix(['"', '\''])
        && let Some((inside, after)) = rest.split_once(&line[..1])
    {
        return format!("{inside} {after}");
    }
    line.into()
}

/// Takes the words before the first operation.
fn read_fen_fields<'a>(words: &mut Words<'a>) -> Vec<&'a str> {
    let mut fields = Vec::new();
    while let Some(field) = words.next_if(|word, after| is_fen_field(fields.len(), word, after)) {
        fields.push(field);
    }
    fields
}

/// Whether `word` can be the FEN's field with this index. Any field after the board may be missing.
fn is_fen_field(index: usize, word: &str, after: Words<'_>) -> bool {
    const BOARD: usize = 0;
    const SIDE_TO_MOVE: usize = 1;
    const CASTLING: usize = 2;
    const EN_PASSANT: usize = 3;

    if word == ";" {
        return false;
    }
    if index == BOARD {
        return true;
    }
    if word.starts_with(QUOTES) || shape::after_move_number(word).is_some() {
        return false;
    }
    let is_opcode = is_standard(word) || depth_of(word).is_some() || word.eq_ignore_ascii_case(MOVES);
    let is_castling = word.len() <= 4 && word.chars().all(|c| matches!(c, 'K' | 'Q' | 'k' | 'q' | 'A'..='H'));
    let is_en_passant = matches!(word.as_bytes(), [b'a'..=b'h', b'3' | b'6']);
    match index {
        SIDE_TO_MOVE => !is_opcode && !shape::is_move(word),
        // In `w - d3 0 1`, d3 is the en passant field. In `w d3=1995` and `w - - d3=1995` it is a depth.
        CASTLING if !is_opcode && (is_castling || (is_en_passant && after.peek().is_some_and(is_count))) => true,
        EN_PASSANT if is_en_passant => true,
        _ => !word.starts_with(char::is_alphabetic) && !shape::is_move(word),
    }
}

fn read_operations(mut words: Words<'_>) -> Result<Vec<Operation>, EpdError> {
    let mut operations = Vec::new();
    loop {
        let opcode = if starts_moves(words) { Some(MOVES) } else { words.next() };
        let Some(opcode) = opcode else { return Ok(operations) };
        if opcode == ";" {
            continue;
        }
        let is_quoted = words.peek().is_some_and(|word| word.starts_with(QUOTES));
        let operands = read_operands(opcode, &mut words)?;
        operations.push(Operation { opcode: opcode.into(), operands, is_quoted });
    }
}

/// Whether bare moves come next. `c6` is also a comment's opcode and `d3` a depth's, so the word after them decides.
fn starts_moves(mut words: Words<'_>) -> bool {
    let Some(first) = words.next() else { return false };
    if first.starts_with(QUOTES) {
        return first.trim_matches(QUOTES).split(' ').next().is_some_and(shape::is_move_or_number);
    }
    // The board has no rank 0 or 9, so these two can only be the opcodes of comments.
    if matches!(first, "c0" | "c9") {
        return false;
    }
    let is_depth = depth_of(first).is_some();
    match words.next().filter(|&second| second != ";") {
        // `d3` alone is a move, and `D3` alone is a depth that lacks its count.
        None if is_depth => matches!(first.as_bytes(), [b'd', _]),
        Some(second) if is_depth || is_standard(first) => {
            shape::is_move_or_number(first) && (shape::is_move_or_number(second) || second == "*")
        }
        _ => shape::is_move_or_number(first),
    }
}

fn read_operands(opcode: &str, words: &mut Words<'_>) -> Result<Vec<String>, EpdError> {
    let max_operands = if depth_of(opcode).is_some() { 1 } else { usize::MAX };
    let mut operands = Vec::new();
    while operands.len() < max_operands
        && let Some(word) = words.next_if(|word, after| !ends_operation(opcode, word, after))
    {
        operands.push(unquote(word)?);
        if word.starts_with(QUOTES) && opcode != MOVES && starts_operation(*words) {
            break;
        }
    }
    Ok(operands)
}

/// Whether a known operation or bare moves come next. After a quotation, they need no semicolon before them.
fn starts_operation(words: Words<'_>) -> bool {
    words.peek().is_some_and(|word| !word.starts_with(QUOTES) && (is_standard(word) || starts_moves(words)))
}

/// Whether `word` is past the operands of `opcode`. A forgotten semicolon must not hide moves, a condition, a counter
/// or a perft count.
fn ends_operation(opcode: &str, word: &str, after: Words<'_>) -> bool {
    if word == ";" {
        return true;
    }
    if is_among(word, &CONDITIONS) || is_among(word, &COUNTERS) {
        // Every move and number has a digit, which tells `am Kc5` from the prose of `c0 I am lost`.
        return after.peek().is_some_and(|operand| operand.contains(|c: char| c.is_ascii_digit()));
    }
    if word.eq_ignore_ascii_case("id") {
        return after.peek().is_some_and(|operand| operand.starts_with(QUOTES));
    }
    if word.eq_ignore_ascii_case(MOVES) {
        return starts_moves(after);
    }
    // The d4 of `bm d4` is no depth, since no count follows it.
    opcode != MOVES && depth_of(word).is_some() && after.peek().is_some_and(is_count)
}

fn unquote(word: &str) -> Result<String, EpdError> {
    let Some(rest) = word.strip_prefix(QUOTES) else { return Ok(word.into()) };
    let inside = rest.strip_suffix(QUOTES).ok_or(EpdError::Quotation)?;
    Ok(inside.replace("\\\"", "\""))
}

/// Whether a word is a number, and not a move's number.
fn is_count(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && shape::after_move_number(word).is_none()
}

/// The depth in a perft opcode such as `D3`.
fn depth_of(word: &str) -> Option<u32> {
    word.strip_prefix(['D', 'd'])?.parse().ok()
}

fn is_standard(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c' | b'C', b'0'..=b'9']) || is_among(word, &OPCODES)
}
