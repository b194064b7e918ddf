//! The index of a position in its table.
//!
//! The colours are flipped so that White is to move, and the board is mirrored so that Red's king is on files a to c.
//! The index is then a number with a digit for each piece: first Red's king, then White's king, and then the other
//! pieces in the order of their material. No move of White's changes the first digit, or calls for the mirror again.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::material::{KINGS, MAX_PIECES, Material, piece_order};
use crate::rules::{Bitboard, Color, Move, Piece, Position, Square};

const FILES: usize = Square::FILES as usize;
/// The files that Red's king can be on after mirroring.
const RED_KING_FILES: usize = FILES / 2;
/// The number of squares for Red's king: half the board, without its goal rank.
pub(super) const RED_KINGS: usize = 21;
/// The number of squares for White's king: the board, without its goal rank.
pub(super) const WHITE_KINGS: usize = 42;
/// The number of placements that a thread takes at a time, where each can be worked on by itself.
pub(super) const CHUNK_PLACEMENTS: usize = 4096;

/// The slots of the kings in a [`Placement`]. The other pieces follow them.
const RED_KING_SLOT: usize = 0;
const WHITE_KING_SLOT: usize = 1;

/// A square's index has the file in its low three bits and the rank in the next three.
const FILE_BITS: u64 = 0o07;
const RANK_BITS: u64 = 0o70;
const RANK_STRIDE: usize = 8;
/// Multiplying by this repeats a byte in every slot.
const EVERY_SLOT: u64 = 0x0101_0101_0101_0101;

/// Pieces on squares, with White to move. Unlike a [`Position`] it need not be valid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub material: Material,
    /// Each byte is a slot that holds the square of one piece, from the lowest byte up in the order of the digits. So
    /// one operation can flip or mirror them all.
    squares: u64,
}

/// Numbers the squares of the board from 0 to 47 without gaps.
#[inline]
fn digit(square: Square) -> usize {
    usize::from(square.rank() * Square::FILES + square.file())
}

/// The inverse of [`digit`].
#[inline]
fn square_of(digit: usize) -> Square {
    Square::from_index(digit / FILES * RANK_STRIDE + digit % FILES)
}

impl Material {
    /// The number of entries with the first side to move. Not every entry is a legal position.
    #[inline]
    pub fn placements(self) -> usize {
        RED_KINGS * WHITE_KINGS * self.placements_per_kings()
    }

    /// The number of entries in the material's table, with both [sides](Self::sides) to move.
    pub fn entries(self) -> usize {
        self.sides().map(Self::placements).sum()
    }

    /// The number of placements with the kings on two given squares.
    #[inline]
    pub(super) fn placements_per_kings(self) -> usize {
        const POWERS: [usize; 4] = [1, Square::COUNT, Square::COUNT.pow(2), Square::COUNT.pow(3)];
        POWERS[self.pieces() - KINGS]
    }

    /// The indices of all the placements, in chunks for threads to share.
    pub(super) fn index_chunks(self) -> Vec<Range<usize>> {
        let end = self.placements();
        (0..end).step_by(CHUNK_PLACEMENTS).map(|start| start..end.min(start + CHUNK_PLACEMENTS)).collect()
    }
}

impl Placement {
    /// The position as its side to move sees it, unless it has too many pieces.
    pub fn of(position: &Position) -> Option<Self> {
        let placement = Self::new(position.iter())?;
        Some(if position.side_to_move() == Color::White { placement } else { placement.flipped() })
    }

    fn new(pieces: impl Iterator<Item = (Color, Piece, Square)>) -> Option<Self> {
        let mut slots = ArrayVec::<_, MAX_PIECES>::new();
        for piece in pieces {
            slots.try_push(piece).ok()?;
        }
        // The kings come first, and Red's before White's.
        slots.sort_unstable_by_key(|&(color, piece, _)| match piece {
            Piece::King => (0, piece_order(!color, piece)),
            _ => (1, piece_order(color, piece)),
        });
        let material = Material::new(slots[KINGS..].iter().map(|&(color, piece, _)| (color, piece)))?;
        let mut squares = 0;
        for (_, _, square) in slots.iter().rev() {
            squares = (squares << u8::BITS) | square.index() as u64;
        }
        Some(Self { material, squares })
    }

    /// The placement with this index.
    #[inline]
    pub fn at(material: Material, mut index: usize) -> Self {
        // The digits come off the index from the last slot to the first.
        let mut squares = 0;
        let mut push_front = |digit| squares = (squares << u8::BITS) | square_of(digit).index() as u64;
        for _ in KINGS..material.pieces() {
            push_front(index % Square::COUNT);
            index /= Square::COUNT;
        }
        push_front(index % WHITE_KINGS);
        index /= WHITE_KINGS;
        // The first rank is the goal of Red's king, so its digit counts from the second.
        let red_king_rank = index / RED_KING_FILES + 1;
        let red_king_file = index % RED_KING_FILES;
        push_front(red_king_rank * FILES + red_king_file);
        Self { material, squares }
    }

    /// The placement's index in its table. Neither king may be on its goal rank.
    #[inline]
    pub fn index(self) -> usize {
        let normalized = self.normalized();
        let red_king = normalized.square(RED_KING_SLOT);
        let mut index = usize::from((red_king.rank() - 1) * RED_KING_FILES as u8 + red_king.file());
        index = index * WHITE_KINGS + digit(normalized.square(WHITE_KING_SLOT));
        for slot in KINGS..self.material.pieces() {
            index = index * Square::COUNT + digit(normalized.square(slot));
        }
        index
    }

    /// The placement or its mirror image, whichever has Red's king on files a to c.
    #[inline]
    pub fn normalized(self) -> Self {
        const LAST_FILE: u64 = FILES as u64 - 1;
        let files = self.squares & (FILE_BITS * EVERY_SLOT);
        let ranks = self.squares ^ files;
        let mirrored = ranks | (LAST_FILE * EVERY_SLOT - files);
        let is_normal = self.square(RED_KING_SLOT).file() < RED_KING_FILES as u8;
        if is_normal { self } else { Self { squares: mirrored, ..self } }
    }

    /// The same pieces as the other side sees them, which passes the turn.
    #[inline]
    pub fn flipped(self) -> Self {
        // The kings exchange their slots, and so do the two sides' other pieces. Then every rank is reversed.
        let kings = (self.squares as u16).swap_bytes();
        let [_, _, a, b, c, ..] = self.squares.to_le_bytes();
        let [a, b, c] = self.material.swap_sides([a, b, c]);
        let squares = u64::from(kings) | u64::from_le_bytes([0, 0, a, b, c, 0, 0, 0]);
        Self { material: self.material.swapped(), squares: squares ^ (RANK_BITS * EVERY_SLOT) }
    }

    /// The placement after a move of White's, as Red sees it.
    #[inline]
    pub fn after(self, mv: Move) -> Self {
        let slot_on = |square| (WHITE_KING_SLOT..self.material.pieces()).find(|&slot| self.square(slot) == square);
        match (slot_on(mv.from()), slot_on(mv.to())) {
            (Some(slot), None) if !mv.is_promotion() => {
                let change = (mv.from().index() ^ mv.to().index()) as u64;
                Self { squares: self.squares ^ (change << slot_shift(slot)), ..self }.flipped()
            }
            _ => self.after_capture_or_promotion(mv).flipped(),
        }
    }

    /// Such a move changes the material, so the pieces are sorted into their slots again.
    fn after_capture_or_promotion(self, mv: Move) -> Self {
        let survivors = self.pieces().filter(|&(_, _, square)| square != mv.to());
        let moved = survivors.map(|(color, piece, square)| {
            if square != mv.from() {
                (color, piece, square)
            } else if mv.is_promotion() {
                (color, Piece::Queen, mv.to())
            } else {
                (color, piece, mv.to())
            }
        });
        Self::new(moved).expect("a move adds no piece")
    }

    #[inline]
    fn square(self, slot: usize) -> Square {
        Square::from_index(((self.squares >> slot_shift(slot)) & (RANK_BITS | FILE_BITS)) as usize)
    }

    #[inline]
    pub fn king(self, color: Color) -> Square {
        match color {
            Color::White => self.square(WHITE_KING_SLOT),
            Color::Black => self.square(RED_KING_SLOT),
        }
    }

    /// The pieces other than the kings.
    #[inline]
    fn others(self) -> impl Iterator<Item = (Color, Piece, Square)> {
        let others = self.material.others().enumerate();
        others.map(move |(number, (color, piece))| (color, piece, self.square(KINGS + number)))
    }

    fn pieces(self) -> impl Iterator<Item = (Color, Piece, Square)> {
        let kings = Color::ALL.map(|color| (color, Piece::King, self.king(color)));
        kings.into_iter().chain(self.others())
    }

    /// The squares of the pieces that White could capture, which are Red's other than the king.
    #[inline]
    pub fn red_victims(self) -> Bitboard {
        self.others().filter(|&(color, _, _)| color == Color::Black).map(|(_, _, square)| square).collect()
    }

    /// Calls `visit` with each of White's pieces, its square, and the indices of the placements that have it on another
    /// square. Those indices are right only if this placement is [normalized](Self::normalized).
    #[inline]
    pub fn for_each_white_piece(self, mut visit: impl FnMut(Piece, Square, PieceIndices)) {
        let index = self.index();
        let indices = |square, stride| PieceIndices { first: index - digit(square) * stride, stride };
        let mut stride = self.material.placements_per_kings();
        let king = self.king(Color::White);
        visit(Piece::King, king, indices(king, stride));
        for (_, piece, square) in self.others().take_while(|&(color, _, _)| color == Color::White) {
            stride /= Square::COUNT;
            visit(piece, square, indices(square, stride));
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

    /// Whether each piece has a square of its own, no pawn is on the first or last rank and Red is not in check.
    #[inline]
    pub fn is_valid(self) -> bool {
        let occupied = self.occupied();
        let red_king = self.king(Color::Black);
        let gives_check = |piece: Piece, square| piece.attacks(Color::White, square, occupied).contains(red_king);
        if occupied.len() as usize != self.material.pieces() || gives_check(Piece::King, self.king(Color::White)) {
            return false;
        }
        let end_ranks = Bitboard::goal(Color::White) | Bitboard::goal(Color::Black);
        for (color, piece, square) in self.others() {
            if piece == Piece::Pawn && end_ranks.contains(square) {
                return false;
            }
            if color == Color::White && gives_check(piece, square) {
                return false;
            }
        }
        true
    }

    /// The position, if the rules accept it. This does not use [`Placement::is_valid`], so each can check the other.
    pub fn position(self) -> Option<Position> {
        if self.occupied().len() as usize != self.material.pieces() {
            return None;
        }
        Position::from_pieces(self.pieces(), Color::White).ok()
    }
}

/// The position of a slot's lowest bit.
#[inline]
fn slot_shift(slot: usize) -> usize {
    slot * u8::BITS as usize
}

/// The indices of the placements that differ only in the square of one piece.
#[derive(Clone, Copy)]
pub(super) struct PieceIndices {
    /// The index with the piece on a1.
    first: usize,
    /// What one step of the piece's digit adds to the index.
    stride: usize,
}

impl PieceIndices {
    #[inline]
    pub fn with_piece_on(self, square: Square) -> usize {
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
            for _ in 0..20 {
                let index = rng.usize(..material.placements());
                let placement = Placement::at(material, index);
                assert_eq!(placement.index(), index);
                let position = placement.position();
                assert_eq!(placement.is_valid(), position.is_some(), "{placement:?}");
                let Some(position) = position else { continue };
                for mv in position.legal_moves() {
                    let next = position.after(mv);
                    let actual = placement.after(mv);
                    let expected = Placement::of(&next).unwrap();
                    assert_eq!(actual.material, expected.material);
                    assert_eq!(actual.position(), expected.position());
                    assert_eq!(Material::of(&next), Some(expected.material));
                }
            }
        }
    }
}
