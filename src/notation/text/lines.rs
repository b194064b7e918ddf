//! Reading a text file line by line, in any encoding, with any line ending and in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use super::encoding::{Decoder, from_utf16};
use super::splitter::Splitter;

/// No file of positions or games has a longer line, and a file of another kind must not fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 24;
const BUFFER_BYTES: usize = 1 << 16;

/// Bytes that are no part of any text: zero, and the end-of-file mark of DOS.
const PADDING: [u8; 2] = [0, 0x1a];

/// A line of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The line's number, counted from one.
    pub number: usize,
    /// The line's text, without its ending.
    pub text: String,
}

/// An iterator over the lines of a file, which ends after the first error.
///
/// The encoding is found from the content. A line that is in another encoding than those before it is an error.
///
/// ```
/// use crossroads::notation::text::Lines;
///
/// let mut lines = Lines::new(&b"Ann\r\nRen\xe9"[..]);
/// assert_eq!(lines.next().unwrap()?.text, "Ann");
/// assert_eq!(lines.next().unwrap()?.text, "René");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Lines<'a> {
    splitter: Splitter<BufReader<Box<dyn Read + Send + 'a>>>,
    decoder: Box<Decoder>,
    line_number: usize,
    bytes_read: u64,
    max_bytes: u64,
    has_failed: bool,
    peeked: VecDeque<io::Result<Line>>,
}

impl<'a> Lines<'a> {
    /// Reads from `source`, which needs no buffer.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source: Box<dyn Read + Send> = Box::new(from_utf16(source));
        Self {
            splitter: Splitter::new(BufReader::with_capacity(BUFFER_BYTES, source)),
            decoder: Box::new(Decoder::new()),
            line_number: 0,
            bytes_read: 0,
            max_bytes: u64::MAX,
            has_failed: false,
            peeked: VecDeque::new(),
        }
    }

    /// Makes it an error for the text to be longer than this.
    pub fn at_most(self, bytes: u64) -> Self {
        Self { max_bytes: bytes, ..self }
    }

    /// Numbers the lines as if this many had come before them.
    pub fn after(self, lines: usize) -> Self {
        Self { line_number: lines, ..self }
    }

    /// The line that follows the next `ahead` lines, unless the text ends or fails first.
    pub(crate) fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.peeked.len() <= ahead {
            let line = self.read_unless_failed()?;
            self.peeked.push_back(line);
        }
        self.peeked[ahead].as_ref().ok()
    }

    fn read_unless_failed(&mut self) -> Option<io::Result<Line>> {
        if self.has_failed {
            return None;
        }
        let line = self.read();
        self.has_failed = line.is_err();
        line.transpose()
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        self.line_number += 1;
        let number = self.line_number;
        let line_start = self.bytes_read;
        let mut bytes = Vec::new();
        let found = self.splitter.read_line(|piece| {
            self.bytes_read += piece.len() as u64;
            if self.bytes_read - line_start > MAX_LINE_BYTES {
                return Err(too_long(&format!("line {number}"), MAX_LINE_BYTES));
            }
            if self.bytes_read > self.max_bytes {
                return Err(too_long("the file", self.max_bytes));
            }
            bytes.extend(piece.iter().filter(|byte| !PADDING.contains(byte)));
            Ok(())
        })?;
        // The line's ending counts as one byte.
        self.bytes_read += 1;
        if !found {
            return Ok(None);
        }
        let text = self.decoder.decode_line(number, &bytes, self.splitter.reader().buffer())?;
        Ok(Some(Line { number, text }))
    }
}

impl Default for Lines<'_> {
    fn default() -> Self {
        Self::new(io::empty())
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.peeked.pop_front().or_else(|| self.read_unless_failed())
    }
}

/// The error for a text that is longer than `limit` bytes.
pub fn too_long(what: &str, limit: u64) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("{what} is over {} MiB long", limit >> 20))
}
