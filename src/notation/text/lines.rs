//! Text files as people save them: UTF-8, UTF-16 or Latin-1, with any line ending.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytes;

use super::Splitter;

/// No file of positions or games has a longer line, and a file of another kind must not fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 24;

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
    /// The bytes that have been read, and the most that may be.
    length: u64,
    max_length: u64,
    peeked: VecDeque<io::Result<Line>>,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(source));
        let bytes = Splitter::new(Box::new(source) as Box<dyn BufRead + Send>);
        Self { bytes, number: 0, length: 0, max_length: u64::MAX, peeked: VecDeque::new() }
    }

    /// Makes it an error for the text to be longer than this.
    pub fn at_most(self, bytes: u64) -> Self {
        Self { max_length: bytes, ..self }
    }

    /// The line that follows the next `ahead` lines, unless the text ends or fails first.
    pub fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.peeked.len() <= ahead {
            let line = self.read()?;
            self.peeked.push_back(line);
        }
        self.peeked[ahead].as_ref().ok()
    }

    fn read(&mut self) -> Option<io::Result<Line>> {
        let (mut line, start) = (Vec::new(), self.length);
        self.number += 1;
        let found = self.bytes.read_line(|piece| {
            self.length += piece.len() as u64;
            if self.length - start > MAX_LINE_BYTES {
                return Err(too_long(&format!("line {}", self.number), MAX_LINE_BYTES));
            } else if self.length > self.max_length {
                return Err(too_long("the file", self.max_length));
            }
            line.extend(piece.iter().filter(|byte| !PADDING.contains(byte)));
            Ok(())
        });
        self.length += 1;
        let found = found.inspect_err(|_| self.bytes = Splitter::new(Box::new(io::empty())));
        found.map(|found| found.then(|| Line { number: self.number, text: decode(&line) })).transpose()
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
        self.peeked.pop_front().or_else(|| self.read())
    }
}

/// The error for a text that is longer than `limit` bytes.
pub fn too_long(what: &str, limit: u64) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("{what} is over {} MiB long", limit >> 20))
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
    fn typeset_marks_in_windows_1252_are_read() {
        for line in [
            "1–0",
            "0—1",
            "1. d4 c5 1–0",
            "[Result \"0–1\"]",
            "[White “René”]",
            "{it’s “fine”}",
            "1… c5",
            "d2–d4 c7–c5",
            "2. d×c5† ±",
            "3. Kd8‡ 1–0",
            "½–½",
            "[Black \"Šimek, Žofie\"]",
            "[White \"O’Neill\"]",
            "{€5}",
            "[White “Anna”]",
            "{it’s Red’s move}",
            "{“good”}",
            "1. d4 {it’s Red’s move} c5 2. e4",
            "{don’t—can’t}",
            "[White \"Müller–Lüdenscheidt\"]",
            "[White \"Éva Répková\"]",
            "{très bien, déjà vu}",
            "1.\u{a0}d4\u{a0}c5",
            "[White „Jörg“]",
            "[Site «Besançon»]",
            "1. d4± c5",
            "1.d4 1…c5 ½-½",
            "d×c5",
            "±",
        ] {
            let byte = |c: char| match "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—".chars().position(|mark| mark == c)
            {
                Some(index) if c != ' ' => 0x80 + index as u8,
                _ => c as u8,
            };
            assert_eq!(read(&line.chars().map(byte).collect::<Vec<_>>()), [line]);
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
