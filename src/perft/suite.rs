//! Suites: EPD files of positions with their counts.

use std::io;

use super::{Error, check_depth};
use crate::notation::epd::{self, Epd, EpdError};
use crate::notation::text::{Line, Lines, excerpt, printable};
use crate::rules::Position;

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

/// A suite is held whole, in many times its size.
const MAX_BYTES: u64 = 16 << 20;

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
    Epd(#[from] EpdError),
    #[error(transparent)]
    Depth(#[from] Error),
    #[error("no count such as \"D1 12\" follows the position")]
    NoCount,
    #[error("the count of depth {0} must be a whole number below 2^64, not \"{1}\"")]
    Count(u32, String),
    #[error("expected a count such as \"D1 12\", not \"{0}\"")]
    Operation(String),
}

/// Reads every position of a suite. A title, blank lines and comments are passed over.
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
        match operation.depth() {
            Some(depth) => {
                let count = operation.operands.concat();
                let nodes = count.replace([',', '_'], "").parse().map_err(|_| Cause::Count(depth, excerpt(&count)))?;
                counts.push((check_depth(depth)?, nodes));
            }
            None if operation.is_standard() => {}
            // It may be a mistyped depth.
            None => return Err(Cause::Operation(excerpt(&operation.opcode))),
        }
    }
    counts.sort_unstable();
    let id = epd.operands("id").map(|words| printable(&words.join(" ")));
    if counts.is_empty() { Err(Cause::NoCount) } else { Ok(Case { line, position: epd.position, id, counts }) }
}
