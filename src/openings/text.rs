//! Reads and writes the text of an opening tree's file. `docs/openings.md` describes the format.

use std::fmt;
use std::str::FromStr;

use super::tree::{OpeningTree, ScoredMove, SearchedPosition};
use crate::notation::text::excerpt;
use crate::rules::{Move, Position, Score};

const TITLE: &str = "crossroads opening tree";
const VERSION: &str = "1";

/// Why a text is not an [`OpeningTree`]. It prints as the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseTreeError {
    line: usize,
    cause: String,
}

impl fmt::Display for OpeningTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{TITLE} {VERSION}")?;
        for searched in self.searches() {
            for mv in &searched.line {
                write!(f, "{mv} ")?;
            }
            f.write_str(":")?;
            for ScoredMove { mv, score } in &searched.moves {
                match score {
                    Score::Centipawns(centipawns) => write!(f, " {mv} {centipawns}")?,
                    Score::WinIn(plies) => write!(f, " {mv} W{plies}")?,
                    Score::LossIn(plies) => write!(f, " {mv} L{plies}")?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl FromStr for OpeningTree {
    type Err = ParseTreeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbered = (1..).zip(text.lines().map(without_comment));
        let mut lines = numbered.filter(|(_, text)| !text.is_empty());
        let (line, title) = lines.next().unwrap_or((1, ""));
        read_title(title).map_err(|cause| ParseTreeError { line, cause })?;
        let mut searches = Vec::new();
        for (line, text) in lines {
            searches.push(read_search(text).map_err(|cause| ParseTreeError { line, cause })?);
        }
        let mut tree = Self::default();
        tree.extend(searches);
        Ok(tree)
    }
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn read_title(text: &str) -> Result<(), String> {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    match words.strip_prefix(TITLE).map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(other) => Err(format!("the format version is {}, but this program reads {VERSION}", excerpt(other))),
        None => Err(format!("an opening tree begins with `{TITLE} {VERSION}`")),
    }
}

/// Reads a line such as `e2e3 : f7f6 4 e7e6 -14`, which has the moves to a position and then its scored moves.
fn read_search(text: &str) -> Result<SearchedPosition, String> {
    let (line_text, moves_text) = text.split_once(':').ok_or("a colon must part the line from its scored moves")?;
    let mut position = Position::default();
    let mut line = Vec::new();
    for word in line_text.split_whitespace() {
        let mv = read_move(&position, word)?;
        position.play_unchecked(mv);
        line.push(mv);
    }
    let moves = read_scored_moves(&position, moves_text)?;
    Ok(SearchedPosition { line, moves })
}

fn read_scored_moves(position: &Position, text: &str) -> Result<Vec<ScoredMove>, String> {
    let mut moves: Vec<ScoredMove> = Vec::new();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let mv = read_move(position, word)?;
        if moves.iter().any(|known| known.mv == mv) {
            return Err(format!("{mv} is listed twice"));
        }
        let Some(score) = words.next().and_then(read_score) else {
            return Err(format!("{mv} needs a score, such as -25, W7 or L8"));
        };
        moves.push(ScoredMove { mv, score });
    }
    if moves.is_empty() {
        return Err("no move follows the colon".into());
    }
    Ok(moves)
}

fn read_move(position: &Position, word: &str) -> Result<Move, String> {
    position.parse_move(word).map_err(|error| format!("{}: {error}", excerpt(word)))
}

fn read_score(word: &str) -> Option<Score> {
    match word.split_at_checked(1)? {
        ("W" | "w", plies) => plies.parse().ok().map(Score::WinIn),
        ("L" | "l", plies) => plies.parse().ok().map(Score::LossIn),
        _ => word.parse().ok().map(Score::Centipawns),
    }
}
