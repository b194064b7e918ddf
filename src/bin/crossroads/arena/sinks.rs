//! The files to which a run writes each game.

use std::fs::File;
use std::io::{self, Write};

use crossroads::notation::pgn::{Comment, Record, Spelling};

use super::journal::Journal;

/// In a game without comments, the number of plies that came from the book.
const BOOK_PLIES_TAG: &str = "BookPlies";

pub struct Sinks {
    pub pgn: Option<Journal>,
    pub spelling: Spelling,
    /// The games have no comments.
    pub is_minimal: bool,
    /// The file of `-epdout`, which gets each game's last position.
    pub positions: Option<File>,
    /// Those positions have their counters as EPD's operations, not as a FEN's fields.
    pub as_epd: bool,
}

impl Sinks {
    pub fn write(&mut self, mut record: Record) -> io::Result<()> {
        if self.is_minimal {
            record.tags.set(BOOK_PLIES_TAG, book_plies(&record).unwrap_or_default().to_string());
            record.main_line = record.main_line.plies.iter().map(|ply| ply.mv).collect();
        }
        if let Some(journal) = &mut self.pgn {
            journal.append(&record, self.spelling)?;
        }
        let Some(file) = &mut self.positions else { return Ok(()) };
        let fen = record.replay().position().to_string();
        let line = match fen.rsplitn(3, ' ').collect::<Vec<_>>()[..] {
            [fullmove, halfmove, position] if self.as_epd => format!("{position} hmvc {halfmove}; fmvn {fullmove};\n"),
            _ => format!("{fen}\n"),
        };
        file.write_all(line.as_bytes())
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.pgn.as_mut().map_or(Ok(()), Journal::sync)
    }
}

/// How many plies of one of our games came from the book, if its comments or its tags say.
pub fn book_plies(record: &Record) -> Option<usize> {
    if let Some(count) = record.tags.get(BOOK_PLIES_TAG) {
        return count.parse().ok();
    }
    let book = Comment::Book.to_string();
    let comments: Option<Vec<_>> = record.main_line.plies.iter().map(|ply| ply.comments.first()).collect();
    Some(comments?.iter().take_while(|comment| comment.starts_with(&book)).count())
}
