//! Saves and loads a training run, so that it can resume after an interruption.
//!
//! A checkpoint holds a header, the identity of the data, the number of tactical units, the weights, and the
//! optimiser's two moving averages.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::dataset::DataId;
use super::parameters::{Parameters, TRAINING_ROWS};
use super::trainer::{Recipe, Trainer};
use crate::eval::nnue::network::inputs_of_version;
use crate::eval::nnue::shape::{BIAS_ROW, Shape};

const MAGIC: [u8; 12] = *b"XROADS-CKPT\n";
const VERSION: u32 = 5;
/// The first version that identifies its data, and whose checksum covers the header too.
const FIRST_WITH_DATA_ID: u32 = 3;
/// The first version that stores the number of tactical units.
const FIRST_WITH_TACTICAL_UNITS: u32 = 5;
/// No more than this is read. It is far more than the checkpoint of the widest network takes.
const MAX_BYTES: u64 = 1 << 28;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 12],
    version: u32,
    hidden: u32,
    epochs: u32,
    learning_rate: f32,
    weight_decay: f32,
    result_weight: f32,
    td_lambda: f32,
    seed: u32,
    epochs_done: u32,
    /// The CRC-32 of the whole file, with this field as zero. Before version 3, it left out the header.
    checksum: u32,
}

impl Header {
    fn compute_checksum(self, body: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        if self.version >= FIRST_WITH_DATA_ID {
            hasher.update(bytemuck::bytes_of(&Self { checksum: 0, ..self }));
        }
        hasher.update(body);
        hasher.finalize()
    }
}

/// Why a file cannot be used as a checkpoint.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not a checkpoint at all.
    #[error("not a Crossroads training checkpoint")]
    Foreign,
    /// It has this format version, which is unknown.
    #[error("the checkpoint has format version {0}, but this program reads versions 1 to {VERSION}")]
    Version(u32),
    /// Its length or its checksum is wrong.
    #[error("the checkpoint is truncated or damaged")]
    Damaged,
    /// It is intact, but training cannot resume from its numbers.
    #[error("the checkpoint is of a run that diverged, or has settings out of range")]
    Unsound,
}

impl Trainer {
    /// The contents of a checkpoint file for the run as it stands.
    pub fn to_checkpoint(&self) -> Vec<u8> {
        let Recipe { shape, epochs, learning_rate, weight_decay, result_weight, td_lambda, seed } = self.recipe;
        let DataId { samples, checksum } = self.data.unwrap_or_default();
        let mut body = Vec::new();
        body.extend(samples.to_le_bytes());
        body.extend(checksum.to_le_bytes());
        body.extend((shape.tactical as u32).to_le_bytes());
        for parameters in [&self.weights, &self.mean, &self.mean_square] {
            write_parameters(parameters, &mut body);
        }
        let mut header = Header {
            magic: MAGIC,
            version: VERSION,
            hidden: shape.hidden as u32,
            epochs,
            learning_rate,
            weight_decay,
            result_weight,
            td_lambda,
            seed,
            epochs_done: self.epochs_done,
            checksum: 0,
        };
        header.checksum = header.compute_checksum(&body);
        [bytemuck::bytes_of(&header), &body].concat()
    }

    /// Reads and checks a checkpoint file.
    pub fn load(path: &Path) -> Result<Self, CheckpointError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_checkpoint(&bytes)
    }

    /// Restores a run from the contents of a checkpoint file of any version.
    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(CheckpointError::Foreign);
        }
        let (header, mut body) = bytes.split_at_checked(size_of::<Header>()).ok_or(CheckpointError::Damaged)?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        let inputs = stored_inputs(header.version).ok_or(CheckpointError::Version(header.version))?;
        if header.compute_checksum(body) != header.checksum {
            return Err(CheckpointError::Damaged);
        }

        let mut data = None;
        if header.version >= FIRST_WITH_DATA_ID {
            let samples = u64::from_le_bytes(take_bytes(&mut body)?);
            let checksum = u32::from_le_bytes(take_bytes(&mut body)?);
            data = Some(DataId { samples, checksum });
        }
        let mut shape = Shape { hidden: header.hidden as usize, tactical: header.hidden as usize };
        if header.version >= FIRST_WITH_TACTICAL_UNITS {
            shape.tactical = u32::from_le_bytes(take_bytes(&mut body)?) as usize;
        }
        if !shape.is_valid() {
            return Err(CheckpointError::Damaged);
        }

        let Header { epochs, learning_rate, weight_decay, result_weight, td_lambda, seed, epochs_done, .. } = header;
        let recipe = Recipe { shape, epochs, learning_rate, weight_decay, result_weight, td_lambda, seed };
        let mut trainer = Self { epochs_done, data, ..Self::new(recipe) };
        for parameters in [&mut trainer.weights, &mut trainer.mean, &mut trainer.mean_square] {
            read_parameters(parameters, inputs, &mut body)?;
        }
        if !body.is_empty() {
            return Err(CheckpointError::Damaged);
        }
        if !trainer.is_sound() {
            return Err(CheckpointError::Unsound);
        }
        Ok(trainer)
    }
}

/// The number of inputs in a checkpoint of this version, if the version is known.
fn stored_inputs(version: u32) -> Option<usize> {
    let network_version = match version {
        1 => 1,
        2 | 3 => 2,
        4 | 5 => 3,
        _ => return None,
    };
    inputs_of_version(network_version)
}

fn write_parameters(parameters: &Parameters, body: &mut Vec<u8>) {
    for row in 0..TRAINING_ROWS {
        for number in parameters.row(row) {
            body.extend(number.to_le_bytes());
        }
    }
    for bias in parameters.output_biases {
        body.extend(bias.to_le_bytes());
    }
}

/// Fills `parameters` from the start of `body`. The rows of inputs that an older version lacks stay at zero.
fn read_parameters(parameters: &mut Parameters, inputs: usize, body: &mut &[u8]) -> Result<(), CheckpointError> {
    for row in (0..inputs).chain(BIAS_ROW..TRAINING_ROWS) {
        for number in parameters.row_mut(row) {
            *number = f32::from_le_bytes(take_bytes(body)?);
        }
    }
    for bias in &mut parameters.output_biases {
        *bias = f32::from_le_bytes(take_bytes(body)?);
    }
    Ok(())
}

/// Removes the first `N` bytes from `body`, and returns them.
fn take_bytes<const N: usize>(body: &mut &[u8]) -> Result<[u8; N], CheckpointError> {
    let (first, rest) = body.split_first_chunk().ok_or(CheckpointError::Damaged)?;
    *body = rest;
    Ok(*first)
}
