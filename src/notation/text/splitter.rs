//! Cutting a stream of bytes into lines that end in LF, CRLF, CR or the end of input.

use std::io::{self, BufRead};

/// Cuts what a reader gives into lines, and never waits for more than the current line.
pub(crate) struct Splitter<R> {
    reader: R,
    /// Looking ahead for the LF of a CRLF could block, so it is skipped at the start of the next line.
    after_cr: bool,
}

impl<R: BufRead> Splitter<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self { reader, after_cr: false }
    }

    pub(super) fn reader(&self) -> &R {
        &self.reader
    }

    /// Hands the next line to `take` piece by piece, without its ending, so that the caller decides how much of it to
    /// keep. Returns whether there was a line.
    pub(crate) fn read_line(&mut self, mut take: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<bool> {
        let mut begun = false;
        loop {
            let chunk = match self.reader.fill_buf() {
                Ok([]) => return Ok(begun),
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            // Zero bytes are padding, even between a CR and its LF.
            if self.after_cr && matches!(chunk[0], b'\n' | 0) {
                self.after_cr = chunk[0] == 0;
                self.reader.consume(1);
                continue;
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(chunk.len());
            take(&chunk[..length])?;
            self.after_cr = chunk.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
            begun = true;
        }
    }
}
