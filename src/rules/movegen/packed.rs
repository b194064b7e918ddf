//! Moves as the bits of [`Move::to_bits`], which a vector instruction writes a whole set at a time.

use super::MAX_MOVES;
use crate::platform::cpu::Cpu;
use crate::rules::types::{Bitboard, Move, Square};

/// How the moves of one set follow from their targets: a move's bits are `target * scale + offset`.
///
/// The origin takes the low six bits and the target the next six. So a scale of 64 writes the target alone, and the
/// offset is the origin. A scale of 65 writes the target in both fields, and the offset steps back to the origin.
#[derive(Clone, Copy)]
pub struct Encoding {
    scale: u16,
    offset: u16,
}

impl Encoding {
    /// The moves of the piece on `origin`.
    #[inline(always)]
    pub fn from_square(origin: Square) -> Self {
        Self { scale: 64, offset: origin.index() as u16 }
    }

    /// Moves that all go `step` indices.
    #[inline(always)]
    pub fn by_step(step: i8) -> Self {
        Self { scale: 65, offset: -step as u16 }
    }

    /// The same moves as promotions.
    #[inline(always)]
    pub fn promoting(self) -> Self {
        Self { offset: self.offset.wrapping_add(Move::PROMOTION), ..self }
    }

    /// The move that lands on `target`.
    #[inline(always)]
    pub fn to(self, target: Square) -> Move {
        Move::from_nonzero_bits((target.index() as u16 * self.scale).wrapping_add(self.offset))
    }
}

/// A list of moves, as their bits.
pub struct PackedMoves {
    /// There is room for a whole register past the last move.
    bits: [u16; MAX_MOVES + 32],
    len: usize,
}

impl PackedMoves {
    #[inline(always)]
    pub fn new() -> Self {
        Self { bits: [0; MAX_MOVES + 32], len: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, cpu: impl Cpu, encoding: Encoding, targets: Bitboard) {
        if let Some(out) = self.bits[self.len..].first_chunk_mut() {
            cpu.write_set_bits(targets.0, encoding.scale, encoding.offset, out);
        }
        self.len += targets.len() as usize;
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.bits[..self.len]
    }

    /// The moves, with zeros after them up to a multiple of `lanes`.
    #[inline(always)]
    pub fn padded(&mut self, lanes: usize) -> &[u16] {
        self.bits[self.len..][..lanes].fill(0);
        &self.bits[..self.len.next_multiple_of(lanes)]
    }
}
