//! Positions as a table numbers them.
//!
//! The colours are flipped so that White is to move, and the board is mirrored so that Red's king is on files a to c.
//! The number's digits are then Red's king, White's king, and the other pieces in the order of their material. No move
//! of White's changes the first digit, or needs the mirror.

use arrayvec::ArrayVec;

use super::material::{MAX_PIECES, Material, order};
use crate::rules::{Bitboard, Color, Move, Piece, Position, Square};

const SQUARES: usize = 48;
/// The squares of Red's king: half the board, short of its goal.
pub const RED_KINGS: usize = 21;
/// The squares of White's king: the board, short of its goal.
pub const WHITE_KINGS: usize = 42;

/// A one in each byte.
const BYTES: u64 = u64::MAX / 255;

/// Pieces on squares, with White to move. Unlike a [`Position`] it need not be valid.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub material: Material,
    /// A byte for each piece, lowest first in the order of the digits, so that one operation flips them all.
    squares: u64,
}

#[inline]
fn digit(square: Square) -> usize {
    usize::from(square.rank() * Square::FILES + square.file())
}

#[inline]
fn square_of(digit: usize) -> Square {
    Square::from_index(digit / 6 * 8 + digit % 6)
}

impl Material {
    /// The number of placements with the kings on two given squares.
    #[inline]
    pub fn placements_per_kings(self) -> usize {
        [1, SQUARES, SQUARES * SQUARES, SQUARES * SQUARES * SQUARES][self.pieces() - 2]
    }

    /// The number of placements, valid or not.
    #[inline]
    pub fn placements(self) -> usize {
        RED_KINGS * WHITE_KINGS * self.placements_per_kings()
    }
}

impl Placement {
    /// The position as its side to move sees it, unless it has too many pieces.
    pub fn of(position: &Position) -> Option<Self> {
        let placement = Self::new(position.iter())?;
        Some(if position.side_to_move() == Color::White { placement } else { placement.flipped() })
    }

    fn new(pieces: impl Iterator<Item = (Color, Piece, Square)>) -> Option<Self> {
        let mut sorted = ArrayVec::<_, MAX_PIECES>::new();
        for piece in pieces {
            sorted.try_push(piece).ok()?;
        }
        sorted.sort_unstable_by_key(|&(color, piece, _)| match piece {
            Piece::King => (0, order(!color, piece)),
            _ => (1, order(color, piece)),
        });
        Some(Self {
            material: Material::new(sorted[2..].iter().map(|&(color, piece, _)| (color, piece)))?,
            squares: sorted.iter().rfold(0, |squares, &(.., square)| squares << 8 | square.index() as u64),
        })
    }

    /// The placement with this number.
    #[inline]
    pub fn at(material: Material, mut index: usize) -> Self {
        let mut squares = 0;
        let mut put = |digit| squares = squares << 8 | square_of(digit).index() as u64;
        for _ in 2..material.pieces() {
            put(index % SQUARES);
            index /= SQUARES;
        }
        put(index % WHITE_KINGS);
        index /= WHITE_KINGS;
        put((index / 3 + 1) * 6 + index % 3);
        Self { material, squares }
    }

    /// The placement's number. Neither king may be home.
    #[inline]
    pub fn index(self) -> usize {
        let normal = self.normalized();
        let red_king = usize::from((normal.square(0).rank() - 1) * 3 + normal.square(0).file());
        let kings = red_king * WHITE_KINGS + digit(normal.square(1));
        (2..self.material.pieces()).fold(kings, |index, slot| index * SQUARES + digit(normal.square(slot)))
    }

    /// The placement or its mirror image, whichever is numbered.
    #[inline]
    pub fn normalized(self) -> Self {
        let files = self.squares & (7 * BYTES);
        let mirrored = (self.squares ^ files) | (5 * BYTES - files);
        if self.square(0).file() < Square::FILES / 2 { self } else { Self { squares: mirrored, ..self } }
    }

    /// The same pieces as the other side sees them, which passes the turn.
    #[inline]
    pub fn flipped(self) -> Self {
        let kings = (self.squares as u16).swap_bytes();
        let [_, _, a, b, c, ..] = self.squares.to_le_bytes();
        let [a, b, c] = self.material.swap_sides([a, b, c]);
        let squares = u64::from(kings) | u64::from_le_bytes([0, 0, a, b, c, 0, 0, 0]);
        Self { material: self.material.swapped(), squares: squares ^ (56 * BYTES) }
    }

    /// The placement after a move of White's, as Red sees it.
    #[inline]
    pub fn after(self, mv: Move) -> Self {
        let slot_of = |square| (1..self.material.pieces()).find(|&slot| self.square(slot) == square);
        match (slot_of(mv.from()), slot_of(mv.to())) {
            (Some(slot), None) if !mv.is_promotion() => {
                let change = (mv.from().index() ^ mv.to().index()) as u64;
                Self { squares: self.squares ^ change << (8 * slot), ..self }.flipped()
            }
            _ => self.after_conversion(mv).flipped(),
        }
    }

    fn after_conversion(self, mv: Move) -> Self {
        let left = self.pieces().filter(|&(.., square)| square != mv.to()).map(|(color, piece, square)| {
            let landed = if mv.is_promotion() { Piece::Queen } else { piece };
            if square == mv.from() { (color, landed, mv.to()) } else { (color, piece, square) }
        });
        Self::new(left).expect("a move adds no piece")
    }

    #[inline]
    fn square(self, slot: usize) -> Square {
        Square::from_index((self.squares >> (8 * slot)) as usize & 63)
    }

    #[inline]
    pub fn king(self, color: Color) -> Square {
        self.square(!color as usize)
    }

    /// The pieces beside the kings.
    #[inline]
    pub fn others(self) -> impl Iterator<Item = (Color, Piece, Square)> {
        self.material.others().enumerate().map(move |(other, (color, piece))| (color, piece, self.square(2 + other)))
    }

    fn pieces(self) -> impl Iterator<Item = (Color, Piece, Square)> {
        Color::ALL.map(|color| (color, Piece::King, self.king(color))).into_iter().chain(self.others())
    }

    /// Gives `visit` each of White's pieces, its square, and the numbers that a normalized placement has with that
    /// piece elsewhere.
    #[inline]
    pub fn visit_white(self, mut visit: impl FnMut(Piece, Square, Moved)) {
        let (index, mut stride) = (self.index(), self.material.placements_per_kings());
        let moved = |square, stride| Moved { first: index - digit(square) * stride, stride };
        visit(Piece::King, self.square(1), moved(self.square(1), stride));
        for (_, piece, square) in self.others().take_while(|&(color, ..)| color == Color::White) {
            stride /= SQUARES;
            visit(piece, square, moved(square, stride));
        }
    }

    #[inline]
    pub fn occupied(self) -> Bitboard {
        (0..self.material.pieces()).map(|slot| self.square(slot)).collect()
    }

    /// Whether Red has won the race.
    #[inline]
    pub fn is_race_over(self) -> bool {
        Bitboard::goal(Color::Black).contains(self.king(Color::Black))
    }

    /// Whether each piece has a square of its own, no pawn is on an edge rank and Red is not in check.
    #[inline]
    pub fn is_valid(self) -> bool {
        let (occupied, edges) = (self.occupied(), Bitboard::goal(Color::White) | Bitboard::goal(Color::Black));
        let checks =
            |piece: Piece, square| piece.attacks(Color::White, square, occupied).contains(self.king(Color::Black));
        occupied.len() as usize == self.material.pieces()
            && !checks(Piece::King, self.king(Color::White))
            && !self.others().any(|(color, piece, square)| {
                (piece == Piece::Pawn && edges.contains(square)) || (color == Color::White && checks(piece, square))
            })
    }

    /// The position, if the rules hold it valid. They know nothing of [`Placement::is_valid`].
    pub fn position(self) -> Option<Position> {
        let apart = self.occupied().len() as usize == self.material.pieces();
        apart.then(|| Position::from_pieces(self.pieces()))?.ok()
    }
}

/// The placements that differ in the square of one piece.
#[derive(Clone, Copy)]
pub struct Moved {
    first: usize,
    stride: usize,
}

impl Moved {
    /// The number of the one that has it on `square`.
    #[inline]
    pub fn to(self, square: Square) -> usize {
        self.first + digit(square) * self.stride
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placements_follow_positions() {
        let mut rng = fastrand::Rng::with_seed(1);
        for material in Material::up_to(MAX_PIECES).into_iter().flat_map(Material::sides) {
            for index in (0..20).map(|_| rng.usize(..material.placements())) {
                let placement = Placement::at(material, index);
                assert_eq!(placement.index(), index);
                let position = placement.position();
                assert_eq!(placement.is_valid(), position.is_some(), "{placement:?}");
                let Some(position) = position else { continue };
                for mv in position.legal_moves() {
                    let (ours, theirs) = (placement.after(mv), Placement::of(&position.after(mv)).unwrap());
                    assert_eq!((ours.material, ours.position()), (theirs.material, theirs.position()));
                }
            }
        }
    }
}
