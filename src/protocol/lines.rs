//! Lines of text from another program, in bounded memory.

use std::io::{self, BufRead};

use crate::notation::text::{Splitter, decode_lossy};

/// The longest line that is read, without its ending.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// Enough of an overlong line to tell which command it was.
const HEAD_BYTES: usize = 256;

/// One line, without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// A whole line.
    Text(String),
    /// A line over [`MAX_LINE_BYTES`], of which only the start was kept.
    TooLong {
        /// The start of the line.
        head: String,
    },
}

/// An iterator over lines. Bytes that are not UTF-8 become U+FFFD.
///
/// ```
/// use crossroads::protocol::lines::{Line, Lines};
///
/// let mut lines = Lines::new("uciok\r\nreadyok\n".as_bytes());
/// assert_eq!(lines.next().transpose()?, Some(Line::Text("uciok".into())));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Lines<R> {
    splitter: Splitter<R>,
}

impl<R: BufRead> Lines<R> {
    /// The lines of `reader`, which may end in LF, CRLF or CR.
    pub fn new(reader: R) -> Self {
        Self { splitter: Splitter::new(reader) }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        let mut too_long = false;
        let found = self.splitter.read_line(|piece| {
            too_long |= bytes.len() + piece.len() > MAX_LINE_BYTES;
            if too_long {
                let room = HEAD_BYTES.saturating_sub(bytes.len());
                bytes.extend_from_slice(&piece[..piece.len().min(room)]);
            } else {
                bytes.extend_from_slice(piece);
            }
            Ok(())
        })?;
        let line = if too_long {
            Line::TooLong { head: decode_lossy(&bytes[..HEAD_BYTES]) }
        } else {
            Line::Text(decode_lossy(&bytes))
        };
        Ok(found.then_some(line))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], buffer: usize) -> Vec<Line> {
        Lines::new(io::BufReader::with_capacity(buffer, bytes)).map(Result::unwrap).collect()
    }

    #[test]
    fn every_line_ending_is_read_wherever_the_buffer_splits_it() {
        for buffer in 1..12 {
            let expected = ["a", "b", "", "c", "d\u{fffd}"].map(|text| Line::Text(text.into()));
            assert_eq!(read(b"\xef\xbb\xbfa\r\nb\n\nc\rd\xff", buffer), expected);
        }
    }

    #[test]
    fn the_limit_is_exact_and_the_next_line_is_whole() {
        for buffer in [1000, 4 * MAX_LINE_BYTES] {
            let longest = "x".repeat(MAX_LINE_BYTES);
            let lines = read(format!("{longest}\r\ny{longest}\r\nz").as_bytes(), buffer);
            let head = format!("y{}", &longest[..HEAD_BYTES - 1]);
            assert!(lines == [Line::Text(longest), Line::TooLong { head }, Line::Text("z".into())]);
        }
    }
}
