//! Corrects the static evaluation by how far it has been from the search's verdict in similar positions.

use bytemuck::Zeroable;

use super::history::{PieceTo, Stat, mix};
use super::tunables::correction::*;
use crate::eval::Value;
use crate::rules::{Color, Piece, PositionWithAttacks};

const INDEX_BITS: u32 = 12;
const SLOTS: usize = 2 << INDEX_BITS;
const TABLES: usize = 7;
const LIMIT: i32 = 1024;

#[derive(Zeroable)]
pub struct Corrections([[Stat<LIMIT>; SLOTS]; TABLES]);

/// Where a position's corrections are. Positions are alike if they share the side to move and the infantry, the
/// squares of one side's other pieces, the material, the pieces under attack, or the last move and one before it.
#[derive(Clone, Copy, Default)]
pub struct CorrectionKeys([u16; TABLES]);

impl CorrectionKeys {
    /// `moves` led to the position, the latest first.
    #[inline(always)]
    pub fn new(state: &PositionWithAttacks, moves: [PieceTo; 3]) -> Self {
        let (white, black) = (state.side(Color::White), state.side(Color::Black));
        let white_infantry = white[Piece::Pawn] | white[Piece::Soldier];
        let black_infantry = black[Piece::Pawn] | black[Piece::Soldier];
        let [last, second, third] = moves.map(|mv| mv.index() as u64);
        let key = |first: u64, second: u64| {
            (mix(mix(first) ^ second) >> (u64::BITS - INDEX_BITS)) as u16 | (state.side_to_move() as u16) << INDEX_BITS
        };
        let mut material = 0;
        for piece in &Piece::ALL[..Piece::King as usize] {
            material = material << 6 | u64::from(white[*piece].len() << 3 | black[*piece].len());
        }
        Self([
            key(white_infantry.0, black_infantry.0),
            key((white.all() ^ white_infantry).0, white[Piece::King].0),
            key((black.all() ^ black_infantry).0, black[Piece::King].0),
            key(0, material),
            key((state.theirs().all & state.us().all()).0, (state.ours().all & state.them().all()).0),
            key(0, last << 16 | second),
            key(0, last << 16 | third),
        ])
    }
}

impl Corrections {
    #[inline(always)]
    pub fn get(&self, CorrectionKeys(keys): CorrectionKeys) -> Value {
        let of = |table: usize| self.0[table][usize::from(keys[table]) % SLOTS].get();
        (of(0) * correction_infantry()
            + (of(1) + of(2)) * correction_officers()
            + of(3) * correction_material()
            + of(4) * correction_threats()
            + of(5) * correction_reply()
            + of(6) * correction_follow_up())
            / 1024
    }

    /// Learns from a search to `depth` whose value was `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, CorrectionKeys(keys): CorrectionKeys, depth: i32, error: Value) {
        let bonus = (error * depth * correction_rate() / 256).clamp(-LIMIT / 4, LIMIT / 4);
        (0..TABLES).for_each(|table| self.0[table][usize::from(keys[table]) % SLOTS].add(bonus));
    }
}
