//! Text files as people save them: UTF-8, UTF-16 or Latin-1, with any line ending.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytes;

use super::Splitter;

/// No file of positions or games has a longer line, and a file of another kind must not fill the memory.
const MAX_LINE_BYTES: usize = 1 << 24;

/// Bytes that are no part of any text: zero, and the end-of-file mark of DOS.
const PADDING: [u8; 2] = [0, 0x1a];
/// Tells the detector to expect Latin-1, since a line is too short for it to tell the old encodings apart.
const WESTERN_DOMAIN: &[u8] = b"fr";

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
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(source));
        Self { bytes: Splitter::new(Box::new(source)), number: 0, unread: None }
    }

    /// Makes `line` the next one again.
    pub fn unread(&mut self, line: Line) {
        self.unread = Some(line);
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let (mut line, mut length) = (Vec::new(), 0);
        self.number += 1;
        let found = self.bytes.read_line(|piece| {
            line.extend(piece.iter().filter(|byte| !PADDING.contains(byte)));
            length += piece.len();
            if length > MAX_LINE_BYTES {
                let message = format!("line {} is over {} MiB long", self.number, MAX_LINE_BYTES >> 20);
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            Ok(())
        })?;
        Ok(found.then(|| Line { number: self.number, text: decode(&line) }))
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

/// Each line is decoded alone, since files that were joined can differ in encoding.
fn decode(line: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(line).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_lines() {
        let text = "René\r\n\r“two”\nthree";
        let expected = ["René", "", "“two”", "three"];
        assert_eq!(read(b"Ren\xe9\r\n\r\x93two\x94\nthree\x1a"), expected);
        let marked = format!("\u{feff}{text}");
        assert_eq!([read(text.as_bytes()), read(marked.as_bytes())], [expected; 2]);
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16 = |text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
            assert_eq!(read(&utf16(&marked)), expected);
            assert_eq!(read(&utf16("René\r\n\rthree")), ["René", "", "three"]);
        }
    }

    #[test]
    fn short_latin1_lines_are_not_taken_for_another_encoding() {
        for name in [
            "Muñoz",
            "Müller, Jörg",
            "Åström",
            "Øystein",
            "João",
            "Þórður",
            "É",
            "Straße",
            "Niccolò à l'été",
            "½-½",
            "d×c5 ±",
        ] {
            for line in [name.to_owned(), format!("[White \"{name}\"]")] {
                assert_eq!(read(&line.chars().map(|c| c as u8).collect::<Vec<_>>()), [line]);
            }
        }
    }

    #[test]
    fn utf16_survives_the_edges_of_buffers() {
        let line = "a𝄞é".repeat(20_000);
        assert!(
            read(&format!("\u{feff}{line}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()) == [line]
        );
    }

    #[test]
    fn an_endless_line_is_one_error() {
        let errors: Vec<_> = Lines::new(io::repeat(b'x')).map(|line| line.unwrap_err().to_string()).collect();
        assert_eq!(errors, ["line 1 is over 16 MiB long"]);
    }
}
