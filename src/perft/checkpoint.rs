//! The finished parts of a count, kept in a file so that the count can be resumed.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use super::parts::Part;
use crate::notation::text::{Lines, excerpt};
use crate::rules::Position;

/// The start of the header, with the version of the format.
const FORMAT: &str = "crossroads perft checkpoint 1:";

/// A text file with the counts of the parts that are finished.
///
/// The first line is a header that names the depth and the position. A line `MOVES: COUNT CRC` is appended as each
/// part ends, so the process may be killed at any moment. The CRC covers the header and the rest of the line. A line
/// that is cut short, damaged or from another count is skipped, and its part is counted again.
pub struct Checkpoint {
    file: Mutex<File>,
    header: String,
    /// The counts from earlier runs, by the moves of their parts.
    finished: HashMap<String, u64>,
}

/// Why a file cannot serve as the checkpoint of a count.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is the checkpoint of the depth and position given here.
    #[error("it belongs to another count, {0}")]
    OtherCount(String),
    /// The file holds something else.
    #[error("its first line does not begin with \"{FORMAT}\"")]
    NotACheckpoint,
}

impl Checkpoint {
    /// Resumes or starts the checkpoint of a count in `file`, which must be open for reading and writing, at its
    /// start. A file that holds anything else is refused and left as it is.
    pub fn new(mut file: File, root: &Position, depth: u32) -> Result<Self, CheckpointError> {
        let header = header(root, depth);
        let finished = read_finished(&file, &header)?;
        if finished.is_some() {
            end_last_line(&mut file)?;
        } else {
            file.set_len(0)?;
            file.rewind()?;
            file.write_all(format!("{header}\n").as_bytes())?;
        }
        Ok(Self { file: Mutex::new(file), header, finished: finished.unwrap_or_default() })
    }

    /// The count of `part`, if an earlier run finished it.
    pub fn get(&self, part: &Part) -> Option<u64> {
        self.finished.get(&part.to_string()).copied()
    }

    /// Appends the count of a part. Several threads may do so at once.
    pub fn record(&self, part: &Part, nodes: u64) -> io::Result<()> {
        let entry = format!("{part}: {nodes}");
        let line = format!("{entry} {}\n", checksum(&self.header, &entry));
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(line.as_bytes())
    }
}

fn header(root: &Position, depth: u32) -> String {
    // Only the board and the side to move are kept, as the move counters make no difference to a count.
    let fen = root.to_string();
    let fields: Vec<_> = fen.split(' ').take(2).collect();
    format!("{FORMAT} depth {depth} of {}", fields.join(" "))
}

/// The counts under `header`. It is `None` if the file is empty, or holds only a header that was cut short.
fn read_finished(file: &File, header: &str) -> Result<Option<HashMap<String, u64>>, CheckpointError> {
    let mut lines = Lines::new(file).filter(|line| !line.as_ref().is_ok_and(|line| line.text.trim().is_empty()));
    let Some(first_line) = lines.next().transpose()? else { return Ok(None) };
    let found_header = first_line.text.trim();
    if found_header != header {
        if header.starts_with(found_header) && lines.next().is_none() {
            return Ok(None);
        }
        return Err(match found_header.strip_prefix(FORMAT) {
            Some(other) => CheckpointError::OtherCount(excerpt(other.trim_start())),
            None => CheckpointError::NotACheckpoint,
        });
    }

    let mut finished = HashMap::new();
    for line in lines {
        if let Some((moves, nodes)) = read_line(header, line?.text.trim()) {
            finished.insert(moves.to_owned(), nodes);
        }
    }
    Ok(Some(finished))
}

/// The moves and the count on a line, if it is sound.
fn read_line<'a>(header: &str, line: &'a str) -> Option<(&'a str, u64)> {
    let (entry, crc) = line.rsplit_once(' ')?;
    if crc != checksum(header, entry) {
        return None;
    }
    let (moves, nodes) = entry.split_once(": ")?;
    Some((moves, nodes.parse().ok()?))
}

fn checksum(header: &str, entry: &str) -> String {
    let crc = crc32fast::hash([header, entry].concat().as_bytes());
    format!("{crc:08x}")
}

/// Moves to the end of the file, and adds a newline if the last line was cut short.
fn end_last_line(file: &mut File) -> io::Result<()> {
    let mut last_byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last_byte)?;
    if last_byte != *b"\n" {
        file.write_all(b"\n")?;
    }
    Ok(())
}
