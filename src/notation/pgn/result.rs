//! Results, as people write them.

use crate::notation::shape::DASHES;
use crate::rules::{Color, GameResult};

/// One player's score.
#[derive(Clone, Copy)]
enum Points {
    Zero,
    Half,
    One,
}

/// Longer spellings come before those that they start with. The last is a capital O, typed for zero.
const SPELLINGS: [(&str, Points); 8] = [
    ("1/2", Points::Half),
    ("1⁄2", Points::Half),
    ("½", Points::Half),
    ("0.5", Points::Half),
    ("0,5", Points::Half),
    ("1", Points::One),
    ("0", Points::Zero),
    ("O", Points::Zero),
];

/// The ordinary, no-break and thin spaces.
const SPACES: [char; 4] = [' ', '\u{a0}', '\u{2009}', '\u{202f}'];

/// The result at the start of `text`, such as `1-0`, `1 : 0` or `½–½`, and its length.
pub fn leading(text: &str) -> Option<(GameResult, usize)> {
    let (white, after_white) = split_points(text)?;
    let black = strip_separator(after_white).and_then(split_points);
    let (result, rest) = match (white, black) {
        (Points::One, Some((Points::Zero, rest))) => (GameResult::Win(Color::White), rest),
        (Points::Zero, Some((Points::One, rest))) => (GameResult::Win(Color::Black), rest),
        (Points::Half, Some((Points::Half, rest))) => (GameResult::Draw, rest),
        (Points::Half, None) if !after_white.starts_with(DASHES) => (GameResult::Draw, after_white),
        _ => return None,
    };
    if rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    Some((result, text.len() - rest.len()))
}

/// The score at the start of `text`, and the rest.
fn split_points(text: &str) -> Option<(Points, &str)> {
    SPELLINGS.into_iter().find_map(|(spelling, points)| Some((points, text.strip_prefix(spelling)?)))
}

/// What follows the dash or colon between two scores, and any spaces around it.
fn strip_separator(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(SPACES).strip_prefix(|c| DASHES.contains(&c) || c == ':')?;
    Some(rest.trim_start_matches(SPACES))
}

/// What a `Result` tag says.
pub enum ResultTag {
    Finished(GameResult),
    /// The game is unfinished, or its result is unknown.
    Unknown,
    Unreadable,
}

impl ResultTag {
    /// Reads a score, words such as `White wins`, or the signs of a forfeit such as `+:-`.
    pub fn parse(value: &str) -> Self {
        let value = value.trim().trim_start_matches(['(', '{', ' ']);
        if let Some((result, _)) = leading(value) {
            return Self::Finished(result);
        }
        let text = value.to_lowercase().replace(DASHES, "-");
        let words: Vec<_> = text.trim_end_matches(['.', ')', '}']).split_whitespace().collect();
        match words[..] {
            [] | ["*" | "?" | "-" | "unknown" | "unfinished" | "ongoing"] => Self::Unknown,
            ["draw" | "drawn" | "remis" | "tie", ..] | ["=" | "=-=" | "=:="] => Self::Finished(GameResult::Draw),
            ["white"] | ["white", "wins" | "won" | "win", ..] | ["+:-" | "+--" | "+/-"] => {
                Self::Finished(GameResult::Win(Color::White))
            }
            ["red" | "black"] | ["red" | "black", "wins" | "won" | "win", ..] | ["-:+" | "--+" | "-/+"] => {
                Self::Finished(GameResult::Win(Color::Black))
            }
            _ => Self::Unreadable,
        }
    }
}
