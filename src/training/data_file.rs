//! Files of training data: a header followed by samples. Samples are only ever appended.
//!
//! A writer that is killed leaves at most part of the header or of one sample at the end, and a power cut may leave
//! zeros after that. Readers ignore such an end, and the next writer removes it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use bytemuck::Zeroable;

use super::sample::Sample;

const MAGIC: &[u8; 12] = b"XROADS-DATA\n";
/// A sample of version 1 is one of version 2 without a best move.
const VERSION: u32 = 2;
const HEADER_LEN: u64 = 16;
const SAMPLE_LEN: u64 = size_of::<Sample>() as u64;
/// The bytes at the end of a sample that hold its score, side to move, result and best move.
const LABEL_LEN: u64 = 4;
/// The most zeros that a power cut is taken to leave. It is far more than self-play writes before the system flushes.
const MAX_ZEROS: u64 = 64 << 20;

/// Why a file cannot be used as training data.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DataError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not training data at all.
    #[error("not a file of Crossroads training data")]
    Foreign,
    /// It has this format version, which is unknown.
    #[error("the data has format version {0}, but this program reads versions 1 to {VERSION}")]
    Version(u32),
    /// The sample with this number, counted from 1, is not a position.
    #[error("sample {0} is damaged")]
    Damaged(u64),
    /// It ends in more zeros than a power cut explains.
    #[error("it ends in over {} MiB of zeros", MAX_ZEROS >> 20)]
    Zeros,
    /// Its samples are no longer those that were read before.
    #[error("it has changed since the run began")]
    Changed,
}

fn header(version: u32) -> Vec<u8> {
    [MAGIC.as_slice(), &version.to_le_bytes()].concat()
}

/// Checks the header, and returns the number of whole samples after it.
pub fn count_samples(file: &mut (impl Read + Seek)) -> Result<u64, DataError> {
    let length = file.seek(SeekFrom::End(0))?;
    let mut start = Vec::new();
    file.rewind()?;
    file.take(HEADER_LEN).read_to_end(&mut start)?;
    let written = length_without_zeros(file, length)?;
    // A header ends in zeros, so this also catches a whole one that no sample follows.
    if written < HEADER_LEN && (1..=VERSION).any(|version| header(version).starts_with(&start[..written as usize])) {
        return Ok(0);
    }
    let after_magic = start.strip_prefix(MAGIC).ok_or(DataError::Foreign)?;
    let version = u32::from_le_bytes(after_magic.try_into().map_err(|_| DataError::Foreign)?);
    if !(1..=VERSION).contains(&version) {
        return Err(DataError::Version(version));
    }

    let begun = (written - HEADER_LEN).div_ceil(SAMPLE_LEN);
    let count = begun.min((length - HEADER_LEN) / SAMPLE_LEN);
    // A sample's last `LABEL_LEN` bytes may all be zero. If the zeros begin before them, the last sample may be torn, and
    // it counts only if it is well formed.
    if HEADER_LEN + count * SAMPLE_LEN < written + LABEL_LEN {
        return Ok(count);
    }
    let mut last = Sample::zeroed();
    read_samples(file, count - 1, std::slice::from_mut(&mut last))?;
    Ok(if last.is_well_formed() { count } else { count - 1 })
}

/// The length of a file without the zeros at its end.
fn length_without_zeros(file: &mut (impl Read + Seek), length: u64) -> Result<u64, DataError> {
    let mut buffer = [0; 4096];
    let mut end = length;
    while end > 0 {
        let start = file.seek(SeekFrom::Start(end.saturating_sub(buffer.len() as u64)))?;
        let part = &mut buffer[..(end - start) as usize];
        file.read_exact(part)?;
        if let Some(last) = part.iter().rposition(|&byte| byte != 0) {
            return Ok(start + last as u64 + 1);
        }
        if length - start > MAX_ZEROS {
            return Err(DataError::Zeros);
        }
        end = start;
    }
    Ok(0)
}

/// Fills `samples` from the file, starting at the sample with index `first`. The samples are not checked.
pub fn read_samples(file: &mut (impl Read + Seek), first: u64, samples: &mut [Sample]) -> io::Result<()> {
    file.seek(SeekFrom::Start(HEADER_LEN + first * SAMPLE_LEN))?;
    file.read_exact(bytemuck::cast_slice_mut(samples))
}

/// Appends to a data file.
pub struct DataWriter {
    file: File,
    samples: u64,
}

impl DataWriter {
    /// Takes a data file or an empty file, which must be open for reading and writing. A torn end is removed,
    /// and an older file is marked as the current version.
    pub fn new(mut file: File) -> Result<Self, DataError> {
        let samples = count_samples(&mut file)?;
        file.rewind()?;
        file.write_all(&header(VERSION))?;
        file.set_len(HEADER_LEN + samples * SAMPLE_LEN)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file, samples })
    }

    /// The number of samples in the file.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// Adds samples to the end of the file.
    pub fn append(&mut self, samples: &[Sample]) -> io::Result<()> {
        self.file.write_all(bytemuck::cast_slice(samples))?;
        self.samples += samples.len() as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn a_file_torn_anywhere_keeps_its_whole_samples() {
        (1..=VERSION).for_each(check_torn_files);
    }

    fn check_torn_files(version: u32) {
        let whole = [&header(version), bytemuck::cast_slice(&[Sample::new(&Position::default(), 1); 3])].concat();
        let count = |bytes: &[u8]| count_samples(&mut io::Cursor::new(bytes)).unwrap();
        for length in 0..=whole.len() {
            let samples = (length as u64).saturating_sub(HEADER_LEN) / SAMPLE_LEN;
            assert_eq!(count(&whole[..length]), samples, "{length}");
            // The zeros after a power cut begin at the start of a disk block.
            if length % 16 == 0 || length < 16 {
                assert_eq!(count(&[&whole[..length], &[0; 5000]].concat()), samples, "{length} and zeros");
            }
        }
    }
}
