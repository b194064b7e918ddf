//! Reads, checks and writes network files. `docs/training.md` describes the format.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::features::{OUTPUTS, PLACEMENTS};
use super::layers::{Block, Row};
use super::tactics::{INPUTS, INPUTS_BEFORE_PRESSURE};
use super::weights::{Stripe, cut_into_stripes};

/// The largest number of units in a network's hidden layer.
pub const MAX_HIDDEN: usize = 2048;

const MAGIC: [u8; 12] = *b"XROADS-NNUE\n";
const VERSION: u32 = 3;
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
    padding: [u8; 32],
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
/// assert_eq!(copy.hidden_units(), 128);
/// # Ok::<(), crossroads::NetworkError>(())
/// ```
pub struct Network {
    /// The whole file, whose first block is the header. Keeping that layout lets the embedded network be used in place.
    file: Cow<'static, [Block]>,
    /// The number of blocks in one side's hidden layer.
    width: usize,
    /// A copy of the weights, cut into stripes. There is none if the network is exactly one stripe wide.
    cut: Option<Vec<Stripe>>,
}

impl Network {
    /// The network that ships in the binary.
    pub fn embedded() -> Arc<Self> {
        #[repr(C, align(64))]
        struct Aligned<T: ?Sized>(T);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("default.nnue"));
        // A test checks the file, so that start-up need not compute its checksum.
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Arc::new(Network::new(Cow::Borrowed(bytemuck::cast_slice(&FILE.0)))));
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
        let limit = file_len(INPUTS, MAX_HIDDEN) as u64 + 1;
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Checks the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(&MAGIC) {
            let stockfish = bytes.get(1..4) == Some(&STOCKFISH_MAGIC);
            return Err(if stockfish { NetworkError::Stockfish } else { NetworkError::Foreign });
        }
        let (header, body) = bytes.split_at_checked(size_of::<Header>()).ok_or(NetworkError::Truncated)?;
        let Header { version, inputs, hidden, outputs, checksum, .. } = bytemuck::pod_read_unaligned(header);
        let expected_inputs = inputs_of_version(version).ok_or(NetworkError::Version(version))?;
        if inputs as usize != expected_inputs || outputs as usize != OUTPUTS || !is_valid_width(hidden as usize) {
            return Err(NetworkError::Shape(inputs, hidden, outputs));
        }
        let expected_len = file_len(expected_inputs, hidden as usize);
        if bytes.len() < expected_len {
            return Err(NetworkError::Truncated);
        }
        if bytes.len() > expected_len {
            return Err(NetworkError::Overlong);
        }
        if crc32fast::hash(body) != checksum {
            return Err(NetworkError::Checksum);
        }
        let mut file = bytemuck::pod_collect_to_vec(bytes);
        add_missing_inputs(&mut file);
        Ok(Self::new(Cow::Owned(file)))
    }

    /// Builds a network from its weights, in the order of the file.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn from_weights(
        hidden: usize,
        weights: &[i16],
        output_biases: [i32; OUTPUTS],
    ) -> Result<Self, NetworkError> {
        let body = [bytemuck::cast_slice::<_, u8>(weights), bytemuck::cast_slice(&output_biases)].concat();
        let header = Header {
            magic: MAGIC,
            version: VERSION,
            inputs: INPUTS as u32,
            hidden: hidden as u32,
            outputs: OUTPUTS as u32,
            checksum: crc32fast::hash(&body),
            padding: [0; 32],
        };
        Self::from_bytes(&[bytemuck::bytes_of(&header), &body].concat())
    }

    /// The network as a file, which [`Network::from_bytes`] reads.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.file)
    }

    /// The number of units in one side's hidden layer.
    pub fn hidden_units(&self) -> usize {
        self.width * Block::LEN
    }

    fn new(file: Cow<'static, [Block]>) -> Self {
        let header: Header = bytemuck::cast(file[0]);
        let width = header.hidden as usize / Block::LEN;
        let cut = (width != Row::BLOCKS).then(|| cut_into_stripes(rows_of(&file), width));
        Self { file, width, cut }
    }

    /// The checksum of the weights, which tells networks apart.
    pub(crate) fn checksum(&self) -> u32 {
        bytemuck::cast::<_, Header>(self.file[0]).checksum
    }

    pub(super) fn stripes(&self) -> &[Stripe] {
        match &self.cut {
            Some(stripes) => stripes,
            None => bytemuck::cast_slice(rows_of(&self.file)),
        }
    }

    /// The rows of weights, as the file has them.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Block]> {
        rows_of(&self.file).chunks_exact(self.width)
    }

    pub(crate) fn output_biases(&self) -> &[i32; OUTPUTS] {
        bytemuck::cast_ref(&self.file[self.file.len() - 1])
    }
}

/// The part of a file between its header and its output biases, which take one block each.
fn rows_of(file: &[Block]) -> &[Block] {
    &file[1..file.len() - 1]
}

/// Inserts rows of zeros for the inputs that an older file lacks, which leaves its scores as they were.
fn add_missing_inputs(file: &mut Vec<Block>) {
    let header: Header = bytemuck::cast(file[0]);
    let stored_inputs = header.inputs as usize;
    if stored_inputs == INPUTS {
        return;
    }
    let width = header.hidden as usize / Block::LEN;
    let end_of_inputs = 1 + stored_inputs * width;
    file.splice(end_of_inputs..end_of_inputs, vec![Block::zeroed(); (INPUTS - stored_inputs) * width]);

    // The header must describe the longer file, so that what `as_bytes` returns can be read again.
    let checksum = crc32fast::hash(bytemuck::cast_slice(&file[1..]));
    file[0] = bytemuck::cast(Header { version: VERSION, inputs: INPUTS as u32, checksum, ..header });
}

/// Whether a hidden layer can have this many units: a multiple of 32, from 32 to [`MAX_HIDDEN`].
pub fn is_valid_width(hidden: usize) -> bool {
    (1..=MAX_HIDDEN).contains(&hidden) && hidden.is_multiple_of(Block::LEN)
}

/// The number of inputs in a version of the file format. Each version adds inputs after those of the one before.
pub fn inputs_of_version(version: u32) -> Option<usize> {
    match version {
        1 => Some(PLACEMENTS),
        2 => Some(INPUTS_BEFORE_PRESSURE),
        3 => Some(INPUTS),
        _ => None,
    }
}

fn file_len(inputs: usize, hidden: usize) -> usize {
    // There is a row for each input, one for the hidden biases, and one for each side of each output.
    let rows = inputs + 1 + 2 * OUTPUTS;
    size_of::<Header>() + rows * hidden * size_of::<i16>() + OUTPUTS * size_of::<i32>()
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
            (changed(12), "format version 7"),
            (changed(20), "unsupported shape"),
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
