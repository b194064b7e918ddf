//! Reads, checks and writes network files. `docs/training.md` describes the format.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::features::{OUTPUTS, PLACEMENTS};
use super::layers::Block;
use super::shape::{BIAS_ROW, MAX_HIDDEN, NETWORK_ROWS, Shape, is_valid_width};
use super::tactics::{INPUTS, INPUTS_BEFORE_PRESSURE};
use super::weights::{Stripe, TacticalWeights};

const MAGIC: [u8; 12] = *b"XROADS-NNUE\n";
const VERSION: u32 = 4;
/// The first version that stores the weights in stripes, and the number of tactical units.
const FIRST_IN_STRIPES: u32 = 4;
/// The second to fourth bytes of a Stockfish or Fairy-Stockfish network. The first byte varies with the version.
const STOCKFISH_MAGIC: [u8; 3] = [0x2f, 0xf3, 0x7a];

const _: () = assert!(cfg!(target_endian = "little"), "network files are read in place");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 12],
    version: u32,
    inputs: u32,
    hidden: u32,
    outputs: u32,
    /// The CRC-32 of everything after the header.
    checksum: u32,
    /// The number of hidden units that see the tactical features. Before version 4 all did, and this was zero.
    tactical: u32,
    padding: [u8; 28],
}

impl Header {
    fn shape(self) -> Shape {
        let tactical = if self.version < FIRST_IN_STRIPES { self.hidden } else { self.tactical };
        Shape { hidden: self.hidden as usize, tactical: tactical as usize }
    }

    /// The length of the file that the header describes.
    fn file_len(self) -> usize {
        let shape = self.shape();
        let weight_blocks = if self.version < FIRST_IN_STRIPES {
            (self.inputs as usize + NETWORK_ROWS - INPUTS) * shape.hidden / Block::LEN
        } else {
            shape.blocks()
        };
        file_len(weight_blocks)
    }
}

/// The length of a file with this many blocks of weights. The header and the output biases take one block each.
fn file_len(weight_blocks: usize) -> usize {
    (weight_blocks + 2) * size_of::<Block>()
}

/// Why a file cannot be used as a network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is another engine's network.
    #[error("a Stockfish or Fairy-Stockfish network, which this engine cannot use")]
    Stockfish,
    /// It is no network at all.
    #[error("not a Crossroads network")]
    Foreign,
    /// It has this format version, which is unknown.
    #[error("the network has format version {0}, but this program reads versions 1 to {VERSION}")]
    Version(u32),
    /// It has these numbers of inputs, hidden units and outputs, which are not supported.
    #[error("the network has the unsupported shape {0}x{1}x{2}")]
    Shape(u32, u32, u32),
    /// This many of its units see the tactical features, which is not supported.
    #[error("the network has an unsupported number of tactical units, {0}")]
    TacticalUnits(u32),
    /// Its end is missing.
    #[error("the network is truncated")]
    Truncated,
    /// It goes on past its end.
    #[error("the network has extra bytes at its end")]
    Overlong,
    /// Its weights do not match their checksum.
    #[error("the network is damaged: its checksum does not match")]
    Checksum,
}

/// A neural network that evaluates positions. `docs/training.md` says how to make one.
///
/// ```
/// use crossroads::Network;
///
/// let copy = Network::from_bytes(Network::embedded().as_bytes())?;
/// assert_eq!(copy.hidden_units(), Network::embedded().hidden_units());
/// # Ok::<(), crossroads::NetworkError>(())
/// ```
pub struct Network {
    /// The whole file in the current version, whose first block is the header. Its layout is the one that the engine
    /// computes with, so the embedded network is used in place.
    file: Cow<'static, [Block]>,
}

impl Network {
    /// The network that ships in the binary.
    pub fn embedded() -> Arc<Self> {
        #[repr(C, align(64))]
        struct Aligned<T: ?Sized>(T);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("default.nnue"));
        // A test checks the file, so that start-up need not compute its checksum.
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Arc::new(Network { file: Cow::Borrowed(bytemuck::cast_slice(&FILE.0)) }));
        Arc::clone(&NETWORK)
    }

    /// Reads and checks a network file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let path = path.as_ref();
        // A pipe or a device could block for ever, or never end.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        // One byte more than the largest network is enough to show that a file is too long.
        let largest = Shape { hidden: MAX_HIDDEN, tactical: MAX_HIDDEN };
        let limit = file_len(largest.blocks()) + 1;
        File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Checks the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(&MAGIC) {
            let stockfish = bytes.get(1..4) == Some(&STOCKFISH_MAGIC);
            return Err(if stockfish { NetworkError::Stockfish } else { NetworkError::Foreign });
        }
        let (header, body) = bytes.split_at_checked(size_of::<Header>()).ok_or(NetworkError::Truncated)?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        let Header { version, inputs, hidden, outputs, checksum, .. } = header;
        let expected_inputs = inputs_of_version(version).ok_or(NetworkError::Version(version))?;
        if inputs as usize != expected_inputs || outputs as usize != OUTPUTS || !is_valid_width(hidden as usize) {
            return Err(NetworkError::Shape(inputs, hidden, outputs));
        }
        if !header.shape().is_valid() {
            return Err(NetworkError::TacticalUnits(header.tactical));
        }
        if bytes.len() < header.file_len() {
            return Err(NetworkError::Truncated);
        }
        if bytes.len() > header.file_len() {
            return Err(NetworkError::Overlong);
        }
        if crc32fast::hash(body) != checksum {
            return Err(NetworkError::Checksum);
        }
        let file = bytemuck::pod_collect_to_vec(bytes);
        Ok(if version < FIRST_IN_STRIPES { Self::migrate(header, &file) } else { Self { file: Cow::Owned(file) } })
    }

    /// Converts a `file` of versions 1 to 3, which hold the matrix of weights row by row. The inputs that it lacks get
    /// weights of zero, which leaves its scores as they were.
    fn migrate(header: Header, file: &[Block]) -> Self {
        let shape = header.shape();
        let stored_inputs = header.inputs as usize;
        let stored: &[i16] = bytemuck::cast_slice(&file[1..]);
        let weight = |row: usize, unit: usize| {
            if (stored_inputs..BIAS_ROW).contains(&row) {
                return 0;
            }
            let stored_row = if row < stored_inputs { row } else { row - BIAS_ROW + stored_inputs };
            stored[stored_row * shape.hidden + unit]
        };
        Self::from_weights(shape, weight, bytemuck::cast(file[file.len() - 1]))
    }

    /// Builds a network from the `weight` of each row and unit that a valid `shape` has.
    pub(crate) fn from_weights(
        shape: Shape,
        weight: impl Fn(usize, usize) -> i16,
        output_biases: [i32; OUTPUTS],
    ) -> Self {
        let mut file = vec![Block::zeroed(); 1 + shape.blocks()];
        for row in 0..NETWORK_ROWS {
            for first_unit in (0..shape.hidden).step_by(Block::LEN) {
                if let Some(block) = shape.block_of(row, first_unit) {
                    file[1 + block] = Block(std::array::from_fn(|lane| weight(row, first_unit + lane)));
                }
            }
        }
        file.push(bytemuck::cast(output_biases));
        file[0] = bytemuck::cast(Header {
            magic: MAGIC,
            version: VERSION,
            inputs: INPUTS as u32,
            hidden: shape.hidden as u32,
            outputs: OUTPUTS as u32,
            checksum: crc32fast::hash(bytemuck::cast_slice(&file[1..])),
            tactical: shape.tactical as u32,
            padding: [0; 28],
        });
        Self { file: Cow::Owned(file) }
    }

    /// The network as a file, which [`Network::from_bytes`] reads.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.file)
    }

    /// The number of units in one side's hidden layer.
    pub fn hidden_units(&self) -> usize {
        self.shape().hidden
    }

    /// The size of the hidden layer, and of the part of it that sees the tactical features.
    pub fn shape(&self) -> Shape {
        self.header().shape()
    }

    fn header(&self) -> Header {
        bytemuck::cast(self.file[0])
    }

    /// The checksum of the weights, which tells networks apart.
    pub(crate) fn checksum(&self) -> u32 {
        self.header().checksum
    }

    /// The part of the file between the header and the output biases.
    fn blocks(&self) -> &[Block] {
        &self.file[1..self.file.len() - 1]
    }

    pub(super) fn stripes(&self) -> &[Stripe] {
        bytemuck::cast_slice(&self.blocks()[..self.shape().stripe_blocks()])
    }

    /// The tactical weights of the stripes that have any, which are the first ones.
    pub(super) fn tactical_weights(&self) -> &[TacticalWeights] {
        bytemuck::cast_slice(&self.blocks()[self.shape().stripe_blocks()..])
    }

    /// The weight in `row` of `unit`, or zero if the network has no such weight.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn weight(&self, row: usize, unit: usize) -> i16 {
        self.shape().block_of(row, unit).map_or(0, |block| self.blocks()[block].0[unit % Block::LEN])
    }

    pub(crate) fn output_biases(&self) -> &[i32; OUTPUTS] {
        bytemuck::cast_ref(&self.file[self.file.len() - 1])
    }
}

/// The number of inputs in a version of the file format. Later versions add inputs after the earlier ones.
pub fn inputs_of_version(version: u32) -> Option<usize> {
    match version {
        1 => Some(PLACEMENTS),
        2 => Some(INPUTS_BEFORE_PRESSURE),
        3 | 4 => Some(INPUTS),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_network_is_written_as_a_file_that_can_be_read_again() {
        let old = Network::from_bytes(include_bytes!("../../../tests/samples/training/v1.nnue")).unwrap();
        let again = Network::from_bytes(old.as_bytes()).unwrap();
        assert!(again.as_bytes() == old.as_bytes());
    }

    #[test]
    fn a_bad_file_is_refused_by_name() {
        let good = Network::embedded().as_bytes().to_vec();
        assert!(Network::from_bytes(&good).is_ok());
        assert!(good.len() < 4_000_000);
        let changed = |at: usize| {
            let mut bytes = good.clone();
            bytes[at] ^= 4;
            bytes
        };
        for (bytes, cause) in [
            (vec![], "not a Crossroads network"),
            (vec![0x20, 0x2f, 0xf3, 0x7a, 1, 2, 3], "Fairy-Stockfish"),
            (changed(12), "format version 0"),
            (changed(20), "unsupported shape"),
            (changed(32), "tactical units"),
            (changed(1000), "checksum"),
            (good[..20].to_vec(), "truncated"),
            (good[..good.len() - 1].to_vec(), "truncated"),
            ([good.as_slice(), &[0]].concat(), "extra bytes"),
        ] {
            let error = Network::from_bytes(&bytes).err().expect(cause).to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
