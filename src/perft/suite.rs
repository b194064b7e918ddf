//! Perft suites: EPD files in which each position is followed by its counts, as in `;D1 12 ;D2 144`.

use std::io;

use super::{Error, check_depth};
use crate::notation::epd::{self, Epd, EpdError};
use crate::notation::text::{Line, Lines, excerpt, printable};
use crate::rules::Position;

/// A suite that is compiled into the library.
pub struct BuiltIn {
    /// The name of its file.
    pub name: &'static str,
    /// The contents of that file.
    pub text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(BuiltIn { name: $name, text: include_str!(concat!("../../perft/", $name)) }),*]
    };
}

/// The suites in the project's `perft/` folder.
pub const BUILT_IN: &[BuiltIn] = &built_in![
    "start.epd",
    "cannon-screens.epd",
    "horse-legs.epd",
    "double-checks-and-pins.epd",
    "river-and-promotion.epd",
    "race.epd",
    "games.epd",
    "scattered.epd",
    "mutants.epd"
];

/// The largest file accepted. A parsed suite is held in memory, where it takes many times the size of its file.
const MAX_BYTES: u64 = 16 << 20;

/// One line of a suite.
pub struct Case {
    /// The number of the line in its file, counted from 1.
    pub line: usize,
    /// The position to count from.
    pub position: Position,
    /// The text of the line's `id` operation, if it has one.
    pub id: Option<String>,
    /// The expected counts, shallowest first.
    pub counts: Vec<Count>,
}

/// The count that a suite gives for one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count {
    /// The length of the sequences, in plies.
    pub depth: u32,
    /// The number of sequences.
    pub nodes: u64,
}

/// Why a suite cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line with this number is wrong.
    #[error("line {0}: {1}")]
    Line(usize, Cause),
}

/// What is wrong with one line of a suite.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The line is not valid EPD.
    #[error(transparent)]
    Epd(#[from] EpdError),
    /// A depth is over the limit.
    #[error(transparent)]
    Depth(#[from] Error),
    /// The position has no count.
    #[error("no count such as \"D1 12\" follows the position")]
    NoCount,
    /// The count for this depth is not a number.
    #[error("the count of depth {0} must be a whole number below 2^64, not \"{1}\"")]
    Count(u32, String),
    /// This operation is neither a count nor a standard one of EPD.
    #[error("expected a count such as \"D1 12\", not \"{0}\"")]
    Operation(String),
}

/// Reads every position of a suite. A title, blank lines and comments are skipped.
pub fn parse(lines: Lines) -> Result<Vec<Case>, ParseError> {
    let mut cases = Vec::new();
    for line in epd::records(lines.at_most(MAX_BYTES)) {
        let Line { number, text } = line?;
        cases.push(parse_case(number, &text).map_err(|cause| ParseError::Line(number, cause))?);
    }
    Ok(cases)
}

fn parse_case(line: usize, text: &str) -> Result<Case, Cause> {
    let epd: Epd = text.parse()?;
    let mut counts = Vec::new();
    for operation in &epd.operations {
        if let Some(depth) = operation.depth() {
            let written = operation.operands.concat();
            let digits = written.replace([',', '_'], "");
            let nodes = digits.parse().map_err(|_| Cause::Count(depth, excerpt(&written)))?;
            counts.push(Count { depth: check_depth(depth)?, nodes });
        } else if !operation.is_standard() {
            // An unknown operation may be a mistyped depth, so skipping it could hide a count.
            return Err(Cause::Operation(excerpt(&operation.opcode)));
        }
    }
    if counts.is_empty() {
        return Err(Cause::NoCount);
    }
    counts.sort_unstable();
    let id = epd.operands("id").map(|words| printable(&words.join(" ")));
    Ok(Case { line, position: epd.position, id, counts })
}
