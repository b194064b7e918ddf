//! One position of training data, in 32 bytes.

use bytemuck::{Pod, Zeroable};

use super::points::expected_points;
use crate::rules::{Bitboard, Color, Move, Piece, Position, Square};

/// A game starts with this many pieces and never gains one.
pub(super) const MAX_PIECES: usize = 24;

// The results, in half-points.
const LOSS: u8 = 0;
const DRAW: u8 = 1;
const WIN: u8 = 2;
/// Stands in for the result of a leaf, which belongs to no game.
const NO_RESULT: u8 = 3;

/// A number from 0 to 3 in the low two bits of a byte, and a square in the other six.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct NumberAndSquare(u8);

impl NumberAndSquare {
    fn new(number: u8, square: Square) -> Self {
        Self(number | (square.index() as u8) << 2)
    }

    fn number(self) -> u8 {
        self.0 & 0b11
    }

    fn square(self) -> Square {
        Square::from_index(usize::from(self.0 >> 2))
    }
}

/// A position, the search's score and move for it, and how its game ended, unless it is a [leaf](Self::leaf).
/// The layout is that of the data file.
///
/// ```
/// use crossroads::training::Sample;
/// use crossroads::{Color, Position};
///
/// let mut sample = Sample::new(&Position::default(), 30);
/// sample.set_winner(Color::White);
/// assert_eq!(sample.result(), 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// White's squares and Red's, little-endian.
    sides: [[u8; 8]; 2],
    /// The kind of each piece from a1 upward, in four bits each. The low half of a byte comes first.
    kinds: [u8; MAX_PIECES / 2],
    /// The value for the side to move, little-endian.
    score: [u8; 2],
    /// 0 for White to move or 1 for Red, and the square that the best move leaves.
    side_and_from: NumberAndSquare,
    /// Half-points for the side to move or [`NO_RESULT`], and the square that the best move reaches.
    result_and_to: NumberAndSquare,
}

impl Sample {
    /// A sample with the given value for the side to move. Its game is a draw until a winner is set.
    pub fn new(position: &Position, score: i16) -> Self {
        let mut kinds = [0; MAX_PIECES / 2];
        for (index, (_, piece, _)) in position.iter().enumerate() {
            kinds[index / 2] |= (piece as u8) << (index % 2 * 4);
        }
        Self {
            sides: Color::ALL.map(|color| position.side(color).all().0.to_le_bytes()),
            kinds,
            score: score.to_le_bytes(),
            side_and_from: NumberAndSquare(position.side_to_move() as u8),
            result_and_to: NumberAndSquare(DRAW),
        }
    }

    /// A sample of a *leaf*: a position that a search evaluated, recorded with no game and no result.
    pub fn leaf(position: &Position, score: i16) -> Self {
        Self { result_and_to: NumberAndSquare(NO_RESULT), ..Self::new(position, score) }
    }

    /// Whether this is a [leaf](Self::leaf).
    pub fn is_leaf(&self) -> bool {
        self.result_and_to.number() == NO_RESULT
    }

    /// The same sample with the search's best move, which must neither capture nor promote.
    pub fn with_best_move(self, mv: Move) -> Self {
        Self {
            side_and_from: NumberAndSquare::new(self.side_and_from.number(), mv.from()),
            result_and_to: NumberAndSquare::new(self.result_and_to.number(), mv.to()),
            ..self
        }
    }

    /// The search's best move. The samples of format version 1 have none.
    pub fn best_move(&self) -> Option<Move> {
        let from = self.side_and_from.square();
        let to = self.result_and_to.square();
        (from != to).then(|| Move::new(from, to, false))
    }

    /// Records who won the game.
    pub fn set_winner(&mut self, winner: Color) {
        let result = if winner == self.side_to_move() { WIN } else { LOSS };
        self.result_and_to = NumberAndSquare::new(result, self.result_and_to.square());
    }

    /// The side to move, to which the score and the result belong.
    pub fn side_to_move(&self) -> Color {
        if self.side_and_from.number() == 0 { Color::White } else { Color::Black }
    }

    /// Replaces the value for the side to move.
    pub fn set_score(&mut self, score: i16) {
        self.score = score.to_le_bytes();
    }

    /// Whether this position could come later in the same game as `earlier`: the winner is the same, and neither side
    /// has gained a piece. The files do not mark where games end, so this is how the end is found.
    pub(super) fn could_follow(&self, earlier: &Self) -> bool {
        if self.is_leaf() || earlier.is_leaf() {
            return false;
        }
        let material = self.material();
        let earlier_material = earlier.material();
        let mut counts = material.as_flattened().iter().zip(earlier_material.as_flattened());
        self.whites_result() == earlier.whites_result() && counts.all(|(now, before)| now <= before)
    }

    /// White's half-points. The sample must not be a leaf.
    fn whites_result(&self) -> u8 {
        let result = self.result_and_to.number();
        if self.side_to_move() == Color::White { result } else { WIN - result }
    }

    /// The number of pieces of each colour and kind. A queen counts as the pawn that it once was.
    fn material(&self) -> [[u8; Piece::COUNT]; 2] {
        let mut counts = [[0; Piece::COUNT]; 2];
        for (color, piece, _) in self.pieces() {
            let unpromoted = if piece == Piece::Queen { Piece::Pawn } else { piece };
            counts[color as usize][unpromoted as usize] += 1;
        }
        counts
    }

    /// The search's value for the side to move.
    pub fn score(&self) -> i16 {
        i16::from_le_bytes(self.score)
    }

    /// The points that the side to move went on to score: 0, ½ or 1.
    ///
    /// A leaf has no result, so it gives the points that its score predicts.
    pub fn result(&self) -> f32 {
        if self.is_leaf() {
            return expected_points(self.score().into());
        }
        f32::from(self.result_and_to.number()) / 2.0
    }

    fn side(&self, color: Color) -> Bitboard {
        Bitboard(u64::from_le_bytes(self.sides[color as usize]))
    }

    /// The position, or `None` if the sample is damaged.
    pub fn position(&self) -> Option<Position> {
        if !self.is_well_formed() {
            return None;
        }
        Position::from_pieces(self.pieces(), self.side_to_move()).ok()
    }

    /// The pieces from a1 upward. Any whose kind is invalid are left out.
    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (Color, Piece, Square)> {
        let white = self.side(Color::White);
        let occupied = white | self.side(Color::Black);
        occupied.into_iter().zip(0..MAX_PIECES).filter_map(move |(square, index)| {
            let kind = (self.kinds[index / 2] >> (index % 2 * 4)) & 0xf;
            let piece = *Piece::ALL.get(usize::from(kind))?;
            let color = if white.contains(square) { Color::White } else { Color::Black };
            Some((color, piece, square))
        })
    }

    /// Whether the bytes describe a board with one king for each side, and either no move or one from a piece of the
    /// side to move to an empty square. The trainers accept nothing else.
    pub fn is_well_formed(&self) -> bool {
        let white = self.side(Color::White);
        let black = self.side(Color::Black);
        let mut pieces = 0;
        let mut kings = [0; 2];
        for (color, piece, _) in self.pieces() {
            pieces += 1;
            kings[color as usize] += u8::from(piece == Piece::King);
        }
        let from = self.side_and_from.square();
        let to = self.result_and_to.square();
        let has_no_move = from.index() == 0 && to.index() == 0;
        let empty = Bitboard::BOARD - white - black;
        let has_move = self.side(self.side_to_move()).contains(from) && empty.contains(to);
        (has_no_move || has_move)
            && !white.intersects(black)
            && ((white | black) - Bitboard::BOARD).is_empty()
            && pieces == (white | black).len()
            && kings == [1, 1]
            && self.side_and_from.number() <= 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_the_winner_keeps_the_best_move() {
        let position: Position = "k5/5P/2n3/6/6/6/1V4/5K b".parse().unwrap();
        assert_eq!(Sample::new(&position, -7).best_move(), None);
        for mv in position.legal_moves() {
            let mut sample = Sample::new(&position, -7).with_best_move(mv);
            sample.set_winner(Color::Black);
            assert!(sample.is_well_formed());
            assert_eq!((sample.best_move(), sample.side_to_move(), sample.result()), (Some(mv), Color::Black, 1.0));
        }
    }

    #[test]
    fn a_move_that_does_not_fit_the_board_is_damage() {
        let sample = Sample::new(&Position::default(), 0);
        for (name, is_well_formed) in [("e2e3", true), ("e3e4", false), ("e7e6", false), ("e1e2", false)] {
            let mv = Move::from_coordinates(name).unwrap();
            assert_eq!(sample.with_best_move(mv).is_well_formed(), is_well_formed, "{name}");
        }
    }

    #[test]
    fn stored_samples_of_version_2_have_a_legal_best_move() {
        let file = include_bytes!("../../tests/samples/training/v2.data");
        let samples: &[Sample] = bytemuck::cast_slice(&file[16..]);
        assert_eq!(samples.len(), 100);
        for sample in samples {
            let position = sample.position().unwrap();
            assert!(position.is_legal(sample.best_move().unwrap()), "{position}");
        }
    }

    #[test]
    fn stored_leaves_are_told_from_the_game_before_them() {
        let file = include_bytes!("../../tests/samples/training/v2-leaves.data");
        let samples: &[Sample] = bytemuck::cast_slice(&file[16..]);
        assert!(samples.iter().all(Sample::is_well_formed));
        let are_leaves: Vec<_> = samples.iter().map(Sample::is_leaf).collect();
        assert_eq!(are_leaves, [[false; 10], [true; 10]].concat());
    }

    #[test]
    fn a_leaf_belongs_to_no_game() {
        let position = Position::default();
        let mv = Move::from_coordinates("e2e3").unwrap();
        let leaf = Sample::leaf(&position, 200).with_best_move(mv);
        assert!(leaf.is_well_formed() && leaf.is_leaf());
        assert_eq!(leaf.best_move(), Some(mv));
        assert!((leaf.result() - 0.731).abs() < 0.001);

        let played = Sample::new(&position, 0);
        assert!(played.could_follow(&played));
        assert!(!leaf.could_follow(&leaf) && !leaf.could_follow(&played) && !played.could_follow(&leaf));
    }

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
