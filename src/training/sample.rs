//! One position of training data, in 32 bytes.

use bytemuck::{Pod, Zeroable};

use crate::rules::{Bitboard, Color, Piece, Position, Square};

/// A game starts with this many pieces and never gains one.
pub const MAX_PIECES: usize = 24;

/// A position, the search's score for it, and how its game ended. The layout is that of the data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// White's squares and Red's, little-endian.
    sides: [[u8; 8]; 2],
    /// The kind of each piece from a1 upward, low half of the byte first.
    kinds: [u8; MAX_PIECES / 2],
    /// The value for the side to move, little-endian.
    score: [u8; 2],
    /// 0 for White to move, 1 for Red.
    side_to_move: u8,
    /// Half-points for the side to move.
    result: u8,
}

impl Sample {
    /// A sample whose game is drawn until [`Sample::set_winner`] says otherwise.
    pub fn new(position: &Position, score: i16) -> Self {
        let mut kinds = [0; MAX_PIECES / 2];
        for (index, (_, piece, _)) in position.iter().enumerate() {
            kinds[index / 2] |= (piece as u8) << (index % 2 * 4);
        }
        Self {
            sides: Color::ALL.map(|color| position.side(color).all().0.to_le_bytes()),
            kinds,
            score: score.to_le_bytes(),
            side_to_move: position.side_to_move() as u8,
            result: 1,
        }
    }

    pub fn set_winner(&mut self, winner: Color) {
        self.result = if winner == self.side_to_move() { 2 } else { 0 };
    }

    pub fn side_to_move(&self) -> Color {
        if self.side_to_move == 0 { Color::White } else { Color::Black }
    }

    pub fn set_score(&mut self, score: i16) {
        self.score = score.to_le_bytes();
    }

    /// Whether this position could come later in the same game as `earlier`: it has the same winner, and no piece more.
    pub fn could_follow(&self, earlier: &Self) -> bool {
        let white_result = |of: &Self| if of.side_to_move == 0 { of.result } else { 2_u8.wrapping_sub(of.result) };
        let mut gained = [[0_i8; Piece::COUNT]; 2];
        for (sample, sign) in [(self, 1), (earlier, -1)] {
            for (color, piece, _) in sample.pieces() {
                let born = if piece == Piece::Queen { Piece::Pawn } else { piece };
                gained[color as usize][born as usize] += sign;
            }
        }
        white_result(self) == white_result(earlier) && gained.as_flattened().iter().all(|&count| count <= 0)
    }

    pub fn score(&self) -> i16 {
        i16::from_le_bytes(self.score)
    }

    /// The points that the side to move went on to score: 0, ½ or 1.
    pub fn result(&self) -> f32 {
        f32::from(self.result) / 2.0
    }

    fn side(&self, color: Color) -> Bitboard {
        Bitboard(u64::from_le_bytes(self.sides[color as usize]))
    }

    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (Color, Piece, Square)> {
        let (white, black) = (self.side(Color::White), self.side(Color::Black));
        (white | black).into_iter().zip(0..MAX_PIECES).filter_map(move |(square, index)| {
            let piece = Piece::ALL.get(usize::from(self.kinds[index / 2] >> (index % 2 * 4) & 15))?;
            Some((if white.contains(square) { Color::White } else { Color::Black }, *piece, square))
        })
    }

    /// Whether the bytes describe a board with two kings, as anything that the trainer reads must.
    pub fn is_well_formed(&self) -> bool {
        let (white, black) = (self.side(Color::White), self.side(Color::Black));
        let (mut pieces, mut kings) = (0, [0; 2]);
        for (color, piece, _) in self.pieces() {
            pieces += 1;
            kings[color as usize] += u8::from(piece == Piece::King);
        }
        !white.intersects(black)
            && ((white | black) - Bitboard::BOARD).is_empty()
            && pieces == (white | black).len()
            && kings == [1, 1]
            && self.side_to_move <= 1
            && self.result <= 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_game_shows_by_a_new_piece_or_another_winner() {
        let sample = |fen: &str, winner| {
            let mut sample = Sample::new(&fen.parse().unwrap(), 0);
            sample.set_winner(winner);
            sample
        };
        let earlier = sample("k5/5P/2n3/6/6/6/1V4/5K w", Color::White);
        assert!(sample("6/k5/6/6/6/4Q1/6/5K b", Color::White).could_follow(&earlier));
        assert!(!sample("6/k5/6/6/6/4Q1/6/5K b", Color::Black).could_follow(&earlier));
        assert!(!sample("6/k5/6/6/6/4C1/6/5K b", Color::White).could_follow(&earlier));
    }
}
