//! Follows a file of games that may still be growing, such as that of a match in progress.

use std::io;

use serde::{Deserialize, Serialize};

use super::listing::ListView;
use super::live::LiveGame;
use super::reply::Refusal;

/// A file of games that may still be growing.
pub trait Source: Send + Sync {
    /// The name that the page shows for the file.
    fn name(&self) -> String;
    /// Any text that changes whenever the contents do, and is cheaper to get than they are.
    fn stamp(&self) -> io::Result<String>;
    /// The contents.
    fn read(&self) -> io::Result<Vec<u8>>;
    /// The games that are being played and will be added to the file, if its writer is at hand to say.
    fn games_in_progress(&self) -> Option<Vec<LiveGame>> {
        None
    }
}

/// The state of the file when the page last saw it. The page sends it back with its next request.
#[derive(Deserialize, Serialize)]
pub(super) struct Known {
    stamp: String,
    bytes: usize,
    checksum: u32,
    games: usize,
}

impl Known {
    /// Whether `contents` begins with all that the page has seen.
    fn is_start_of(&self, contents: &[u8]) -> bool {
        contents.get(..self.bytes).is_some_and(|start| crc32fast::hash(start) == self.checksum)
    }
}

/// The games that the page does not have yet, and the file's new state.
#[derive(Serialize)]
pub(super) struct Update {
    #[serde(flatten)]
    list: ListView,
    known: Known,
}

/// Lists what is new in the file, or returns `None` if it has not changed.
pub(super) fn follow(source: &dyn Source, known: Option<Known>) -> Result<Option<Update>, Refusal> {
    let stamp = source.stamp()?;
    if known.as_ref().is_some_and(|known| known.stamp == stamp) {
        return Ok(None);
    }
    let contents = source.read()?;
    let kept = match known {
        // The file has only grown. Its last known game may have been half written, so that one is sent again.
        Some(known) if known.is_start_of(&contents) => known.games.saturating_sub(1),
        _ => 0,
    };
    let list = ListView::new(&contents, kept)?;
    let known = Known { stamp, bytes: contents.len(), checksum: crc32fast::hash(&contents), games: list.games() };
    Ok(Some(Update { list, known }))
}
