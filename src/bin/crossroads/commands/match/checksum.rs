//! The checksum of a file.

use std::fs::File;
use std::io;
use std::path::Path;

use flate2::CrcReader;

/// The file's CRC-32.
pub fn checksum(path: &Path) -> io::Result<u32> {
    let mut reader = CrcReader::new(File::open(path)?);
    io::copy(&mut reader, &mut io::sink())?;
    Ok(reader.crc().sum())
}
