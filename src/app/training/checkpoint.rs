//! Saving a training run, so that it can go on after an interruption.

use super::parameters::{BIAS_ROW, Parameters, ROWS};
use super::trainer::{Recipe, Trainer};
use crate::eval::nnue::network::{inputs_of_version, is_valid_width};

const MAGIC: [u8; 12] = *b"XROADS-CKPT\n";
const VERSION: u32 = 2;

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
    #[error("the checkpoint has format version {0}, but this program reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("the checkpoint is truncated or damaged")]
    Damaged,
}

impl Trainer {
    pub fn to_checkpoint(&self) -> Vec<u8> {
        let numbers = [&self.weights, &self.mean, &self.mean_square].into_iter().flat_map(stored_numbers);
        let body: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
        let (recipe, epochs_done, checksum) = (self.recipe, self.epochs_done, crc32fast::hash(&body));
        [bytemuck::bytes_of(&Header { magic: MAGIC, version: VERSION, recipe, epochs_done, checksum }), &body].concat()
    }

    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(CheckpointError::Foreign);
        }
        let (header, body) = bytes.split_at_checked(size_of::<Header>()).ok_or(CheckpointError::Damaged)?;
        let Header { version, recipe, epochs_done, checksum, .. } = bytemuck::pod_read_unaligned(header);
        let inputs = inputs_of_version(version).ok_or(CheckpointError::Version(version))?;
        if !is_valid_width(recipe.hidden as usize) || crc32fast::hash(body) != checksum {
            return Err(CheckpointError::Damaged);
        }
        let mut trainer = Self { epochs_done, ..Self::new(recipe) };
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
        if numbers.next().is_none() && rest.is_empty() { Ok(trainer) } else { Err(CheckpointError::Damaged) }
    }
}

fn stored_numbers(part: &Parameters) -> impl Iterator<Item = f32> {
    (0..ROWS).flat_map(|row| part.row(row)).chain(*part.output_biases())
}
