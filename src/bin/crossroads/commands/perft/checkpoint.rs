//! The finished parts of a count, kept in a file so that the count can be resumed.
//!
//! A line is appended as each part ends, so the process may be killed at any moment. Each line closes with a CRC of
//! the header and itself: one that is torn, damaged or from another count is passed over, and its part counted again.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::files;
use crossroads::notation::text::{Lines, excerpt};
use crossroads::perft::Part;
use crossroads::rules::Position;

const FORMAT: &str = "crossroads perft checkpoint 1:";

pub struct Checkpoint {
    file: Mutex<File>,
    header: String,
    finished: HashMap<String, u64>,
}

impl Checkpoint {
    /// Opens or creates the file, and locks it. One that holds anything but this count is refused and left as it is.
    pub fn open(path: &Path, root: &Position, depth: u32) -> io::Result<Self> {
        let mut file = files::open_locked(path)?;
        // The move counters make no difference to a count.
        let fen = root.to_string().split(' ').take(2).collect::<Vec<_>>().join(" ");
        let header = format!("{FORMAT} depth {depth} of {fen}");
        let mut lines = Lines::new(&file).filter(|line| !line.as_ref().is_ok_and(|line| line.text.trim().is_empty()));
        let first = lines.next().transpose()?.unwrap_or_default().text;
        let first = first.trim();
        let mut finished = HashMap::new();
        let is_begun = first == header;
        if is_begun {
            lines.try_for_each(|line| line.map(|line| finished.extend(read_line(&header, line.text.trim()))))?;
        } else if !header.starts_with(first) || lines.next().is_some() {
            return Err(io::Error::other(match first.strip_prefix(FORMAT) {
                Some(other) => format!("it belongs to another count, {}", excerpt(other.trim_start())),
                None => format!("its first line does not begin with \"{FORMAT}\""),
            }));
        }
        drop(lines);

        if is_begun {
            let mut last = [0];
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
            file.write_all(if last == *b"\n" { b"" } else { b"\n" })?;
        } else {
            // The file holds no more than a torn header.
            file.set_len(0).and_then(|()| file.rewind())?;
            file.write_all(format!("{header}\n").as_bytes())?;
        }
        Ok(Self { file: file.into(), header, finished })
    }

    /// The count of `part`, if an earlier run finished it.
    pub fn get(&self, part: &Part) -> Option<u64> {
        self.finished.get(&part.to_string()).copied()
    }

    pub fn record(&self, part: &Part, nodes: u64) -> io::Result<()> {
        let entry = format!("{part}: {nodes}");
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(format!("{entry} {}\n", seal(&self.header, &entry)).as_bytes())
    }
}

fn seal(header: &str, entry: &str) -> String {
    format!("{:08x}", crc32fast::hash([header, entry].concat().as_bytes()))
}

fn read_line(header: &str, line: &str) -> Option<(String, u64)> {
    let (entry, crc) = line.rsplit_once(' ')?;
    let (moves, nodes) = entry.split_once(": ")?;
    (crc == seal(header, entry)).then_some((moves.to_owned(), nodes.parse().ok()?))
}
