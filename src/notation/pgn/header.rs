//! What a game's tags mean.

use super::error::Fault;
use super::limits;
use super::record::{Record, Tags};
use super::result::ResultTag;
use crate::notation::text::excerpt;
use crate::rules::GameResult;

/// Whether a tag belongs to the next game. If a game has no moves, only a repeated tag shows where the next begins.
pub fn opens_another_game(tags: &Tags, name: &str, value: &str, after_blank_line: bool) -> bool {
    let Some(old_value) = tags.get(name) else { return false };
    let is_named = |other: &str| other.eq_ignore_ascii_case(name);
    let repeats_first_tag = tags.iter().next().is_some_and(|(first, _)| is_named(first));
    let changes_game = old_value != value && ["FEN", "White", "Black"].into_iter().any(is_named);
    repeats_first_tag || after_blank_line || is_named("Event") || changes_game
}

/// Adds a tag to `record`, and applies it if it is `FEN`. A faulty tag is added too, to help find the next game.
pub fn add_tag(record: &mut Record, name: String, value: String) -> Result<(), Fault> {
    if record.tags.iter().len() >= limits::TAGS {
        return Err(Fault::Tags);
    }
    record.tags.set(&name, &value);
    if name.eq_ignore_ascii_case("FEN") {
        record.start = value.parse().map_err(Fault::Fen)?;
    }
    if name.eq_ignore_ascii_case("Variant") && !is_our_variant(&value) {
        return Err(Fault::Variant(excerpt(&value)));
    }
    Ok(())
}

fn is_our_variant(name: &str) -> bool {
    let letters = name.to_ascii_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    ["", "crossroads", "crossroadschess", "dualchess", "fromposition"].contains(&letters.as_str())
}

/// Gives the second player's tags their standard names: `Red` is `Black`, and `RedElo` is `BlackElo`.
pub fn rename_red(tags: &mut Tags) -> Result<(), Fault> {
    // In xiangqi Red moves first, so a game between Red and Black may have its players either way round.
    let is_red_against_black = is_known(tags, "Red") && is_known(tags, "Black") && !is_known(tags, "White");
    if is_red_against_black && tags.get("Red") != tags.get("Black") {
        return Err(Fault::RedAndBlack);
    }
    for suffix in ["", "Elo", "Title", "Team", "Type"] {
        let red = format!("Red{suffix}");
        let black = format!("Black{suffix}");
        if is_known(tags, &red)
            && !is_known(tags, &black)
            && let Some(value) = tags.remove(&red)
        {
            tags.set(black, value);
        }
    }
    Ok(())
}

fn is_known(tags: &Tags, name: &str) -> bool {
    tags.get(name).is_some_and(|value| !matches!(value.trim(), "" | "?"))
}

/// The game's result, from the one after its moves and the one in its tags.
pub fn result(tags: &Tags, after_moves: Option<GameResult>) -> Result<Option<GameResult>, Fault> {
    let Some(text) = tags.get("Result") else { return Ok(after_moves) };
    match (after_moves, ResultTag::parse(text)) {
        (None, ResultTag::Unreadable) => Err(Fault::ResultTag(excerpt(text))),
        (Some(after_moves), ResultTag::Finished(in_tag)) if after_moves != in_tag => {
            Err(Fault::ResultsDiffer { after_moves, in_tag })
        }
        (_, ResultTag::Finished(in_tag)) => Ok(Some(in_tag)),
        _ => Ok(after_moves),
    }
}
