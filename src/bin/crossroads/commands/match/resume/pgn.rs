//! `-resume`: the games of a run, as its PGN file has them.

use anyhow::{Result, ensure};
use crossroads::notation::pgn::{self, Comment, Record};
use crossroads::notation::text::printable;
use crossroads::results::{Entry, Games, Origin, Torn, tag};
use crossroads::rules::{ByColor, Color};

use super::history::{History, StoredGame, StoredOpening};
use crate::arena::journal::Journal;
use crate::arena::sinks::BOOK_PLIES_TAG;
use crate::arena::tournament::{SETUP_TAG, Tournament};

/// Reads the games of the file's last run of this tournament, with this seed if one is given. If they can be resumed, a
/// torn game of that run is moved aside.
pub fn read(journal: &mut Journal, tournament: &Tournament, seed: Option<u64>) -> Result<History> {
    let supervisor = &tournament.referee.supervisor;
    let path = journal.path().display().to_string();
    let torn = journal.torn()?.filter(|torn| belongs_to(tournament, torn));
    let mut games = Games::new(journal.lines(torn.as_ref().map_or(u64::MAX, |torn| torn.offset))?);
    let mut history = History::default();
    let mut has_other_settings = false;
    while let Some(record) = games.next_record() {
        let checked = match record {
            Ok(record) => games.check(&record).map(|entry| (record, entry)).map_err(|error| error.to_string()),
            Err(pgn::Error::Io(error)) => return Err(error.into()),
            Err(error) => Err(error.to_string()),
        };
        let Ok((record, entry)) = checked.inspect_err(|error| supervisor.warn(format_args!("{path}: {error}"))) else {
            continue;
        };
        let Some(origin) = &entry.origin else { continue };
        if origin.fingerprint == tournament.id && seed.is_none_or(|seed| seed == origin.seed) {
            add(&mut history, &record, &entry, origin);
        } else {
            has_other_settings |= entry.names.0.iter().any(|name| has_player(tournament, name));
        }
    }
    ensure!(
        !has_other_settings || !history.games.is_empty(),
        "its games between these engines were played with other settings: repeat those, or leave out -resume"
    );
    history.check_setups(&tournament.players)?;
    if let Some(torn) = torn {
        let aside = journal.move_aside(&torn)?;
        let aside = aside.display();
        supervisor
            .warn(format_args!("{path}: the last game was torn, and will be played again; its text is in {aside}"));
    }
    Ok(history)
}

fn has_player(tournament: &Tournament, name: &str) -> bool {
    tournament.players.iter().any(|player| player.name == name)
}

/// Whether a torn game is the tournament's: by its `MatchId` or, if it stops before that, by the tags that it has.
fn belongs_to(tournament: &Tournament, Torn { tags, has_moves, .. }: &Torn) -> bool {
    let is_player = |tag| tags.get(tag).is_none_or(|name| has_player(tournament, name));
    let is_event = tags.get("Event").is_none_or(|event| event == printable(&tournament.event));
    match tags.get(tag::MATCH) {
        Some(id) => id == tournament.id,
        None => !has_moves && is_event && is_player("White") && is_player("Black"),
    }
}

fn add(history: &mut History, record: &Record, entry: &Entry, origin: &Origin) {
    let Some(result) = entry.result else { return };
    let players = ByColor(entry.places.0.map(|place| place.unwrap_or(0).saturating_sub(1) as usize));
    let setup_of = |color| Some((players[color], record.tags.get(SETUP_TAG[color])?.to_owned()));
    let setups: Vec<_> = Color::ALL.into_iter().filter_map(setup_of).collect();

    // Another seed or another engine starts another run.
    let has_changed = setups.iter().any(|(player, now)| history.setups.get(player).is_some_and(|then| then != now));
    if has_changed || history.seed != Some(origin.seed) {
        *history = History { seed: Some(origin.seed), ..History::default() };
    }
    history.setups.extend(setups);

    let pair = record.tags.get(tag::PAIR).and_then(|number| number.parse::<u64>().ok()?.checked_sub(1));
    let Entry { termination, identity, .. } = *entry;
    let game = StoredGame { players: Some(players), pair, result, termination, identity };
    let opening = || Some(StoredOpening { game: record.replay(), plies: book_plies(record) });
    history.add(origin.number.wrapping_sub(1), game, opening);
}

/// How many plies of one of our games came from the book, if its comments or its tags say.
fn book_plies(record: &Record) -> Option<usize> {
    if let Some(count) = record.tags.get(BOOK_PLIES_TAG) {
        return count.parse().ok();
    }
    let book = Comment::Book.to_string();
    let comments: Option<Vec<_>> = record.main_line.plies.iter().map(|ply| ply.comments.first()).collect();
    Some(comments?.iter().take_while(|comment| comment.starts_with(&book)).count())
}
