//! Corrects the static evaluation by how far it has been from the search's verdict in similar positions.

use bytemuck::Zeroable;

use super::history::Stat;
use crate::eval::Value;
use crate::rules::{Color, Piece, Position};

const INDEX_BITS: u32 = 12;
const TABLES: usize = 4;
const LIMIT: i32 = 1024;

#[derive(Zeroable)]
pub struct Corrections([[[Stat<LIMIT>; 1 << INDEX_BITS]; TABLES]; 2]);

impl Corrections {
    #[inline]
    pub fn get(&self, position: &Position) -> Value {
        let tables = self.0[position.side_to_move() as usize].iter();
        tables.zip(correction_indices(position)).map(|(table, index)| table[index].get()).sum::<Value>() / 16
    }

    /// Learns from a search to `depth` whose value was `error` above the corrected evaluation.
    pub fn learn(&mut self, position: &Position, depth: i32, error: Value) {
        let bonus = (error * depth / 6).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, index) in self.0[position.side_to_move() as usize].iter_mut().zip(correction_indices(position)) {
            table[index].add(bonus);
        }
    }
}

/// Positions are alike if they share the infantry, the two kings, or the squares of one side's other pieces.
#[inline]
fn correction_indices(position: &Position) -> [usize; TABLES] {
    let [white, black] = Color::ALL.map(|color| position.side(color));
    let [white_infantry, black_infantry] = [white, black].map(|side| side[Piece::Pawn] | side[Piece::Soldier]);
    [
        (white_infantry, black_infantry),
        (white[Piece::King], black[Piece::King]),
        (white.all() ^ white_infantry, white[Piece::King]),
        (black.all() ^ black_infantry, black[Piece::King]),
    ]
    .map(|(first, second)| {
        let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mix(mix(first.0) ^ second.0) >> (u64::BITS - INDEX_BITS)) as usize
    })
}
