//! What a game's tags mean.

use super::error::Fault;
use super::{Record, Tags, limits, result};
use crate::notation::text::excerpt;
use crate::rules::GameResult;

/// Whether a tag is the next game's: tags with no moves after them run into those.
pub fn opens_another_game(tags: &Tags, name: &str, value: &str, after_blank_line: bool) -> bool {
    let is = |other: &str| other.eq_ignore_ascii_case(name);
    tags.get(name).is_some_and(|old| {
        let is_first = tags.iter().next().is_some_and(|(first, _)| is(first));
        is_first || after_blank_line || is("Event") || old != value && ["FEN", "White", "Black"].into_iter().any(is)
    })
}

pub fn add_tag(record: &mut Record, name: String, value: String) -> Result<(), Fault> {
    if record.tags.iter().len() >= limits::TAGS {
        return Err(Fault::Tags);
    }
    let checked = if name.eq_ignore_ascii_case("FEN") {
        value.parse().map(|start| record.start = start).map_err(Fault::Fen)
    } else if name.eq_ignore_ascii_case("Variant") && !is_our_variant(&value) {
        Err(Fault::Variant(excerpt(&value)))
    } else {
        Ok(())
    };
    record.tags.set(name, value);
    checked
}

fn is_our_variant(name: &str) -> bool {
    let letters = name.to_ascii_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    ["", "crossroads", "crossroadschess", "dualchess", "fromposition"].contains(&letters.as_str())
}

/// Gives the second player's tags their standard names: `Red` is `Black`, and `RedElo` is `BlackElo`.
pub fn rename_red(tags: &mut Tags) -> Result<(), Fault> {
    let known = |tags: &Tags, name: &str| tags.get(name).filter(|value| !matches!(value.trim(), "" | "?")).is_some();
    // In xiangqi, Red moves first.
    if known(tags, "Red") && known(tags, "Black") && !known(tags, "White") && tags.get("Red") != tags.get("Black") {
        return Err(Fault::RedAndBlack);
    }
    for suffix in ["", "Elo", "Title", "Team", "Type"] {
        let (red, black) = (["Red", suffix].concat(), ["Black", suffix].concat());
        if known(tags, &red) && !known(tags, &black) {
            tags.remove(&red).inspect(|value| tags.set(black, value));
        }
    }
    Ok(())
}

/// The game's result, from the one after its moves and the one in its tags.
pub fn result(tags: &Tags, last: Option<GameResult>) -> Result<Option<GameResult>, Fault> {
    let Some(text) = tags.get("Result") else { return Ok(last) };
    match (last, result::of_tag(text)) {
        (None, None) => Err(Fault::ResultTag(excerpt(text))),
        (Some(last), Some(Some(tagged))) if last != tagged => Err(Fault::Result(last, tagged)),
        (_, tagged) => Ok(last.or(tagged.flatten())),
    }
}
