//! The file of one endgame table: a header, the offsets of its blocks, and the blocks, each compressed with LZ4.
//! `docs/endgames.md` describes the format.

use std::io;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::material::Material;
use super::placement::Placement;
use super::value::TableValue;
use crate::rules::Square;

const MAGIC: [u8; 12] = *b"XROADS-ENDG\n";
const VERSION: u32 = 1;
/// The number of entries that are compressed together, which is every placement of the last two pieces. A probe
/// unpacks one block.
const BLOCK_ENTRIES: usize = Square::COUNT * Square::COUNT;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 12],
    version: [u8; 4],
    /// The material's name, padded with spaces.
    name: [u8; 8],
    /// The CRC-32 of everything after the header.
    checksum: [u8; 4],
}

/// Why a file or a folder cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Io(Arc<io::Error>),
    #[error("the folder holds no endgame table; `crossroads tablebase generate` makes them")]
    NoTables,
    #[error("a table is named after its material, with the stronger side first, as in KVvKC.xtb")]
    Name,
    #[error("not a Crossroads endgame table")]
    Foreign,
    #[error("the table has format version {0}, but this program reads version {VERSION}")]
    Version(u32),
    #[error("the table is damaged, or is that of another material than its name says")]
    OtherMaterial,
    #[error("the table is damaged: its checksum does not match")]
    Checksum,
    #[error("the table is damaged: a block cannot be unpacked")]
    Block,
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error.into())
    }
}

/// The values of one material with either side to move, compressed as in its file. [`solve`](super::solve) makes one.
pub struct EndgameTable {
    /// The [stored](Material::stored) form of the material.
    material: Material,
    file: Vec<u8>,
}

impl EndgameTable {
    /// The material, in the form that [names the file](super::file_name).
    pub fn material(&self) -> Material {
        self.material
    }

    /// The contents of the table's file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file
    }

    /// Compresses the [sides](Material::sides) of a stored material.
    pub(super) fn from_sides(material: Material, sides: &[UnpackedSide]) -> Self {
        let mut offsets = vec![0];
        let mut blocks = Vec::new();
        for side in sides {
            for block in side.entries.chunks(BLOCK_ENTRIES) {
                blocks.extend(lz4_flex::block::compress(block));
                offsets.push(blocks.len() as u32);
            }
        }
        let mut body: Vec<u8> = offsets.into_iter().flat_map(u32::to_le_bytes).collect();
        body.extend(blocks);
        let header = Header {
            magic: MAGIC,
            version: VERSION.to_le_bytes(),
            name: padded_name(material),
            checksum: crc32fast::hash(&body).to_le_bytes(),
        };
        Self { material, file: [bytemuck::bytes_of(&header), &body].concat() }
    }

    /// An upper bound on the length of a file of `material`. It is twice the uncompressed entries of both sides.
    pub(super) fn size_limit(material: Material) -> u64 {
        4 * material.placements() as u64
    }

    /// Checks that `file` is an undamaged table of the stored `material`.
    pub(super) fn from_file(material: Material, file: Vec<u8>) -> Result<Self, Fault> {
        if !file.starts_with(&MAGIC) {
            return Err(Fault::Foreign);
        }
        let (header, body) = file.split_at_checked(size_of::<Header>()).ok_or(Fault::Checksum)?;
        let header: &Header = bytemuck::from_bytes(header);
        let version = u32::from_le_bytes(header.version);
        if version != VERSION {
            return Err(Fault::Version(version));
        }
        if header.name != padded_name(material) {
            return Err(Fault::OtherMaterial);
        }
        if header.checksum != crc32fast::hash(body).to_le_bytes() {
            return Err(Fault::Checksum);
        }
        Ok(Self { material, file })
    }

    /// The value of a valid placement of this material, with either side to move.
    pub(super) fn probe(&self, placement: Placement) -> Result<TableValue, Fault> {
        let index = placement.index();
        let mut block = [0; BLOCK_ENTRIES];
        let len = self.unpack_block(placement.material, index / BLOCK_ENTRIES, &mut block)?;
        let entry = block[..len].get(index % BLOCK_ENTRIES).ok_or(Fault::Block)?;
        Ok(TableValue::from_byte(*entry))
    }

    /// Every entry of one of the material's sides.
    pub(super) fn unpack(&self, side: Material) -> Result<UnpackedSide, Fault> {
        let mut entries = vec![0; side.placements()];
        for (number, block) in entries.chunks_mut(BLOCK_ENTRIES).enumerate() {
            if self.unpack_block(side, number, block)? != block.len() {
                return Err(Fault::Block);
            }
        }
        Ok(UnpackedSide::new(side, entries))
    }

    /// Unpacks one block of a side into `entries`, and returns the number of entries that it held.
    fn unpack_block(&self, side: Material, number: usize, entries: &mut [u8]) -> Result<usize, Fault> {
        let blocks_per_side = side.placements().div_ceil(BLOCK_ENTRIES);
        // The blocks of the stored side come first, and a last offset marks the end of the last block.
        let number = if side == self.material { number } else { blocks_per_side + number };
        let offset_count = self.material.sides().count() * blocks_per_side + 1;

        let body = &self.file[size_of::<Header>()..];
        let (offsets, blocks) = body.split_at_checked(offset_count * size_of::<u32>()).ok_or(Fault::Block)?;
        let (offsets, _) = offsets.as_chunks();
        let start = u32::from_le_bytes(offsets[number]) as usize;
        let end = u32::from_le_bytes(offsets[number + 1]) as usize;
        let block = blocks.get(start..end).ok_or(Fault::Block)?;
        lz4_flex::block::decompress_into(block, entries).map_err(|_| Fault::Block)
    }
}

/// The uncompressed entries of a material with its first side to move. A clone shares them.
#[derive(Clone)]
pub(super) struct UnpackedSide {
    pub material: Material,
    pub entries: Arc<Vec<u8>>,
}

impl UnpackedSide {
    pub fn new(material: Material, entries: Vec<u8>) -> Self {
        Self { material, entries: Arc::new(entries) }
    }

    /// The value of a valid placement of this material.
    #[inline]
    pub fn value(&self, placement: Placement) -> TableValue {
        TableValue::from_byte(self.entries[placement.index()])
    }
}

fn padded_name(material: Material) -> [u8; 8] {
    let name = material.to_string();
    let mut padded = [b' '; 8];
    padded[..name.len()].copy_from_slice(name.as_bytes());
    padded
}
