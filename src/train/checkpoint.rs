//! Saving a training run, so that it can go on after an interruption.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::trainer::{Recipe, Trainer};
use crate::eval::nnue::network::is_valid_width;

const MAGIC: [u8; 12] = *b"XROADS-CKPT\n";
const VERSION: u32 = 1;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 12],
    version: u32,
    recipe: Recipe,
    epochs_done: u32,
    /// The CRC-32 of everything after the header.
    checksum: u32,
}

/// Why a file cannot be used as a checkpoint.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    #[error("not a Crossroads training checkpoint")]
    Foreign,
    #[error("the checkpoint has format version {0}, but this program reads version {VERSION}")]
    Version(u32),
    #[error("the checkpoint is truncated or damaged")]
    Damaged,
}

impl Trainer {
    pub fn to_checkpoint(&self) -> Vec<u8> {
        let body =
            [&self.weights, &self.mean, &self.mean_square].map(|part| bytemuck::cast_slice::<_, u8>(&part.values));
        let body = body.concat();
        let (recipe, epochs_done, checksum) = (self.recipe, self.epochs_done, crc32fast::hash(&body));
        [bytemuck::bytes_of(&Header { magic: MAGIC, version: VERSION, recipe, epochs_done, checksum }), &body].concat()
    }

    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(CheckpointError::Foreign);
        }
        let (header, body) = bytes.split_at_checked(size_of::<Header>()).ok_or(CheckpointError::Damaged)?;
        let Header { version, recipe, epochs_done, checksum, .. } = bytemuck::pod_read_unaligned(header);
        if version != VERSION {
            return Err(CheckpointError::Version(version));
        }
        if !is_valid_width(recipe.hidden as usize) || crc32fast::hash(body) != checksum {
            return Err(CheckpointError::Damaged);
        }
        let mut trainer = Self { epochs_done, ..Self::new(recipe) };
        let part_len = size_of_val(trainer.weights.values.as_slice());
        if body.len() != 3 * part_len {
            return Err(CheckpointError::Damaged);
        }
        let parts = [&mut trainer.weights, &mut trainer.mean, &mut trainer.mean_square];
        for (part, bytes) in parts.into_iter().zip(body.chunks(part_len)) {
            bytemuck::cast_slice_mut(&mut part.values).copy_from_slice(bytes);
        }
        Ok(trainer)
    }
}

/// Writes a file whole or not at all, so that an interruption leaves the old one.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let mut file = File::create(&partial)?;
    file.write_all(contents)?;
    file.sync_all()?;
    fs::rename(partial, path)
}
