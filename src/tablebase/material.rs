//! Which pieces an ending has.

use std::array;
use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::rules::{Color, Piece};

/// The most pieces that a table can have, kings included.
pub const MAX_PIECES: usize = 5;
const MAX_OTHERS: usize = MAX_PIECES - 2;

/// The pieces beside the kings, written as in `KVOvKC`. The first side is White, and is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    /// White's and then Red's, each in the order `QVCBNHOP`. Kings fill the rest.
    pieces: [Piece; MAX_OTHERS],
    white: u8,
    len: u8,
}

/// Where a piece comes in a material.
#[inline]
pub(super) fn order(color: Color, piece: Piece) -> (u8, Reverse<u8>) {
    (color as u8, Reverse(piece as u8))
}

impl Material {
    /// The material with these pieces beside the kings, unless they are too many.
    #[inline]
    pub fn new(others: impl IntoIterator<Item = (Color, Piece)>) -> Option<Self> {
        let mut sorted = ArrayVec::<_, MAX_OTHERS>::new();
        others.into_iter().try_for_each(|other| sorted.try_push(other)).ok()?;
        sorted.sort_unstable_by_key(|&(color, piece)| order(color, piece));
        Some(Self {
            pieces: array::from_fn(|index| sorted.get(index).map_or(Piece::King, |&(_, piece)| piece)),
            white: sorted.iter().filter(|(color, _)| *color == Color::White).count() as u8,
            len: sorted.len() as u8,
        })
    }

    /// The stored materials of up to `pieces` pieces, each after its successors.
    pub fn up_to(pieces: usize) -> Vec<Self> {
        let kinds = || Color::ALL.into_iter().flat_map(|color| Piece::ALL.map(|piece| (color, piece)));
        let mut all = Vec::from_iter(Self::new([]));
        for _ in 2..pieces {
            let grown = all.iter().flat_map(|material| {
                let added = kinds().filter(|&(_, piece)| piece != Piece::King);
                added.filter_map(|other| Self::new(material.others().chain([other])))
            });
            all = Self::in_order(grown.chain(all.iter().copied()));
        }
        all
    }

    /// The stored forms of `materials`, once each, and each after its successors.
    pub fn in_order(materials: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut stored: Vec<_> = materials.into_iter().map(Self::stored).collect();
        stored.sort_by_key(|material| (material.stage(), Reverse(material.strength())));
        stored.dedup();
        stored
    }

    /// Every capture and promotion lowers this, so the materials of one stage do not depend on each other.
    pub fn stage(self) -> (usize, usize) {
        (self.pieces(), self.others().filter(|&(_, piece)| piece == Piece::Pawn).count())
    }

    /// The number of pieces, kings included.
    #[inline]
    pub fn pieces(self) -> usize {
        usize::from(self.len) + 2
    }

    /// The pieces beside the kings, in order.
    #[inline]
    pub fn others(self) -> impl Iterator<Item = (Color, Piece)> {
        let color = move |index| if index < self.white { Color::White } else { Color::Black };
        (0..self.len).map(move |index| (color(index), self.pieces[usize::from(index)]))
    }

    /// The material with the sides exchanged.
    #[inline]
    pub fn swapped(self) -> Self {
        Self { pieces: self.swap_sides(self.pieces), white: self.len - self.white, len: self.len }
    }

    /// Reorders something of each piece to suit [`Material::swapped`].
    #[inline]
    pub(super) fn swap_sides<T: Copy>(self, items @ [a, b, c]: [T; MAX_OTHERS]) -> [T; MAX_OTHERS] {
        match (self.white, self.len) {
            (1, 2) => [b, a, c],
            (1, 3) => [b, c, a],
            (2, 3) => [c, a, b],
            _ => items,
        }
    }

    /// Of the material and its swap, the one that names their file: more pieces first, or else the stronger.
    pub fn stored(self) -> Self {
        std::cmp::max_by_key(self, self.swapped(), |material| material.strength())
    }

    fn strength(self) -> (u8, [u8; MAX_OTHERS]) {
        (self.white, self.pieces.map(|piece| piece as u8))
    }

    /// The material with each side to move: one of them if the sides are alike.
    pub fn sides(self) -> impl Iterator<Item = Self> {
        [self, self.swapped()].into_iter().take(if self == self.swapped() { 1 } else { 2 })
    }

    /// The stored materials that a capture, a promotion or a move that is both can lead to.
    pub fn successors(self) -> Vec<Self> {
        let others: Vec<_> = self.others().collect();
        let mut successors = Vec::new();
        for mover in Color::ALL {
            let victims = (0..others.len()).filter(|&index| others[index].0 != mover);
            for victim in victims.map(Some).chain([None]) {
                for pawn in [None, others.iter().position(|&other| other == (mover, Piece::Pawn))] {
                    let left = (0..others.len()).filter(|&index| Some(index) != victim);
                    let after = |index| if Some(index) == pawn { (mover, Piece::Queen) } else { others[index] };
                    successors.extend(Self::new(left.map(after)).filter(|&successor| successor != self));
                }
            }
        }
        Self::in_order(successors)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, red] = Color::ALL.map(|side| {
            let own = self.others().filter(|&(color, _)| color == side);
            own.map(|(_, piece)| piece.letter(Color::White)).collect::<String>()
        });
        write!(f, "K{white}vK{red}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseMaterialError {
    #[error("a material is written as in KVOvKC: each side's king, and then its other pieces")]
    Form,
    #[error("{0:?} is none of the pieces Q, V, C, B, N, H, O and P")]
    Letter(char),
    #[error("a table has at most {MAX_PIECES} pieces, kings included")]
    TooMany,
}

/// Reads any letter case and any order within a side. The `v` just before the second king is never a chariot.
impl FromStr for Material {
    type Err = ParseMaterialError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_uppercase();
        let sides = text.strip_prefix('K').and_then(|rest| rest.split_once("VK")).ok_or(ParseMaterialError::Form)?;
        let letters = sides.0.chars().map(|c| (Color::White, c)).chain(sides.1.chars().map(|c| (Color::Black, c)));
        let others = letters.map(|(color, letter)| match Piece::from_letter(letter) {
            Some(Piece::King) => Err(ParseMaterialError::Form),
            Some(piece) => Ok((color, piece)),
            None => Err(ParseMaterialError::Letter(letter)),
        });
        Self::new(others.collect::<Result<Vec<_>, _>>()?).ok_or(ParseMaterialError::TooMany)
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
            assert_eq!(
                Material::new(material.others().map(|(color, piece)| (!color, piece))),
                Some(material.swapped())
            );
        }
        let successors = "KCvKP".parse::<Material>().unwrap().successors();
        assert_eq!(successors.iter().map(Material::to_string).collect::<Vec<_>>(), ["KQvK", "KCvK", "KPvK", "KQvKC"]);
    }
}
