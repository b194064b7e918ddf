//! `-resume`: the games of a run, as its PGN file has them.

use anyhow::{Result, ensure};
use crossroads::notation::pgn::{self, Comment, Record};
use crossroads::notation::text::printable;
use crossroads::results::{Entry, Games, Origin, Torn, tag};
use crossroads::rules::{ByColor, Color};

use super::history::{HalfPair, History, StoredGame};
use crate::arena::journal::Journal;
use crate::arena::player::Player;
use crate::arena::supervisor::Supervisor;
use crate::arena::tournament::SETUP_TAG;

/// The run whose games are sought.
pub struct Wanted<'a> {
    pub id: &'a str,
    /// Any seed will do, unless one is given.
    pub seed: Option<u64>,
    pub event: &'a str,
    pub players: &'a [Player],
}

impl Wanted<'_> {
    fn has_player(&self, name: &str) -> bool {
        self.players.iter().any(|player| player.name == name)
    }

    /// Whether a torn game is this run's: by its `MatchId` or, if it stops before that, by the tags that it has.
    fn wrote(&self, Torn { tags, has_moves, .. }: &Torn) -> bool {
        let is_player = |tag| tags.get(tag).is_none_or(|name| self.has_player(name));
        let is_event = tags.get("Event").is_none_or(|event| event == printable(self.event));
        match tags.get(tag::MATCH) {
            Some(id) => id == self.id,
            None => !has_moves && is_event && is_player("White") && is_player("Black"),
        }
    }
}

/// The games of the last such run in the file. Only once they have passed is a torn game of that run moved out of it.
pub fn read(journal: &mut Journal, wanted: &Wanted, supervisor: &Supervisor) -> Result<History> {
    let path = journal.path().display().to_string();
    let torn = journal.torn()?.filter(|torn| wanted.wrote(torn));
    let mut games = Games::new(journal.lines(torn.as_ref().map_or(u64::MAX, |torn| torn.offset))?);
    let mut history = History::default();
    let mut met_otherwise = false;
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
        if origin.fingerprint == wanted.id && wanted.seed.is_none_or(|seed| seed == origin.seed) {
            add(&mut history, &record, &entry, origin);
        } else {
            met_otherwise |= entry.names.0.iter().any(|name| wanted.has_player(name));
        }
    }
    ensure!(
        !met_otherwise || !history.games.is_empty(),
        "its games between these engines were played with other settings: repeat those, or leave out -resume"
    );
    history.check_setups(wanted.players)?;
    if let Some(torn) = torn {
        let aside = journal.move_aside(&torn)?;
        let aside = aside.display();
        supervisor
            .warn(format_args!("{path}: the last game was torn, and will be played again; its text is in {aside}"));
    }
    Ok(history)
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

    let index = origin.number.wrapping_sub(1);
    if history.games.contains_key(&index) {
        return;
    }
    let pair = record.tags.get(tag::PAIR).and_then(|number| number.parse::<u64>().ok()?.checked_sub(1));
    let Entry { termination, identity, .. } = *entry;
    history.games.insert(index, StoredGame { players: Some(players), pair, result, termination, identity });
    if let Some(pair) = pair
        && history.half_pairs.remove(&pair).is_none()
    {
        history.half_pairs.insert(pair, HalfPair { index, game: record.replay(), book_plies: book_plies(record) });
    }
}

/// How many plies came from the book, unless the game was saved without comments.
fn book_plies(record: &Record) -> Option<usize> {
    let book = Comment::Book.to_string();
    let comments: Option<Vec<_>> = record.main_line.plies.iter().map(|ply| ply.comments.first()).collect();
    Some(comments?.iter().take_while(|comment| comment.starts_with(&book)).count())
}
