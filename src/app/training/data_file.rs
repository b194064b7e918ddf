//! Files of training data: a header, then samples, only ever appended to.
//!
//! A writer that is killed leaves at most part of one sample at the end. Readers ignore it and the next writer
//! removes it.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::sample::Sample;

const MAGIC: &[u8; 12] = b"XROADS-DATA\n";
const VERSION: u32 = 1;
const HEADER_LEN: u64 = 16;
const SAMPLE_LEN: u64 = size_of::<Sample>() as u64;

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
    Damaged(usize),
    #[error("another process is writing to it; give each its own file")]
    Busy,
}

/// Checks the header, and returns the number of whole samples after it. An empty file has none.
fn read_header(file: &mut File) -> Result<u64, DataError> {
    let length = file.metadata()?.len();
    if length == 0 {
        return Ok(0);
    }
    let (mut magic, mut version) = ([0; MAGIC.len()], [0; 4]);
    if length < HEADER_LEN || file.read_exact(&mut magic).map(|()| magic != *MAGIC)? {
        return Err(DataError::Foreign);
    }
    file.read_exact(&mut version)?;
    match u32::from_le_bytes(version) {
        VERSION => Ok((length - HEADER_LEN) / SAMPLE_LEN),
        other => Err(DataError::Version(other)),
    }
}

/// Every whole sample of a file, in the order in which they were played.
pub fn read_samples(path: &Path) -> Result<Vec<Sample>, DataError> {
    let mut file = File::open(path)?;
    let count = read_header(&mut file)?;
    let mut samples: Vec<Sample> =
        bytemuck::try_zeroed_vec(count as usize).map_err(|()| io::Error::from(io::ErrorKind::OutOfMemory))?;
    file.read_exact(bytemuck::cast_slice_mut(&mut samples))?;
    match samples.iter().position(|sample| !sample.is_well_formed()) {
        Some(index) => Err(DataError::Damaged(index + 1)),
        None => Ok(samples),
    }
}

/// Appends to a data file, and keeps other writers out of it.
pub struct DataWriter {
    file: File,
    samples: u64,
}

impl DataWriter {
    /// Opens or creates the file.
    pub fn open(path: &Path) -> Result<Self, DataError> {
        let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some cluster file systems have no locks, and that alone is no reason to stop.
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(DataError::Busy);
        }
        let samples = read_header(&mut file)?;
        if file.metadata()?.len() == 0 {
            file.write_all(&[MAGIC.as_slice(), &VERSION.to_le_bytes()].concat())?;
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
