//! A tree's file: see `docs/openings.md`.

use std::fmt;
use std::str::FromStr;

use super::{OpeningTree, Searched};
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
        for Searched { line, moves } in self.searches() {
            line.iter().try_for_each(|mv| write!(f, "{mv} "))?;
            f.write_str(":")?;
            for (mv, score) in moves {
                match score {
                    Score::Centipawns(centipawns) => write!(f, " {mv} {centipawns}"),
                    Score::WinIn(plies) => write!(f, " {mv} W{plies}"),
                    Score::LossIn(plies) => write!(f, " {mv} L{plies}"),
                }?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl FromStr for OpeningTree {
    type Err = ParseTreeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let content = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        let mut lines = (1..).zip(content).filter(|(_, text)| !text.is_empty());
        let (line, title) = lines.next().unwrap_or((1, ""));
        read_title(title).map_err(|cause| ParseTreeError { line, cause })?;
        let searches = lines.map(|(line, text)| read_search(text).map_err(|cause| ParseTreeError { line, cause }));
        let mut tree = Self::default();
        tree.extend(searches.collect::<Result<Vec<_>, _>>()?);
        Ok(tree)
    }
}

fn read_title(text: &str) -> Result<(), String> {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    match words.strip_prefix(TITLE).map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(other) => Err(format!("the format version is {}, but this program reads {VERSION}", excerpt(other))),
        None => Err(format!("an opening tree begins with `{TITLE} {VERSION}`")),
    }
}

fn read_search(text: &str) -> Result<Searched, String> {
    let (line, scored) = text.split_once(':').ok_or("a colon must part the line from its scored moves")?;
    let mut position = Position::default();
    let play = |word| read_move(&position, word).inspect(|&mv| position.play_unchecked(mv));
    let line = line.split_whitespace().map(play).collect::<Result<_, _>>()?;
    let (mut words, mut moves) = (scored.split_whitespace(), Vec::new());
    while let Some(word) = words.next() {
        let mv = read_move(&position, word)?;
        if moves.iter().any(|&(known, _)| known == mv) {
            return Err(format!("{mv} is listed twice"));
        }
        let score = words.next().and_then(read_score);
        moves.push((mv, score.ok_or_else(|| format!("{mv} needs a score, such as -25, W7 or L8"))?));
    }
    if moves.is_empty() { Err("no move follows the colon".into()) } else { Ok(Searched { line, moves }) }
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
