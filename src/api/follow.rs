//! Follows PGN that is still growing, such as that of a match in progress. Each game is read only once.
//!
//! The text is cut into chunks wherever one game has clearly ended and another begins. What comes after the last cut is
//! the tail. It may be half written, so it is read again for each update.

use std::io;
use std::sync::MutexGuard;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::listing::{Listing, Row, check_size};
use super::live::LiveGame;
use super::reply::{Refusal, refuse};
use crate::notation::pgn::Reader;
use crate::notation::text::Lines;
use crate::results::Sprt;

/// A long text is cut into chunks of about this size. Each chunk costs a new reader, and is read again to open a game.
const CHUNK_BYTES: usize = 64 << 10;
/// Past this much text, the oldest games lose their moves. Their rows and results stay.
const MAX_KEPT_BYTES: usize = 256 << 20;

/// Games that the page can follow.
pub trait Source: Send + Sync {
    /// The name that the page shows for them.
    fn name(&self) -> String;
    /// The finished games, brought up to date.
    fn list(&self) -> io::Result<MutexGuard<'_, GrowingList>>;
    /// The games that are being played and will be added to the list, if a match is served.
    fn games_in_progress(&self) -> Option<Vec<LiveGame>> {
        None
    }
}

/// The list of the games in a text that grows.
pub struct GrowingList {
    cursor: Cursor,
    /// The totals and the rows of the chunks' games, without those of the tail.
    listing: Listing,
    rows: Vec<Row>,
    chunks: Vec<Chunk>,
    /// The number of lines in all chunks.
    lines: usize,
    /// How many chunks have lost their text, and how much text the others hold.
    emptied_chunks: usize,
    kept_bytes: usize,
    tail: Vec<u8>,
    /// Why the list cannot grow any further.
    failure: Option<Refusal>,
}

struct Chunk {
    /// The `id` of its first game.
    first_id: usize,
    text: Box<[u8]>,
}

/// How far a list has come. The page sends back the last one that it got, and is told only what is new since then.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Cursor {
    /// A random number that tells this list from that of another file, or of another run of the server.
    list: u32,
    bytes: u64,
    /// The number of rows that will not change any more.
    settled: usize,
    /// Whether no more games will come.
    complete: bool,
}

/// What the page does not have yet. It is the page's type `ListUpdate`.
#[derive(Serialize)]
pub(super) struct Update {
    /// How many of the page's rows come before `rows`.
    kept: usize,
    rows: Vec<Row>,
    report: Value,
    cursor: Cursor,
}

impl Default for GrowingList {
    fn default() -> Self {
        Self {
            cursor: Cursor { list: fastrand::u32(..), ..Cursor::default() },
            listing: Listing::default(),
            rows: Vec::new(),
            chunks: Vec::new(),
            lines: 0,
            emptied_chunks: 0,
            kept_bytes: 0,
            tail: Vec::new(),
            failure: None,
        }
    }
}

impl GrowingList {
    /// An empty list for a running match that has this test.
    pub fn for_match(test: Option<Sprt>) -> Self {
        Self { listing: Listing::for_match(test), ..Self::default() }
    }

    /// Adds text to the end.
    pub fn append(&mut self, text: &[u8]) {
        self.cursor.bytes += text.len() as u64;
        if self.failure.is_none() {
            self.tail.extend(text);
            self.failure = self.cut_chunks().err();
        }
    }

    /// Makes this the list of a file's contents. If the file has only grown, only its new part is read.
    pub fn set_contents(&mut self, contents: &[u8]) {
        if let Err(refusal) = check_size(contents) {
            *self = Self { failure: Some(refusal), ..Self::default() };
        } else if let Some(added) = self.added_text(contents) {
            self.append(added);
        } else {
            *self = Self::default();
            self.append(contents);
        }
    }

    /// Says that no more games will come.
    pub fn complete(&mut self) {
        self.cursor.complete = true;
    }

    /// What has changed since `known`, or `None` if nothing has.
    pub(super) fn update(&self, known: Option<Cursor>) -> Result<Option<Update>, Refusal> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        if known == Some(self.cursor) {
            return Ok(None);
        }
        let known = known.filter(|known| known.list == self.cursor.list);
        let kept = known.map_or(0, |known| known.settled.min(self.rows.len()));
        let mut rows = self.rows[kept..].to_vec();
        let mut listing = self.listing.clone();
        listing.add_all(Lines::new(&self.tail[..]).after(self.lines), |row, _| rows.push(row))?;
        Ok(Some(Update { kept, rows, report: listing.report(), cursor: self.cursor }))
    }

    /// The PGN of the game with this `id`, in the list that the page knows.
    pub(super) fn pgn(&self, known: Cursor, id: usize) -> Result<String, Refusal> {
        if known.list != self.cursor.list {
            return refuse("the file has been replaced since its games were listed");
        }
        let chunk = self.chunks.iter().rfind(|chunk| chunk.first_id <= id);
        let (first_id, text) = match chunk {
            Some(chunk) if id <= self.rows.len() => (chunk.first_id, &chunk.text[..]),
            _ => (self.rows.len() + 1, &self.tail[..]),
        };
        if text.is_empty() {
            return refuse(format_args!("only the last {} MiB of games can be opened here", MAX_KEPT_BYTES >> 20));
        }
        match id.checked_sub(first_id).and_then(|index| Reader::new(text).nth(index)) {
            Some(record) => Ok(record?.to_string()),
            None => refuse("there is no such game"),
        }
    }

    /// What `contents` has after the text so far, or `None` if it does not begin with that text.
    fn added_text<'a>(&self, contents: &'a [u8]) -> Option<&'a [u8]> {
        if self.failure.is_some() {
            return None;
        }
        let mut rest = contents;
        for chunk in &self.chunks {
            rest = rest.strip_prefix(&chunk.text[..])?;
        }
        rest.strip_prefix(&self.tail[..])
    }

    /// Moves all that it can from the tail into chunks.
    fn cut_chunks(&mut self) -> Result<(), Refusal> {
        let tail = std::mem::take(&mut self.tail);
        let mut start = 0;
        let boundaries: Vec<usize> = game_boundaries(&tail).collect();
        for end in &boundaries {
            if end - start >= CHUNK_BYTES || Some(end) == boundaries.last() {
                self.add_chunk(&tail[start..*end])?;
                start = *end;
            }
        }
        self.tail = tail[start..].to_vec();
        Ok(())
    }

    fn add_chunk(&mut self, text: &[u8]) -> Result<(), Refusal> {
        self.chunks.push(Chunk { first_id: self.rows.len() + 1, text: text.into() });
        self.listing.add_all(Lines::new(text).after(self.lines), |row, _| self.rows.push(row))?;
        self.lines += Lines::new(text).count();
        self.cursor.settled = self.rows.len();
        self.kept_bytes += text.len();
        while self.kept_bytes > MAX_KEPT_BYTES {
            self.kept_bytes -= std::mem::take(&mut self.chunks[self.emptied_chunks].text).len();
            self.emptied_chunks += 1;
        }
        Ok(())
    }
}

/// The offsets at which a line of tags follows a result. Only UTF-8 is cut, since any other encoding is guessed from
/// the text as a whole.
fn game_boundaries(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let brackets = text.match_indices("\n[").map(|(newline, _)| newline + 1);
    brackets.filter(|&bracket| starts_with_tag(&text[bracket..]) && ends_with_result(&text[..bracket]))
}

/// Whether the text ends with a result that is in no comment.
fn ends_with_result(text: &str) -> bool {
    let text = text.trim_end();
    let has_result = ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|result| text.ends_with(result));
    // A comment is open if the last brace since the game's tags is an opening one.
    let is_in_comment = || {
        let mut lines = text.lines().rev().take_while(|line| !starts_with_tag(line));
        lines.find_map(|line| line.rmatches(['{', '}']).next()) == Some("{")
    };
    has_result && !is_in_comment()
}

fn starts_with_tag(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('[') else { return false };
    rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).starts_with(" \"")
}
