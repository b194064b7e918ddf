//! The finished parts of a count, kept in a file so that the count can be resumed.
//!
//! A line is appended as each part ends, so the process may be killed at any moment. Each line closes with a CRC of
//! the header and itself: one that is torn, damaged or from another count is passed over, and its part counted again.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::notation::text::excerpt;
use crate::perft::Part;
use crate::rules::Position;

const FORMAT: &str = "crossroads perft checkpoint 1:";

pub struct Checkpoint {
    file: File,
    header: String,
    finished: HashMap<String, u64>,
}

impl Checkpoint {
    /// Opens or creates the file. One that holds anything but this count is refused and left as it is.
    pub fn open(path: &Path, root: &Position, depth: u32) -> io::Result<Self> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let saved = String::from_utf8_lossy(&bytes);

        // The move counters make no difference to a count.
        let fen = root.to_string().split(' ').take(2).collect::<Vec<_>>().join(" ");
        let header = format!("{FORMAT} depth {depth} of {fen}");
        let mut lines = saved
            .split(['\r', '\n'])
            .map(|line| line.trim_start_matches('\u{feff}').trim())
            .filter(|line| !line.is_empty());
        match lines.next() {
            None => file.write_all(format!("{header}\n").as_bytes())?,
            Some(first) if first == header && saved.ends_with('\n') => {}
            Some(first) if first == header => file.write_all(b"\n")?,
            Some(first) if first.starts_with(FORMAT) => {
                let other = first[FORMAT.len()..].trim_start();
                return Err(io::Error::other(format!("it belongs to another count, {}", excerpt(other))));
            }
            Some(_) => return Err(io::Error::other(format!("its first line does not begin with \"{FORMAT}\""))),
        }
        let finished = lines.filter_map(|line| read_line(&header, line)).collect();
        Ok(Self { file, header, finished })
    }

    /// The count of `part`, if an earlier run finished it.
    pub fn get(&self, part: &Part) -> Option<u64> {
        self.finished.get(&part.to_string()).copied()
    }

    pub fn record(&self, part: &Part, nodes: u64) -> io::Result<()> {
        let entry = format!("{part}: {nodes}");
        // One write in append mode, so that threads and processes can share the file.
        (&self.file).write_all(format!("{entry} {}\n", seal(&self.header, &entry)).as_bytes())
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
