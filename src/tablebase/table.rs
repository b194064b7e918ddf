//! One material's file: see `docs/endgames.md`.

use std::io;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::{Material, Placement, TableValue};

const MAGIC: [u8; 12] = *b"XROADS-ENDG\n";
const VERSION: u32 = 1;
/// The entries that are compressed together: every placement of the last two pieces. A probe unpacks one block.
const BLOCK: usize = 48 * 48;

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
pub enum Fault {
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

/// The values of a stored material with either side to move, held as in the file.
pub struct Table {
    material: Material,
    file: Vec<u8>,
}

impl Table {
    /// The file for a stored material, given the entries of each of its [sides](Material::sides).
    pub fn encode(material: Material, sides: &[Vec<u8>]) -> Vec<u8> {
        let blocks = || sides.iter().flat_map(|entries| entries.chunks(BLOCK));
        let (mut offsets, mut packed) = (vec![0], Vec::new());
        for block in blocks() {
            packed.extend(lz4_flex::block::compress(block));
            offsets.push(packed.len() as u32);
        }
        let body: Vec<u8> = offsets.into_iter().flat_map(u32::to_le_bytes).chain(packed).collect();
        let checksum = crc32fast::hash(&body).to_le_bytes();
        let header = Header { magic: MAGIC, version: VERSION.to_le_bytes(), name: name(material), checksum };
        [bytemuck::bytes_of(&header), &body].concat()
    }

    /// No file of `material` is this long.
    pub(super) fn size_limit(material: Material) -> u64 {
        4 * material.placements() as u64
    }

    pub(super) fn new(material: Material, file: Vec<u8>) -> Result<Self, Fault> {
        if !file.starts_with(&MAGIC) {
            return Err(Fault::Foreign);
        }
        let (header, body) = file.split_at_checked(size_of::<Header>()).ok_or(Fault::Checksum)?;
        let header: &Header = bytemuck::from_bytes(header);
        match u32::from_le_bytes(header.version) {
            VERSION if header.name != name(material) => Err(Fault::OtherMaterial),
            VERSION if header.checksum != crc32fast::hash(body).to_le_bytes() => Err(Fault::Checksum),
            VERSION => Ok(Self { material, file }),
            version => Err(Fault::Version(version)),
        }
    }

    /// The value of a valid placement of this material, with either side to move.
    pub(super) fn probe(&self, placement: Placement) -> Result<TableValue, Fault> {
        let (index, mut block) = (placement.index(), [0; BLOCK]);
        let len = self.unpack(placement.material, index / BLOCK, &mut block)?;
        block[..len].get(index % BLOCK).copied().map(TableValue::from_byte).ok_or(Fault::Block)
    }

    /// Every entry of one of the material's sides.
    pub(super) fn entries(&self, side: Material) -> Result<Vec<u8>, Fault> {
        let mut entries = vec![0; side.placements()];
        for (number, block) in entries.chunks_mut(BLOCK).enumerate() {
            if self.unpack(side, number, block)? != block.len() {
                return Err(Fault::Block);
            }
        }
        Ok(entries)
    }

    fn unpack(&self, side: Material, number: usize, block: &mut [u8]) -> Result<usize, Fault> {
        let per_side = side.placements().div_ceil(BLOCK);
        let number = if side == self.material { number } else { per_side + number };
        let offsets_len = (self.material.sides().count() * per_side + 1) * size_of::<u32>();
        let (offsets, packed) = self.file[size_of::<Header>()..].split_at_checked(offsets_len).ok_or(Fault::Block)?;
        let offset = |number: usize| u32::from_le_bytes(offsets.as_chunks().0[number]) as usize;
        let packed = packed.get(offset(number)..offset(number + 1)).ok_or(Fault::Block)?;
        lz4_flex::block::decompress_into(packed, block).map_err(|_| Fault::Block)
    }
}

fn name(material: Material) -> [u8; 8] {
    let name = material.to_string();
    std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(b' '))
}
