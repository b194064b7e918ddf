//! The files to which a run writes each game.

use std::fs::File;
use std::io::{self, Write};

use crossroads::notation::pgn::{Record, Spelling};

use super::journal::Journal;

#[derive(Default)]
pub struct Sinks {
    pub pgn: Option<Journal>,
    pub spelling: Spelling,
    /// The games have no comments.
    pub is_minimal: bool,
    /// It gets each game's last position.
    pub positions: Option<File>,
    /// Those have their counters as EPD's operations, not as a FEN's fields.
    pub as_epd: bool,
}

impl Sinks {
    pub fn write(&mut self, mut record: Record) -> io::Result<()> {
        if self.is_minimal {
            record.main_line = record.main_line.plies.iter().map(|ply| ply.mv).collect();
        }
        self.pgn.as_mut().map_or(Ok(()), |journal| journal.append(&record, self.spelling))?;
        let Some(file) = &mut self.positions else { return Ok(()) };
        let fen = record.replay().position().to_string();
        let line = match fen.rsplitn(3, ' ').collect::<Vec<_>>()[..] {
            [number, clock, rest] if self.as_epd => format!("{rest} hmvc {clock}; fmvn {number};\n"),
            _ => format!("{fen}\n"),
        };
        file.write_all(line.as_bytes())
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.pgn.as_mut().map_or(Ok(()), Journal::sync)
    }
}
