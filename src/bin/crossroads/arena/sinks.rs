//! The files to which a run writes each game.

use std::fs::File;
use std::io::{self, Write};

use crossroads::notation::pgn::{Record, Spelling};

use super::journal::Journal;
use super::referee::FinishedGame;

/// In a game without comments, the number of plies that came from the book.
pub const BOOK_PLIES_TAG: &str = "BookPlies";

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
    pub fn write(&mut self, game: &FinishedGame) -> io::Result<()> {
        match &mut self.pgn {
            Some(journal) if self.is_minimal => journal.append(&without_comments(game), self.spelling)?,
            Some(journal) => journal.append(&game.record, self.spelling)?,
            None => {}
        }
        let Some(file) = &mut self.positions else { return Ok(()) };
        let fen = game.record.replay().position().to_string();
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

fn without_comments(game: &FinishedGame) -> Record {
    let mut record = game.record.clone();
    record.tags.set(BOOK_PLIES_TAG, game.opening.moves().len().to_string());
    record.main_line = record.main_line.plies.iter().map(|ply| ply.mv).collect();
    record
}
