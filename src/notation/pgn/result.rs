//! Results, as people write them.

use crate::notation::shape::DASHES;
use crate::rules::{Color, GameResult};

/// The result at the start of `text`, such as `1-0`, `1 : 0` or `½–½`, and its length.
pub fn leading(text: &str) -> Option<(GameResult, usize)> {
    let (white, rest) = half_points(text)?;
    let second = spaces(rest).strip_prefix(|c| DASHES.contains(&c) || c == ':').map(spaces).and_then(half_points);
    let (result, rest) = match (white, second) {
        (2, Some((0, rest))) => (GameResult::Win(Color::White), rest),
        (0, Some((2, rest))) => (GameResult::Win(Color::Black), rest),
        (1, Some((1, rest))) => (GameResult::Draw, rest),
        (1, None) if !rest.starts_with(DASHES) => (GameResult::Draw, rest),
        _ => return None,
    };
    (!rest.starts_with(char::is_alphanumeric)).then_some((result, text.len() - rest.len()))
}

fn half_points(text: &str) -> Option<(u8, &str)> {
    let spellings = [("1/2", 1), ("1⁄2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0), ("O", 0)];
    spellings.into_iter().find_map(|(spelling, points)| Some((points, text.strip_prefix(spelling)?)))
}

fn spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\u{a0}', '\u{2009}', '\u{202f}'])
}

/// The meaning of a `Result` tag, if it has one. `Some(None)` is a game that is unfinished or unknown.
pub fn of_tag(value: &str) -> Option<Option<GameResult>> {
    let value = value.trim().trim_start_matches(['(', '{', ' ']);
    if let Some((result, _)) = leading(value) {
        return Some(Some(result));
    }
    let words = value.to_lowercase().replace(DASHES, "-");
    let words = words.trim_end_matches(['.', ')', '}']).split_whitespace().collect::<Vec<_>>();
    Some(match words[..] {
        [] | ["*" | "?" | "-" | "unknown" | "unfinished" | "ongoing"] => None,
        ["draw" | "drawn" | "remis" | "tie", ..] | ["=" | "=-=" | "=:="] => Some(GameResult::Draw),
        ["white"] | ["white", "wins" | "won" | "win", ..] | ["+:-" | "+--" | "+/-"] => {
            Some(GameResult::Win(Color::White))
        }
        ["red" | "black"] | ["red" | "black", "wins" | "won" | "win", ..] | ["-:+" | "--+" | "-/+"] => {
            Some(GameResult::Win(Color::Black))
        }
        _ => return None,
    })
}
