//! Saving a training run, so that it can go on after an interruption.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::dataset::DataId;
use super::parameters::{BIAS_ROW, Parameters, ROWS};
use super::trainer::{Recipe, Trainer};
use crate::eval::nnue::network::{inputs_of_version, is_valid_width};

const MAGIC: [u8; 12] = *b"XROADS-CKPT\n";
const VERSION: u32 = 4;
/// Far more than the widest network takes.
const MAX_BYTES: u64 = 1 << 28;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 12],
    version: u32,
    recipe: Recipe,
    epochs_done: u32,
    /// The CRC-32 of the whole file, with this as zero. Before version 3, that of what follows the header.
    checksum: u32,
}

impl Header {
    fn checksum(self, body: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        if self.version >= 3 {
            hasher.update(bytemuck::bytes_of(&Self { checksum: 0, ..self }));
        }
        hasher.update(body);
        hasher.finalize()
    }
}

/// Why a file cannot be used as a checkpoint.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a Crossroads training checkpoint")]
    Foreign,
    #[error("the checkpoint has format version {0}, but this program reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("the checkpoint is truncated or damaged")]
    Damaged,
    #[error("the checkpoint is of a run that diverged, or has settings out of range")]
    Unsound,
}

impl Trainer {
    pub fn to_checkpoint(&self) -> Vec<u8> {
        let numbers = [&self.weights, &self.mean, &self.mean_square].into_iter().flat_map(stored_numbers);
        let DataId { samples, checksum } = self.data.unwrap_or_default();
        let data = samples.to_le_bytes().into_iter().chain(checksum.to_le_bytes());
        let body: Vec<u8> = data.chain(numbers.flat_map(f32::to_le_bytes)).collect();
        let header =
            Header { magic: MAGIC, version: VERSION, recipe: self.recipe, epochs_done: self.epochs_done, checksum: 0 };
        [bytemuck::bytes_of(&Header { checksum: header.checksum(&body), ..header }), &body].concat()
    }

    pub fn load(path: &Path) -> Result<Self, CheckpointError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_checkpoint(&bytes)
    }

    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(CheckpointError::Foreign);
        }
        let (header, mut body) = bytes.split_at_checked(size_of::<Header>()).ok_or(CheckpointError::Damaged)?;
        let header @ Header { version, recipe, epochs_done, .. } = bytemuck::pod_read_unaligned(header);
        let network_version = match version {
            1 => 1,
            2 | 3 => 2,
            4 => 3,
            _ => return Err(CheckpointError::Version(version)),
        };
        let inputs = inputs_of_version(network_version).ok_or(CheckpointError::Version(version))?;
        if !is_valid_width(recipe.hidden as usize) || header.checksum(body) != header.checksum {
            return Err(CheckpointError::Damaged);
        }
        let mut trainer = Self { epochs_done, ..Self::new(recipe) };
        if version >= 3 {
            let (samples, rest) = body.split_first_chunk().ok_or(CheckpointError::Damaged)?;
            let (checksum, rest) = rest.split_first_chunk().ok_or(CheckpointError::Damaged)?;
            trainer.data =
                Some(DataId { samples: u64::from_le_bytes(*samples), checksum: u32::from_le_bytes(*checksum) });
            body = rest;
        }
        let (numbers, rest) = body.as_chunks();
        let mut numbers = numbers.iter().map(|&bytes| f32::from_le_bytes(bytes));
        let mut read = |slot: &mut f32| numbers.next().map(|number| *slot = number).ok_or(CheckpointError::Damaged);
        for part in [&mut trainer.weights, &mut trainer.mean, &mut trainer.mean_square] {
            // The inputs that an older version lacks stay at zero.
            for row in (0..inputs).chain(BIAS_ROW..ROWS) {
                part.row_mut(row).try_for_each(&mut read)?;
            }
            part.output_biases_mut().iter_mut().try_for_each(&mut read)?;
        }
        if numbers.next().is_some() || !rest.is_empty() {
            return Err(CheckpointError::Damaged);
        }
        if trainer.is_sound() { Ok(trainer) } else { Err(CheckpointError::Unsound) }
    }
}

fn stored_numbers(part: &Parameters) -> impl Iterator<Item = f32> {
    (0..ROWS).flat_map(|row| part.row(row)).chain(*part.output_biases())
}
