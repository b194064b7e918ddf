//! Extended Position Description: a FEN, then operations such as `bm d4; id "name";`.

mod fields;
mod lines;
mod opcodes;
mod operations;
mod words;

use std::str::FromStr;

use self::fields::{check_board_is_first, read_fen_fields};
pub use self::lines::records;
pub(super) use self::lines::{content, has_content, skip_preamble};
pub use self::opcodes::MOVES;
use self::opcodes::{depth_of, is_standard};
use self::operations::read_operations;
use self::words::{Words, is_count};
use super::{FenError, fen, shape};
use crate::rules::{Position, PositionBuilder};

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

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        if line.len() > MAX_LINE_BYTES {
            return Err(EpdError::Length);
        }
        let line = without_spreadsheet_quotes(line.trim().trim_end_matches(','));
        let mut words = Words::new(&line);
        check_board_is_first(words)?;
        let fields = read_fen_fields(&mut words);
        let position = fen::read(&fields.join(" "))?;
        let mut epd = Self { position, operations: read_operations(words)? };

        // The operations supply only the counters that the FEN lacks.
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
/// The moves come after the last semicolon. They start at the word `moves`. Without that word, they start at the first
/// word that `is_move` accepts, unless it is an operand, as in `bm e1e2`.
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

/// Removes the quotes that a spreadsheet puts around the FEN, or around the whole line.
fn without_spreadsheet_quotes(line: &str) -> String {
    if let Some(rest) = line.strip_prefix(['"', '\''])
        && let Some((inside, after)) = rest.split_once(&line[..1])
    {
        return format!("{inside} {after}");
    }
    line.into()
}
