//! Corrects the static evaluation by how far it has been from the search's verdict in similar positions.

use bytemuck::Zeroable;

use super::history::Stat;
use crate::eval::Value;
use crate::rules::{Bitboard, Color, Piece, Position};

const INDEX_BITS: u32 = 12;
const SLOTS: usize = 2 << INDEX_BITS;
const TABLES: usize = 4;
const LIMIT: i32 = 1024;

#[derive(Zeroable)]
pub struct Corrections([[Stat<LIMIT>; SLOTS]; TABLES]);

/// Where a position's corrections are. Positions are alike if they share the side to move and the infantry, the two
/// kings, or the squares of one side's other pieces.
#[derive(Clone, Copy, Default)]
pub struct CorrectionKeys([u16; TABLES]);

impl CorrectionKeys {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let (white, black) = (position.side(Color::White), position.side(Color::Black));
        let white_infantry = white[Piece::Pawn] | white[Piece::Soldier];
        let black_infantry = black[Piece::Pawn] | black[Piece::Soldier];
        let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let key = |first: Bitboard, second: Bitboard| {
            (mix(mix(first.0) ^ second.0) >> (u64::BITS - INDEX_BITS)) as u16
                | (position.side_to_move() as u16) << INDEX_BITS
        };
        Self([
            key(white_infantry, black_infantry),
            key(white[Piece::King], black[Piece::King]),
            key(white.all() ^ white_infantry, white[Piece::King]),
            key(black.all() ^ black_infantry, black[Piece::King]),
        ])
    }
}

impl Corrections {
    #[inline(always)]
    pub fn get(&self, CorrectionKeys(keys): CorrectionKeys) -> Value {
        (0..TABLES).map(|table| self.0[table][usize::from(keys[table]) % SLOTS].get()).sum::<Value>() / 16
    }

    /// Learns from a search to `depth` whose value was `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, CorrectionKeys(keys): CorrectionKeys, depth: i32, error: Value) {
        let bonus = (error * depth / 6).clamp(-LIMIT / 4, LIMIT / 4);
        (0..TABLES).for_each(|table| self.0[table][usize::from(keys[table]) % SLOTS].add(bonus));
    }
}
