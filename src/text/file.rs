//! Text files as people save them: UTF-8, UTF-16 or Latin-1, with any line ending.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::Splitter;

/// No file of positions or games has a longer line, and a file of another kind must not fill the memory.
const MAX_LINE_BYTES: usize = 1 << 24;

/// What Windows puts at 0x80 to 0x9f, where Latin-1 has only control codes.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// A line without its ending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// Counted from one.
    pub number: usize,
    pub text: String,
}

/// An iterator over the lines of a file, which ends after the first error.
pub struct Lines<'a> {
    bytes: Splitter<Box<dyn BufRead + Send + 'a>>,
    number: usize,
    unread: Option<Line>,
}

impl<'a> Lines<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" { Self::new(io::stdin()) } else { Self::new(File::open(path)?) }
    }

    /// Reads two bytes at once, to learn the encoding.
    pub fn new(mut source: impl Read + Send + 'a) -> io::Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(2).read_to_end(&mut head)?;
        let utf16: Option<fn([u8; 2]) -> u16> = match head[..] {
            [0xff, 0xfe] | [1..=255, 0] => Some(u16::from_le_bytes),
            [0xfe, 0xff] | [0, 1..=255] => Some(u16::from_be_bytes),
            _ => None,
        };
        let source = BufReader::with_capacity(1 << 16, io::Cursor::new(head).chain(source));
        let bytes: Box<dyn BufRead + Send> = match utf16 {
            Some(unit) => Box::new(BufReader::new(Utf16 { source, unit })),
            None => Box::new(source),
        };
        Ok(Self { bytes: Splitter::new(bytes), number: 0, unread: None })
    }

    /// Makes `line` the next one again.
    pub fn unread(&mut self, line: Line) {
        self.unread = Some(line);
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut line = Vec::new();
        self.number += 1;
        let found = self.bytes.read_line(|piece| {
            line.extend_from_slice(piece);
            if line.len() > MAX_LINE_BYTES {
                let message = format!("line {} is over {} MiB long", self.number, MAX_LINE_BYTES >> 20);
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            Ok(())
        })?;
        Ok(found.then(|| Line { number: self.number, text: decode(line) }))
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.unread
            .take()
            .map(Ok)
            .or_else(|| self.read().inspect_err(|_| self.bytes = Splitter::new(Box::new(io::empty()))).transpose())
    }
}

/// Each line is judged alone, since files that were joined can differ in encoding and each bring a byte-order mark.
fn decode(mut line: Vec<u8>) -> String {
    const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
    const DOS_END_OF_FILE: u8 = 0x1a;
    if line.starts_with(BYTE_ORDER_MARK) {
        line.drain(..BYTE_ORDER_MARK.len());
    }
    line.pop_if(|last| *last == DOS_END_OF_FILE);
    let latin1 = |&byte: &u8| {
        let windows = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into()));
        windows.unwrap_or(byte.into())
    };
    String::from_utf8(line).unwrap_or_else(|error| error.as_bytes().iter().map(latin1).collect())
}

/// Turns UTF-16 into UTF-8. The buffer that it fills must have room for a character.
struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
}

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut failure = None;
        let units = std::iter::from_fn(|| {
            let mut pair = [0; 2];
            self.source.read_exact(&mut pair).map_err(|error| failure = Some(error)).ok()?;
            Some((self.unit)(pair))
        });
        let mut filled = 0;
        for character in char::decode_utf16(units) {
            filled += character.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut buffer[filled..]).len();
            if buffer.len() - filled < size_of::<char>() {
                break;
            }
        }
        failure.filter(|error| error.kind() != io::ErrorKind::UnexpectedEof).map_or(Ok(filled), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).unwrap().map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_lines() {
        let text = "René\r\n\r“two”\nthree";
        let expected = ["René", "", "“two”", "three"];
        assert_eq!(read(b"Ren\xe9\r\n\r\x93two\x94\nthree\x1a"), expected);
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            assert_eq!(read(text.as_bytes()), expected);
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(read(&text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()), expected);
            }
        }
    }

    #[test]
    fn utf16_survives_the_edges_of_buffers() {
        let line = "a𝄞é".repeat(20_000);
        assert!(read(&line.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()) == [line]);
    }

    #[test]
    fn an_endless_line_is_one_error() {
        let errors: Vec<_> = Lines::new(io::repeat(b'x')).unwrap().map(|line| line.unwrap_err().to_string()).collect();
        assert_eq!(errors, ["line 1 is over 16 MiB long"]);
    }
}
