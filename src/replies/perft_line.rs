//! The lines with which another engine answers `go perft`.

use crate::notation::text::excerpt;

/// What one line of the answer to `go perft` says.
///
/// ```
/// use crossroads::replies::PerftLine;
///
/// assert_eq!(PerftLine::read("d2d4: 14")?, PerftLine::Move { name: "d2d4".into(), nodes: 14 });
/// assert_eq!(PerftLine::read("Nodes searched: 1,234")?, PerftLine::Total(1234));
/// # Ok::<(), crossroads::replies::PerftLineError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PerftLine {
    /// The count after one move.
    Move {
        /// The move as the engine spells it, in lower case.
        name: String,
        /// The count.
        nodes: u64,
    },
    /// The sum of the counts, which ends the answer.
    Total(u64),
    /// Anything else, such as an empty line or the time taken.
    Other,
}

/// A line which shows that no counts will come. The message continues a sentence that starts with the engine's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PerftLineError {
    /// This line has something else in the place of its count.
    #[error("prints no count in \"{0}\"")]
    NoCount(String),
    /// The engine took the command for a search.
    #[error("answers with a move, not with counts,")]
    Searched,
    /// The engine reports an error in this line.
    #[error("says \"{0}\"")]
    Refused(String),
}

impl PerftLine {
    /// Reads a line. Letter case, colons and the separators of thousands make no difference.
    pub fn read(line: &str) -> Result<Self, PerftLineError> {
        let line = line.to_lowercase();
        let is_separator = |character: char| character.is_whitespace() || character == ':';
        let words: Vec<_> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
        let count = |word: &str| {
            let digits = word.replace([',', '_'], "");
            digits.parse::<u64>().map_err(|_| PerftLineError::NoCount(excerpt(&line)))
        };
        match words[..] {
            ["nodes", "searched", total, ..] | ["nodes" | "total", total] => Ok(Self::Total(count(total)?)),
            [name, nodes] if looks_like_move(name) => Ok(Self::Move { name: excerpt(name), nodes: count(nodes)? }),
            ["bestmove", ..] => Err(PerftLineError::Searched),
            _ if line.starts_with("info string error") => Err(PerftLineError::Refused(excerpt(&line))),
            _ => Ok(Self::Other),
        }
    }
}

/// Squares off the board pass too, because a move that wraps round the edge must be reported, not ignored.
fn looks_like_move(word: &str) -> bool {
    word.len() >= 4 && matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..])
}
