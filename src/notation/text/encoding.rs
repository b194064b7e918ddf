//! The one place where bytes become text. `encoding_rs` decodes them, and `chardetng` names a legacy encoding.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// One name can fit two encodings about equally well: `Hélène` in Windows-1252 is `Hélčne` in Windows-1250. The
/// detector is first shown this word, `ações` in Windows-1252, so that a close call goes to the encoding of the PGN
/// standard. Its bytes are valid in the other encodings too, so it rules none of them out.
const TIE_BREAKER: &[u8] = b"a\xe7\xf5es ";

/// The detector is sure long before it has seen this many different words.
const MAX_WORDS: usize = 10_000;

/// The text of a whole file, without its byte-order mark.
///
/// ```
/// use crossroads::notation::text::decode;
///
/// assert_eq!(decode(b"Ren\xe9")?, "René");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, encoding, is_malformed) = Decoder::new().guess(bytes, &[]).decode(bytes);
    if is_malformed {
        return Err(not_in(encoding, "the file"));
    }
    Ok(text.into_owned())
}

/// A line from another program, which is never refused: bytes that are not UTF-8 become U+FFFD.
///
/// A leading byte-order mark and zero bytes are dropped, so the commands that Windows tools pipe in UTF-16 are read too.
pub fn decode_lossy(bytes: &[u8]) -> String {
    let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let (text, _) = UTF_8.decode_without_bom_handling(&bytes[mark_length..]);
    text.replace('\0', "")
}

/// Fails at the first line that is not UTF-8. We write UTF-8, so we must not add to such a file or replace it.
pub fn require_utf8(source: impl Read) -> io::Result<()> {
    for (index, line) in BufReader::new(source).split(b'\n').enumerate() {
        if !is_utf8(&line?) {
            return Err(not_in(UTF_8, &format!("line {}", index + 1)));
        }
    }
    Ok(())
}

/// Turns UTF-16 with a byte-order mark into UTF-8, so that it can be cut into lines. Other bytes pass unchanged.
pub(super) fn from_utf16(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source)
}

/// Decodes the lines of one file, all in the same encoding.
pub(super) struct Decoder {
    /// ASCII reads the same in every encoding, so the first line with any other byte decides this.
    encoding: Option<&'static Encoding>,
    detector: EncodingDetector,
    /// The checksums of the words that the detector has seen. Each is shown to it once, so that a name which recurs in
    /// every game does not outweigh the rest.
    seen_words: HashSet<u32>,
}

impl Decoder {
    pub(super) fn new() -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(TIE_BREAKER, false);
        Self { encoding: None, detector, seen_words: HashSet::new() }
    }

    /// Decodes the line with this number. `ahead` is as much of the rest of the file as has already arrived.
    ///
    /// Earlier lines cannot be taken back, so a line that shows the file to be in another encoding is an error.
    pub(super) fn decode_line(&mut self, number: usize, line: &[u8], ahead: &[u8]) -> io::Result<String> {
        if line.is_ascii() {
            return Ok(decode_lossy(line));
        }
        let guess = self.guess(line, ahead);
        let encoding = *self.encoding.get_or_insert(guess);
        let (text, _, is_malformed) = encoding.decode(line);
        let (guessed_text, ..) = guess.decode(line);
        // The guess is UTF-16 only if its byte-order mark stands mid-file, as when two files were joined.
        if is_malformed || text != guessed_text || !guess.is_ascii_compatible() {
            return Err(not_in(encoding.output_encoding(), &format!("line {number}")));
        }
        Ok(text.into_owned())
    }

    fn guess(&mut self, bytes: &[u8], ahead: &[u8]) -> &'static Encoding {
        if let Some((encoding, _)) = Encoding::for_bom(bytes) {
            return encoding;
        }
        if is_utf8(bytes) {
            return UTF_8;
        }
        self.feed(bytes);
        if self.encoding.is_none() {
            // The last word may be cut in the middle of a character.
            self.feed(&ahead[..ahead.iter().rposition(is_separator).unwrap_or(0)]);
        }
        self.detector.guess(None, Utf8Detection::Deny)
    }

    fn feed(&mut self, bytes: &[u8]) {
        for word in bytes.split(is_separator).filter(|word| !is_utf8(word)) {
            if self.seen_words.len() < MAX_WORDS && self.seen_words.insert(crc32fast::hash(word)) {
                self.detector.feed(word, false);
                self.detector.feed(b" ", false);
            }
        }
    }
}

/// Spaces, line endings and punctuation below the digits are never part of a longer character, in any encoding.
fn is_separator(byte: &u8) -> bool {
    *byte < b'0'
}

fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok()
}

fn not_in(encoding: &'static Encoding, what: &str) -> io::Error {
    let name = encoding.name();
    let message = format!("{what} is not in the expected encoding, {name}: save the whole file as UTF-8");
    io::Error::new(io::ErrorKind::InvalidData, message)
}
