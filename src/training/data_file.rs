//! Files of training data: a header, then samples, only ever appended to.
//!
//! A writer that is killed leaves at most part of the header or of one sample at the end, and a power cut may leave
//! zeros after that. Readers ignore such an end, and the next writer removes it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use bytemuck::Zeroable;

use super::sample::Sample;

const MAGIC: &[u8; 12] = b"XROADS-DATA\n";
const VERSION: u32 = 1;
const HEADER_LEN: u64 = 16;
const SAMPLE_LEN: u64 = size_of::<Sample>() as u64;
/// Far more than self-play writes before the system puts it on the disk.
const MAX_ZEROS: u64 = 64 << 20;

/// Why a file cannot be used as training data.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a file of Crossroads training data")]
    Foreign,
    #[error("the data has format version {0}, but this program reads version {VERSION}")]
    Version(u32),
    #[error("sample {0} is damaged")]
    Damaged(u64),
    #[error("it ends in over {} MiB of zeros", MAX_ZEROS >> 20)]
    Zeros,
    #[error("it has changed since the run began")]
    Changed,
}

fn header() -> Vec<u8> {
    [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat()
}

/// Checks the header, and returns the number of whole samples after it.
pub fn count_samples(file: &mut (impl Read + Seek)) -> Result<u64, DataError> {
    let length = file.seek(SeekFrom::End(0))?;
    let mut start = Vec::new();
    file.rewind()?;
    file.take(HEADER_LEN).read_to_end(&mut start)?;
    let written = written_length(file, length)?;
    if written < HEADER_LEN && header().starts_with(&start[..written as usize]) {
        return Ok(0);
    }
    let version = start.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok()).ok_or(DataError::Foreign)?;
    if start != header() {
        return Err(DataError::Version(u32::from_le_bytes(version)));
    }
    // A sample may end in zeros of its own, so the one in which they begin is judged by its sense.
    let count = (written - HEADER_LEN).div_ceil(SAMPLE_LEN).min((length - HEADER_LEN) / SAMPLE_LEN);
    if HEADER_LEN + count * SAMPLE_LEN < written + SAMPLE_LEN / 8 {
        return Ok(count);
    }
    let mut last = [Sample::zeroed()];
    read_samples(file, count - 1, &mut last)?;
    Ok(count - u64::from(!last[0].is_well_formed()))
}

/// The length of a file without the zeros at its end.
fn written_length(file: &mut (impl Read + Seek), length: u64) -> Result<u64, DataError> {
    let (mut buffer, mut end) = ([0; 4096], length);
    while end > 0 {
        let start = file.seek(SeekFrom::Start(end.saturating_sub(buffer.len() as u64)))?;
        let part = &mut buffer[..(end - start) as usize];
        file.read_exact(part)?;
        match part.iter().rposition(|&byte| byte != 0) {
            Some(last) => return Ok(start + last as u64 + 1),
            None if length - start > MAX_ZEROS => return Err(DataError::Zeros),
            None => end = start,
        }
    }
    Ok(0)
}

/// Fills `samples` from the one at index `first` on. They are not checked.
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
    /// Takes a data file or an empty one, which must be open to read and write.
    pub fn new(mut file: File) -> Result<Self, DataError> {
        let samples = count_samples(&mut file)?;
        file.rewind()?;
        if samples == 0 {
            file.write_all(&header())?;
        }
        file.set_len(HEADER_LEN + samples * SAMPLE_LEN)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file, samples })
    }

    /// The number of samples in the file.
    pub fn samples(&self) -> u64 {
        self.samples
    }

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
        let whole = [&header(), bytemuck::cast_slice(&[Sample::new(&Position::default(), 1); 3])].concat();
        let count = |bytes: &[u8]| count_samples(&mut io::Cursor::new(bytes)).unwrap();
        for length in 0..=whole.len() {
            let samples = (length as u64).saturating_sub(HEADER_LEN) / SAMPLE_LEN;
            assert_eq!(count(&whole[..length]), samples, "{length}");
            // Zeros begin with a block of the disk.
            if length % 16 == 0 || length < 16 {
                assert_eq!(count(&[&whole[..length], &[0; 5000]].concat()), samples, "{length} and zeros");
            }
        }
    }
}
