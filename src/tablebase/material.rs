//! The material of an ending: its pieces, its name, and the endings that it can turn into.

use std::array;
use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::rules::{Color, Piece, Position};

/// The most pieces that a table can have, kings included.
pub const MAX_PIECES: usize = 5;
/// The number of kings in every ending.
pub(super) const KINGS: usize = 2;
/// The most pieces other than the kings.
const MAX_OTHERS: usize = MAX_PIECES - KINGS;

/// The pieces of an ending, written as in `KVOvKC`. The first side counts as White, and is the side to move.
///
/// ```
/// use crossroads::tablebase::Material;
///
/// let material: Material = "KCvKVO".parse()?;
/// assert_eq!(material.pieces(), 5);
/// assert_eq!(material.stored().to_string(), "KVOvKC");
/// # Ok::<(), crossroads::tablebase::ParseMaterialError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    /// The pieces other than the kings: White's and then Red's, each in the order `QVCBNHOP`. Kings fill unused slots.
    others: [Piece; MAX_OTHERS],
    /// How many of `others` are White's.
    white: u8,
    /// How many of `others` are in use.
    len: u8,
}

/// Every capture and every promotion lowers the stage, so the materials of one stage do not depend on each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stage {
    pieces: usize,
    pawns: usize,
}

/// The sort key of the pieces in a material: White's before Red's, and the stronger first.
#[inline]
pub(super) fn piece_order(color: Color, piece: Piece) -> (u8, Reverse<u8>) {
    (color as u8, Reverse(piece as u8))
}

impl Material {
    const BARE_KINGS: Self = Self { others: [Piece::King; MAX_OTHERS], white: 0, len: 0 };

    /// The material of a position, with the side to move first, unless it has more than [`MAX_PIECES`].
    pub fn of(position: &Position) -> Option<Self> {
        let others = position.iter().filter(|&(_, piece, _)| piece != Piece::King);
        let material = Self::new(others.map(|(color, piece, _)| (color, piece)))?;
        Some(if position.side_to_move() == Color::White { material } else { material.swapped() })
    }

    /// The material with these pieces beside the kings, unless they are too many.
    #[inline]
    pub(super) fn new(others: impl IntoIterator<Item = (Color, Piece)>) -> Option<Self> {
        let mut sorted = ArrayVec::<_, MAX_OTHERS>::new();
        for other in others {
            sorted.try_push(other).ok()?;
        }
        sorted.sort_unstable_by_key(|&(color, piece)| piece_order(color, piece));
        Some(Self {
            others: array::from_fn(|slot| sorted.get(slot).map_or(Piece::King, |&(_, piece)| piece)),
            white: sorted.iter().filter(|(color, _)| *color == Color::White).count() as u8,
            len: sorted.len() as u8,
        })
    }

    /// The [stored](Self::stored) materials of up to `pieces` pieces, kings included, each after its successors.
    pub fn up_to(pieces: usize) -> Vec<Self> {
        let mut all = vec![Self::BARE_KINGS];
        for _ in KINGS..pieces {
            let larger: Vec<_> = all.iter().flat_map(|material| material.with_one_more_piece()).collect();
            all = Self::in_order(all.into_iter().chain(larger));
        }
        all
    }

    fn with_one_more_piece(self) -> Vec<Self> {
        let mut larger = Vec::new();
        for color in Color::ALL {
            for piece in Piece::ALL {
                if piece != Piece::King {
                    larger.extend(Self::new(self.others().chain([(color, piece)])));
                }
            }
        }
        larger
    }

    /// The [stored](Self::stored) forms of `materials`, once each, and each after its successors.
    pub fn in_order(materials: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut stored: Vec<_> = materials.into_iter().map(Self::stored).collect();
        stored.sort_by_key(|material| (material.stage(), Reverse(material.strength())));
        stored.dedup();
        stored
    }

    pub(super) fn stage(self) -> Stage {
        let pawns = self.others().filter(|&(_, piece)| piece == Piece::Pawn).count();
        Stage { pieces: self.pieces(), pawns }
    }

    /// The number of pieces, kings included.
    #[inline]
    pub fn pieces(self) -> usize {
        usize::from(self.len) + KINGS
    }

    /// The pieces other than the kings, in order.
    #[inline]
    pub(super) fn others(self) -> impl Iterator<Item = (Color, Piece)> {
        let color = move |slot| if slot < self.white { Color::White } else { Color::Black };
        (0..self.len).map(move |slot| (color(slot), self.others[usize::from(slot)]))
    }

    /// The material with the sides exchanged.
    #[inline]
    pub(super) fn swapped(self) -> Self {
        Self { others: self.swap_sides(self.others), white: self.len - self.white, len: self.len }
    }

    /// Takes an item for each of the other pieces, and moves Red's items before White's, as [`Material::swapped`] does.
    #[inline]
    pub(super) fn swap_sides<T: Copy>(self, items: [T; MAX_OTHERS]) -> [T; MAX_OTHERS] {
        let [a, b, c] = items;
        match (self.white, self.len) {
            (1, 2) => [b, a, c],
            (1, 3) => [b, c, a],
            (2, 3) => [c, a, b],
            // All the pieces belong to one side.
            _ => items,
        }
    }

    /// The form that names the table, which holds both sides to move. The side with more pieces comes first, or else
    /// the side with the stronger pieces.
    pub fn stored(self) -> Self {
        std::cmp::max_by_key(self, self.swapped(), |material| material.strength())
    }

    /// A sort key that is greater when the first side has more pieces, or else stronger ones.
    fn strength(self) -> impl Ord {
        (self.white, self.others.map(|piece| piece as u8))
    }

    /// The material with its first side to move, and then with its second, unless the two sides have the same pieces.
    pub fn sides(self) -> impl Iterator<Item = Self> {
        let count = if self == self.swapped() { 1 } else { 2 };
        [self, self.swapped()].into_iter().take(count)
    }

    /// The stored materials that one move can lead to, by a capture, a promotion or both at once.
    pub fn successors(self) -> Vec<Self> {
        let mut successors = Vec::new();
        for mover in Color::ALL {
            successors.extend(self.after_promotion(mover));
            for (slot, (color, _)) in self.others().enumerate() {
                if color != mover {
                    let after_capture = self.without(slot);
                    successors.push(after_capture);
                    successors.extend(after_capture.after_promotion(mover));
                }
            }
        }
        Self::in_order(successors)
    }

    fn without(self, slot: usize) -> Self {
        let mut others: Vec<_> = self.others().collect();
        others.remove(slot);
        Self::new(others).expect("a capture adds no piece")
    }

    /// The material after a pawn of `color` has become a queen, if it has a pawn.
    fn after_promotion(self, color: Color) -> Option<Self> {
        let mut others: Vec<_> = self.others().collect();
        let pawn = others.iter_mut().find(|other| **other == (color, Piece::Pawn))?;
        *pawn = (color, Piece::Queen);
        Self::new(others)
    }

    /// The letters of one side's pieces other than the king.
    fn letters(self, side: Color) -> String {
        let own = self.others().filter(|&(color, _)| color == side);
        own.map(|(_, piece)| piece.letter(Color::White)).collect()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "K{}vK{}", self.letters(Color::White), self.letters(Color::Black))
    }
}

/// Why a text is not the name of a [`Material`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseMaterialError {
    /// The text does not have two sides, each starting with its one king.
    #[error("a material is written as in KVOvKC: each side's king, and then its other pieces")]
    Form,
    /// This character is not the letter of a piece.
    #[error("{0:?} is none of the pieces Q, V, C, B, N, H, O and P")]
    Letter(char),
    /// There are more than [`MAX_PIECES`].
    #[error("a table has at most {MAX_PIECES} pieces, kings included")]
    TooMany,
}

/// Reads any letter case and any order within a side. The `v` just before the second king is never a chariot.
impl FromStr for Material {
    type Err = ParseMaterialError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_uppercase();
        let after_king = text.strip_prefix('K').ok_or(ParseMaterialError::Form)?;
        let (white, red) = after_king.split_once("VK").ok_or(ParseMaterialError::Form)?;
        let mut others = Vec::new();
        for (color, letters) in [(Color::White, white), (Color::Black, red)] {
            for letter in letters.chars() {
                match Piece::from_letter(letter) {
                    Some(Piece::King) => return Err(ParseMaterialError::Form),
                    Some(piece) => others.push((color, piece)),
                    None => return Err(ParseMaterialError::Letter(letter)),
                }
            }
        }
        Self::new(others).ok_or(ParseMaterialError::TooMany)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_typed() {
        for (text, stored) in [("KVOvKC", "KVOvKC"), (" kcvkov", "KVOvKC"), ("KvKR", "KVvK"), ("KPVKQ", "KQvKP")] {
            assert_eq!(text.parse::<Material>().unwrap().stored().to_string(), stored);
        }
        use ParseMaterialError::*;
        for (text, error) in [("", Form), ("KQK", Form), ("KKvK", Form), ("KXvK", Letter('X')), ("KQQvKQQ", TooMany)] {
            assert_eq!(text.parse::<Material>(), Err(error));
        }
    }

    #[test]
    fn each_material_comes_after_its_successors() {
        assert_eq!([2, 3, 4, 5].map(|pieces| Material::up_to(pieces).len()), [1, 9, 81, 489]);
        let all = Material::up_to(MAX_PIECES);
        for (index, material) in all.iter().enumerate() {
            assert!(material.successors().iter().all(|successor| all[..index].contains(successor)), "{material}");
            let recoloured = material.others().map(|(color, piece)| (!color, piece));
            assert_eq!(Material::new(recoloured), Some(material.swapped()));
        }
        let successors = "KCvKP".parse::<Material>().unwrap().successors();
        assert_eq!(successors.iter().map(Material::to_string).collect::<Vec<_>>(), ["KQvK", "KCvK", "KPvK", "KQvKC"]);
    }
}
