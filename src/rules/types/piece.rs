//! The kinds of piece, with their letters and names.

use std::fmt;

use super::Color;

/// A kind of piece, of either colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// `P`: as in chess, without en passant. It promotes only to a queen.
    Pawn,
    /// `O`: steps forward, and also sideways once across the river.
    Soldier,
    /// `H`: a knight that a piece on its first, orthogonal step blocks.
    Horse,
    /// `N`: as in chess.
    Knight,
    /// `B`: as in chess.
    Bishop,
    /// `C`: moves as a rook, and captures by jumping exactly one piece.
    Cannon,
    /// `V`: a rook.
    Chariot,
    /// `Q`: as in chess.
    Queen,
    /// `K`: as in chess, without castling. It wins by reaching the far rank.
    King,
}

impl Piece {
    /// The number of kinds.
    pub(crate) const COUNT: usize = 9;

    /// The length of a table that has a slot for each kind, and a last one for an empty square.
    pub(crate) const KINDS: usize = Self::COUNT + 1;

    /// Every kind.
    pub const ALL: [Self; Self::COUNT] = [
        Self::Pawn,
        Self::Soldier,
        Self::Horse,
        Self::Knight,
        Self::Bishop,
        Self::Cannon,
        Self::Chariot,
        Self::Queen,
        Self::King,
    ];

    /// The piece's letter in a FEN: upper case for White.
    ///
    /// ```
    /// # use crossroads::{Color, Piece};
    /// assert_eq!(Piece::Soldier.letter(Color::White), 'O');
    /// assert_eq!(Piece::Chariot.letter(Color::Black), 'v');
    /// ```
    #[inline]
    pub const fn letter(self, color: Color) -> char {
        let letter = b"POHNBCVQK"[self as usize] as char;
        match color {
            Color::White => letter,
            Color::Black => letter.to_ascii_lowercase(),
        }
    }

    /// The piece with this letter, in either case. `R` is read as the chariot.
    ///
    /// ```
    /// # use crossroads::Piece;
    /// assert_eq!(Piece::from_letter('h'), Some(Piece::Horse));
    /// assert_eq!(Piece::from_letter('x'), None);
    /// ```
    pub fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'R' => Some(Self::Chariot),
            letter => Self::ALL.into_iter().find(|piece| piece.letter(Color::White) == letter),
        }
    }
}

/// Writes the piece's name in lower case.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pawn => "pawn",
            Self::Soldier => "soldier",
            Self::Horse => "horse",
            Self::Knight => "knight",
            Self::Bishop => "bishop",
            Self::Cannon => "cannon",
            Self::Chariot => "chariot",
            Self::Queen => "queen",
            Self::King => "king",
        })
    }
}
